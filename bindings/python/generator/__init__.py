"""Writes the Python binding from bindings/api.json, when the package is built."""
