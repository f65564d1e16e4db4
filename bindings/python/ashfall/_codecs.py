"""Codecs, which check values and carry them between Python and C.

ctypes would wrap an integer that is too large, so nothing reaches it unchecked. The generated
_api.py gives a codec to each field and parameter. `name` always stands for the value in errors.
"""

from __future__ import annotations

import ctypes
import difflib
import operator
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn

import numpy as np

from ._objects import Call, Handle, Object
from .errors import ArgumentError

Structs = tuple[ctypes.Structure, ...]
"""A C struct, and then those that enclose it."""


def wrong_type(name: str, wanted: str, value: object) -> NoReturn:
    raise TypeError(f"{name} must be {wanted}, not {type(value).__name__}")


def suggestion(word: object, words: Iterable[str]) -> str:
    close = difflib.get_close_matches(str(word).lower(), list(words), 1)
    return f"; did you mean {close[0]!r}?" if close else ""


class Codec:
    ctype: Any
    plain = False
    """ctypes already reads it as the right Python value."""

    def to_c(self, value: Any, call: Call, name: str) -> Any:
        raise NotImplementedError

    def from_c(self, raw: Any, call: Call) -> Any:
        return raw

    def store(self, structs: Structs, field: str, value: Any, call: Call) -> None:
        setattr(structs[0], field, self.to_c(value, call, field))

    def load(self, structs: Structs, field: str, call: Call) -> Any:
        return self.from_c(getattr(structs[0], field), call)


class Integer(Codec):
    plain = True

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        limits = np.iinfo(np.dtype(ctype))
        self.least, self.most = int(limits.min), int(limits.max)

    def to_c(self, value: Any, call: Call, name: str) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            wrong_type(name, "an integer", value)
        if not self.least <= number <= self.most:
            raise OverflowError(f"{name} is {number}, but must be from {self.least} to {self.most}")
        return number


class Material(Integer):
    def to_c(self, value: Any, call: Call, name: str) -> int:
        if isinstance(value, str) and call.owner is not None:
            return call.owner._material(value)
        return super().to_c(value, call, name)


class Real(Codec):
    plain = True

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype

    def to_c(self, value: Any, call: Call, name: str) -> float:
        return float(value) if hasattr(value, "__float__") else wrong_type(name, "a number", value)


class Bool(Codec):
    ctype = ctypes.c_bool
    plain = True

    def to_c(self, value: Any, call: Call, name: str) -> bool:
        is_bool = isinstance(value, (int, np.bool_, np.integer))
        return bool(value) if is_bool else wrong_type(name, "a bool", value)


class Enum(Codec):
    ctype = ctypes.c_int

    def __init__(self, numbers: Mapping[str, int]) -> None:
        self.numbers = numbers
        self.words = {number: word for word, number in numbers.items()}

    def to_c(self, value: Any, call: Call, name: str) -> int:
        if not isinstance(value, str):
            wrong_type(name, "a str", value)
        if value not in self.numbers:
            raise ArgumentError(f"{name} is {value!r}, not one of {', '.join(self.numbers)}")
        return self.numbers[value]

    def from_c(self, raw: int, call: Call) -> Any:
        return self.words[raw]


class Text(Codec):
    ctype: Any = ctypes.c_char_p

    def to_c(self, value: Any, call: Call, name: str) -> bytes:
        if not isinstance(value, (str, os.PathLike)):
            wrong_type(name, "a str", value)
        text = os.fsdecode(value).encode(errors="surrogateescape")
        if 0 in text:
            raise ArgumentError(f"{name} has a zero character")
        call.kept.append(text)
        return text

    def from_c(self, raw: bytes | None, call: Call) -> str:
        return raw.decode(errors="replace") if raw else ""


class Chars(Text):
    """Text that lies inside a struct."""

    def __init__(self, size: int) -> None:
        self.ctype = ctypes.c_char * size
        self.size = size

    def to_c(self, value: Any, call: Call, name: str) -> bytes:
        text = super().to_c(value, call, name)
        if len(text) >= self.size:
            raise ArgumentError(f"{name} is longer than {self.size - 1} bytes")
        return text


class Nullable(Codec):
    def __init__(self, codec: Codec) -> None:
        self.codec = codec
        self.ctype = codec.ctype

    def to_c(self, value: Any, call: Call, name: str) -> Any:
        return None if value is None else self.codec.to_c(value, call, name)

    def from_c(self, raw: Any, call: Call) -> Any:
        return None if raw is None else self.codec.from_c(raw, call)


class Content(Codec):
    """A file's content, which goes to C with its size."""

    ctype = ctypes.c_void_p

    def to_c(self, value: Any, call: Call, name: str) -> bytes:
        if isinstance(value, str):
            return value.encode()
        is_bytes = isinstance(value, (bytes, bytearray, memoryview))
        return bytes(value) if is_bytes else wrong_type(name, "a str or bytes", value)


class HandleOf(Integer):
    plain = False

    def __init__(self, get_class: Callable[[], Any]) -> None:
        super().__init__(ctypes.c_uint64)
        self.get_class = get_class

    def to_c(self, value: Any, call: Call, name: str) -> int:
        if isinstance(value, Handle):
            if not isinstance(value, self.get_class()):
                wrong_type(name, f"a {self.get_class().__name__}", value)
            if value.world is not call.owner:
                raise ArgumentError(f"{name} is in another world")
            value = value.id
        return 0 if value is None else super().to_c(value, call, name)

    def from_c(self, raw: int, call: Call) -> Any:
        return self.get_class()(call.owner, raw) if raw else None


class ObjectOf(Codec):
    ctype = ctypes.c_void_p

    def __init__(self, get_class: Callable[[], type[Object]], changes: bool) -> None:
        self.get_class = get_class
        self.changes = changes

    def to_c(self, value: Any, call: Call, name: str) -> int:
        if not isinstance(value, self.get_class()):
            wrong_type(name, f"a {self.get_class().__name__}", value)
        return call.use(value, self.changes)

    def from_c(self, raw: int, call: Call) -> Any:
        kind = self.get_class()
        return kind._adopt(raw) if self.changes else kind._borrow(raw, call.owner)
