"""What a table of materials has in Python beyond its generated methods."""

from . import _api
from ._codecs import suggestion
from .errors import ArgumentError


class Materials(_api.Materials):
    """A table of materials, which starts as the built-in one and grows from YAML files."""

    def _material(self, name: str) -> int:
        is_tag = isinstance(name, str) and name.startswith("any ")
        number = self.find_tag(name.removeprefix("any ")) if is_tag else self.find(name)
        if number == _api.NO_MATERIAL:
            names = [self.name(each) or "" for each in range(self.count)]
            raise ArgumentError(f"there is no material {name!r}{suggestion(name, names)}")
        return number
