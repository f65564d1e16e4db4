"""Turns what C functions give back into exceptions and Python's own values."""

from __future__ import annotations

import ctypes
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._objects import Handle, lib
from .errors import BY_STATUS, ArgumentError, AshfallError


def declare(function: Any, result: Any, parameters: list[Any]) -> None:
    function.restype, function.argtypes = result, parameters


def check(status: int, name: str) -> None:
    if status:
        cause = lib.ash_status_text(status).decode()
        raise BY_STATUS.get(status, AshfallError)(f"{name}: {cause}")


def report(error: Any) -> None:
    """Raises what an ash_error holds, if anything."""
    if error.status:
        raised = BY_STATUS.get(error.status, AshfallError)(error.message.decode(errors="replace"))
        raised.line = error.line
        raise raised


def check_count(count: int, name: str) -> None:
    if count < 0:
        raise ArgumentError(f"{name}: an argument makes no sense")


def check_exists(asked: Handle, found: int) -> None:
    if not found:
        raise ArgumentError(f"there is no such {type(asked).__name__.lower()}")


def by_name(world: Any, counts: NDArray[np.int64]) -> Counter[str]:
    return Counter({world.names[number]: int(counts[number]) for number in counts.nonzero()[0]})


def take_bytes(buffer: Any) -> bytes:
    """Copies and frees an ash_buffer."""
    try:
        return bytes((ctypes.c_char * buffer.size).from_address(buffer.data))
    finally:
        lib.ash_buffer_free(buffer)
