"""Writes the C# for bindings/api.json, which it reads with the Python package's generator.api."""
