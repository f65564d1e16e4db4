"""Codecs for structs, and for the fixed arrays inside them."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from typing import Any

from ._codecs import Codec, Enum, Structs, suggestion, wrong_type
from ._objects import Call
from .errors import ArgumentError

FLAGS = {
    "lower": "has_limits",
    "upper": "has_limits",
    "terminal_x": "has_terminal",
    "terminal_y": "has_terminal",
}
"""Giving a field `x` sets the flag `has_x`, if there is one. These fields share their flags."""


class Hidden(Codec):
    """A field that Python does not see: a callback, or the length of an array."""

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype


class Struct(Codec):
    """Reads as a dataclass. A dict changes only the fields that it has, at any depth."""

    def __init__(self, record: Any, fields: Mapping[str, Codec]) -> None:
        layout = [(name, codec.ctype) for name, codec in fields.items()]
        self.ctype = type(record.__name__, (ctypes.Structure,), {"_fields_": layout})
        self.record = record
        self.fields = {name: each for name, each in fields.items() if not isinstance(each, Hidden)}
        flags = {name: FLAGS.get(name, f"has_{name}") for name in fields}
        self.flags = {name: flag for name, flag in flags.items() if flag in fields}

    def to_c(self, value: Any, call: Call, name: str, start: Any = None) -> Any:
        """`start` is a C struct with the defaults, which are otherwise zero."""
        raw = self.ctype() if start is None else start
        self._write((raw,), value, call, name)
        while call.checks:
            call.checks.pop()()
        return raw

    def from_c(self, raw: Any, call: Call, outer: Structs = ()) -> Any:
        values = [
            getattr(raw, name) if codec.plain else codec.load((raw, *outer), name, call)
            for name, codec in self.fields.items()
        ]
        return self.record(*values)

    def store(self, structs: Structs, field: str, value: Any, call: Call) -> None:
        self._write((getattr(structs[0], field), *structs), value, call, field)

    def load(self, structs: Structs, field: str, call: Call) -> Any:
        return self.from_c(getattr(structs[0], field), call, structs)

    def update(self, record: object, raw: Any, call: Call) -> None:
        """Copies what a function has changed back into the dataclass that it was given."""
        vars(record).update(vars(self.from_c(raw, call)))

    def _given(self, value: Any, name: str) -> Mapping[str, Any]:
        if isinstance(value, self.record):
            value = vars(value)
        if isinstance(value, dict):
            return value
        if not isinstance(value, (tuple, list)):
            wrong_type(name, f"a {self.record.__name__}, a dict or a tuple", value)
        if len(value) != len(self.fields):
            raise ArgumentError(f"{name} must be ({', '.join(self.fields)})")
        return dict(zip(self.fields, value, strict=True))

    def _write(self, structs: Structs, value: Any, call: Call, name: str) -> None:
        given = self._given(value, name)
        for field, item in given.items():
            codec = self.fields.get(field)
            if codec is None:
                raise TypeError(f"{name} has no field {field!r}{suggestion(field, self.fields)}")
            if item is None:
                continue
            codec.store(structs, field, item, call)
            if field in self.flags and given.get(self.flags[field]) is None:
                setattr(structs[0], self.flags[field], True)


class Fixed(Codec):
    """An array inside a struct, as a list. `count` names the field that says how much is in use."""

    def __init__(self, item: Codec, length: int, count: str = "") -> None:
        self.ctype = item.ctype * length
        self.item, self.length, self.count = item, length, count

    def to_c(self, value: Any, call: Call, name: str) -> Any:
        if not isinstance(value, (tuple, list)):
            wrong_type(name, "a list", value)
        if len(value) > self.length or (len(value) < self.length and not self.count):
            raise ArgumentError(f"{name} has {len(value)} items, and room for {self.length}")
        return self.ctype(*[self.item.to_c(each, call, name) for each in value])

    def from_c(self, raw: Any, call: Call) -> list[Any]:
        return [self.item.from_c(each, call) for each in raw]

    def store(self, structs: Structs, field: str, value: Any, call: Call) -> None:
        super().store(structs, field, value, call)
        if self.count:
            setattr(structs[0], self.count, len(value))

    def load(self, structs: Structs, field: str, call: Call) -> list[Any]:
        used = getattr(structs[0], self.count) if self.count else self.length
        return self.from_c(getattr(structs[0], field)[:used], call)


class Keyed(Codec):
    """An array with an item for each value of an enum, as a dict."""

    def __init__(self, item: Codec, keys: Enum) -> None:
        self.ctype = item.ctype * len(keys.numbers)
        self.item, self.keys = item, keys

    def from_c(self, raw: Any, call: Call) -> dict[str, Any]:
        return {word: raw[number] for word, number in self.keys.numbers.items()}

    def store(self, structs: Structs, field: str, value: Any, call: Call) -> None:
        if not isinstance(value, dict):
            wrong_type(field, "a dict", value)
        raw = getattr(structs[0], field)
        for word, item in value.items():
            raw[self.keys.to_c(word, call, f"a key of {field}")] = self.item.to_c(item, call, field)
