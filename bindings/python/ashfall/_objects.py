"""Who owns the library's objects, and how a call keeps them alive and to itself."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import ArgumentError

if TYPE_CHECKING:
    from .world import World

# ctypes releases the interpreter's lock for as long as a call runs.
lib = ctypes.CDLL(str(next(Path(__file__).parent.glob("libashfall.*"))))

AnyObject = TypeVar("AnyObject", bound="Object")


class Allocation:
    """Destroys a C object with its last reference, so never while a call is using it."""

    def __init__(self, address: int, destroy: Callable[[int], None]) -> None:
        self.address = address
        self.destroy = destroy

    def __del__(self) -> None:
        self.destroy(self.address)


class Object:
    """An object of the library. It is freed by `close`, by `with`, or when it is collected."""

    _destroy: Callable[[int], None]
    _allocation: Allocation | None = None
    _lender: Object | None = None
    """The object that this one is a part of, as a world's materials are of the world."""
    _address = 0

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from another call; see its help")

    def _own(self, address: int) -> None:
        self._lock = threading.RLock()
        self._allocation = Allocation(address, type(self)._destroy)

    @classmethod
    def _adopt(cls: type[AnyObject], address: int) -> AnyObject:
        made = cls.__new__(cls)
        made._own(address)
        return made

    @classmethod
    def _borrow(cls: type[AnyObject], address: int, lender: Object | None) -> AnyObject:
        part = cls.__new__(cls)
        part._address, part._lender = address, lender
        return part

    def _material(self, name: str) -> int:
        raise TypeError(f"a {type(self).__name__} has no materials, so {name!r} must be a number")

    def close(self) -> None:
        """Frees it now. Any later call raises an ArgumentError, except another `close`."""
        self._allocation = self._lender = None

    def __enter__(self: AnyObject) -> AnyObject:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


class Handle:
    """Something in a world. Once that is gone, `exists` is false and the other calls raise."""

    def __init__(self, world: World, id: int) -> None:
        self.world = world
        self.id = id
        """The number that events have as their `subject` and `other`."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<ashfall.{type(self).__name__} {self.id}>"


class Call:
    """One call of the library. It holds the locks of its objects, and the memory of its arguments.

    The owner is locked first. Objects that are passed as arguments have no methods that take other
    objects, so two calls cannot wait for each other.
    """

    __slots__ = ("checks", "kept", "locks", "owner")

    def __init__(self, owner: Object | None) -> None:
        self.owner = owner
        self.kept: list[object] = []
        self.locks: list[threading.RLock] = []
        self.checks: list[Callable[[], None]] = []
        """What has to wait until the whole of a struct is written."""

    def __enter__(self) -> Call:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        self.kept.clear()
        for lock in self.locks:
            lock.release()

    def use(self, used: Object, changes: bool = False) -> int:
        """Locks an object until the call ends, and returns its address."""
        allocation = used._allocation
        if allocation is not None:
            used._lock.acquire()
            self.locks.append(used._lock)
            self.kept.append(allocation)
            return allocation.address
        lender = used._lender
        if lender is None:
            raise ArgumentError(f"this {type(used).__name__} has been closed")
        if changes:
            raise ArgumentError(f"a {type(lender).__name__}'s {type(used).__name__} cannot change")
        # A part never changes, so its lender only has to stay alive.
        allocation = lender._allocation
        if allocation is None:
            raise ArgumentError(f"its {type(lender).__name__} has been closed")
        self.kept.append(allocation)
        return used._address
