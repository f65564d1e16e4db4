"""The codec for what a pointer and a shape describe, which Python sees as a NumPy array."""

from __future__ import annotations

import ctypes
import math
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._codecs import Codec, Material, Structs, wrong_type
from ._objects import Call
from .errors import ArgumentError

Sizes = tuple[int, ...]


def address_of(array: NDArray[Any] | None) -> int | None:
    return None if array is None else array.ctypes.data


class Array(Codec):
    """`last_axis` is for items such as colors, whose fields become one more axis.

    In a struct, `shape` names the fields that hold the array's sizes. A single one is a count,
    which is set from the array.
    """

    ctype = ctypes.c_void_p

    def __init__(self, item: Codec, last_axis: Sizes = (), shape: tuple[str, ...] = ()) -> None:
        self.item, self.last_axis, self.shape = item, last_axis, shape
        self.dtype = np.dtype(item.ctype)

    def take(self, value: Any, call: Call, name: str, axes: int) -> NDArray[Any]:
        """A copy for C to read, which no other thread can change once C has checked it."""
        array = np.asarray(value)
        if array.ndim == 0:
            wrong_type(name, "an array", value)
        if array.dtype.kind == "U" and isinstance(self.item, Material):
            given = np.asarray(value, object).ravel().tolist()
            numbers = {each: self.item.to_c(each, call, name) for each in dict.fromkeys(given)}
            array = np.fromiter(map(numbers.get, given), self.dtype).reshape(array.shape)
        if array.dtype != self.dtype and array.size:
            self._check_fit(array, name)
        if array.ndim != axes + len(self.last_axis):
            wanted = axes + len(self.last_axis)
            raise ArgumentError(f"{name} has the shape {array.shape}, but must have {wanted} axes")
        self.check(array, array.shape[:axes], name)
        array = np.array(array, self.dtype, order="C")
        call.kept.append(array)
        return array

    def check(self, array: NDArray[Any] | None, sizes: Sizes, name: str) -> None:
        wanted = sizes + self.last_axis
        if array is not None and array.shape != wanted:
            raise ArgumentError(f"{name} has the shape {array.shape}, but must have {wanted}")

    def new(self, sizes: Sizes) -> NDArray[Any]:
        if min(sizes) < 0:
            raise ArgumentError("a size cannot be negative")
        return np.empty(sizes + self.last_axis, self.dtype)

    def target(self, value: Any, sizes: Sizes, name: str, has_stride: bool) -> NDArray[Any]:
        """The caller's own array, for C to write to."""
        if not isinstance(value, np.ndarray):
            wrong_type(name, "a NumPy array", value)
        if value.dtype != self.dtype:
            raise TypeError(f"{name} must hold {self.dtype}, not {value.dtype}")
        self.check(value, sizes, name)
        if not (value.flags.writeable and value.flags.aligned):
            raise ArgumentError(f"{name} must be writable and aligned")
        if not value.flags.c_contiguous:
            row = value[0]
            if not (has_stride and row.flags.c_contiguous and value.strides[0] >= row.nbytes):
                raise ArgumentError(f"{name} must be contiguous, row after row")
        return value

    def stride(self, array: NDArray[Any] | None) -> int:
        if array is None:
            return 0
        # NumPy may give any stride to an axis of one item.
        return max(array.strides[0], math.prod(array.shape[1:]) * array.itemsize)

    def store(self, structs: Structs, field: str, value: Any, call: Call) -> None:
        array = self.take(value, call, field, len(self.shape))
        setattr(structs[0], field, address_of(array))
        if len(self.shape) == 1:
            setattr(structs[0], self.shape[0], len(array))
        call.checks.append(lambda: self.check(array, self._sizes(structs), field))

    def load(self, structs: Structs, field: str, call: Call) -> NDArray[Any] | None:
        address = getattr(structs[0], field)
        if address is None:
            return None
        array = self.new(self._sizes(structs))
        ctypes.memmove(array.ctypes.data, address, array.nbytes)
        return array

    def _sizes(self, structs: Structs) -> Sizes:
        first = self.shape[0].partition(".")[0]
        holder = next(each for each in structs if hasattr(each, first))
        return tuple(attrgetter(path)(holder) for path in self.shape)

    def _check_fit(self, array: NDArray[Any], name: str) -> None:
        if array.dtype.kind not in "iu" or self.dtype.kind not in "iu":
            raise TypeError(f"{name} must hold {self.dtype}, not {array.dtype}")
        limits = np.iinfo(self.dtype)
        if int(array.min()) < limits.min or int(array.max()) > limits.max:
            raise OverflowError(f"{name} must hold numbers from {limits.min} to {limits.max}")
