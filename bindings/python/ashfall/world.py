"""What a world has in Python beyond its generated methods."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import astuple
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _api, _png
from ._arrays import Array, address_of
from ._objects import Call, lib
from ._results import check
from .errors import ArgumentError
from .materials import Materials

NOTEBOOK_SIDE = 640
"""A smaller world is scaled up towards this many pixels."""
MAX_NOTEBOOK_SIDE = 2048
"""Of a larger world, a notebook shows the middle."""


class World(_api.World):
    """A grid of cells that fall, flow, burn and corrode, one tick at a time.

    Threads may share a world: its calls take turns, and release the interpreter's lock.
    """

    @cached_property
    def width(self) -> int:
        """In cells. For an endless world, that of its live area."""
        return self.definition.width

    @cached_property
    def height(self) -> int:
        """In cells. For an endless world, that of its live area."""
        return self.definition.height

    @property
    def materials(self) -> Materials:
        """Its table of materials, which cannot change."""
        table = self.definition.materials
        assert table is not None
        return table

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The name of each material, by its number."""
        table = self.materials
        return tuple(table.name(number) or "" for number in range(table.count))

    def material(self, name: str) -> int:
        """The number of a material, or of a tag as in "any metal". It raises if there is none."""
        if name not in self._numbers:
            self._numbers[name] = self.materials._material(name)
        return self._numbers[name]

    def step(self, ticks: int = 1) -> None:
        """Runs some ticks, each with the commands that are due before it."""
        if ticks < 0:
            raise ArgumentError(f"ticks cannot be negative, as {ticks} is")
        for _ in range(ticks):
            self._step()

    @property
    def cells(self) -> NDArray[np.uint16]:
        """A read-only copy of the live area's materials, as [y, x]. Assign to it to write them."""
        cells = self.read(*astuple(self.live_area))
        cells.flags.writeable = False
        return cells

    @cells.setter
    def cells(self, cells: ArrayLike) -> None:
        x, y, width, height = astuple(self.live_area)
        self.draw(
            {"kind": "stamp", "x": x, "y": y, "width": width, "height": height, "cells": cells}
        )

    def write(self, x: int, y: int, cells: ArrayLike) -> None:
        """Draws rows of materials from (x, y) on. NO_MATERIAL leaves a cell as it is."""
        with Call(self) as call:
            self.draw(_api.stamp(x, y, Array(_api.c_material).take(cells, call, "cells", 2)))

    def count(self) -> Counter[str]:
        """The cells of each material: in the grid, in flight and in bodies."""
        return self._count()[1]

    @property
    def burning(self) -> int:
        """How many cells of fuel are alight."""
        return self._count()[0]

    def scheduled(self, only_repeating: bool = False) -> list[tuple[_api.Command, _api.Timing]]:
        """The commands that are still to come, in the order they were given."""
        commands = []
        with Call(self) as call:
            call.use(self)
            found, cursor, command, timing = self._scheduled(only_repeating, 0)
            while found:
                commands.append((command, timing))
                found, cursor, command, timing = self._scheduled(only_repeating, cursor)
        return commands

    def outlines(
        self, region: _api.RegionLike, filter: _api.FilterLike | None = None, tolerance: float = 0
    ) -> list[NDArray[np.int32]]:
        """Closed loops round what passes the filter, by default terrain, as rows of (x, y).

        A loop runs clockwise, unless it is a hole. With a `tolerance` it has fewer vertices, and
        moves by at most that many cells.
        """
        matter = lib.ash_default_filter(_api.MATCH_MATTER)
        with Call(self) as call:
            arguments = (
                call.use(self),
                _api.c_region.to_c(region, call, "region"),
                None if filter is None else _api.c_filter.to_c(filter, call, "filter", matter),
                _api.c_float.to_c(tolerance, call, "tolerance"),
            )
            found = _api.c_outlines.ctype()
            check(lib.ash_world_outlines(*arguments, found), "outlines")
            loops = Array(_api.c_outline).new((found.loop_count,))
            vertices = np.empty((found.vertex_count, 2), np.int32)
            found.loops, found.loop_capacity = address_of(loops), len(loops)
            found.vertices, found.vertex_capacity = address_of(vertices), len(vertices)
            check(lib.ash_world_outlines(*arguments, found), "outlines")
        return [vertices[loop["first"] :][: loop["count"]] for loop in loops]

    def __repr__(self) -> str:
        if self._allocation is None:
            return "<ashfall.World, closed>"
        return f"<ashfall.World {self.width}x{self.height} at tick {self.tick}>"

    def _repr_png_(self) -> bytes | None:
        if self._allocation is None:
            return None
        area = self.live_area
        width, height = min(area.width, MAX_NOTEBOOK_SIDE), min(area.height, MAX_NOTEBOOK_SIDE)
        x, y = area.x + (area.width - width) // 2, area.y + (area.height - height) // 2
        scale = min(max(NOTEBOOK_SIDE // max(width, height), 1), _api.MAX_SCALE)
        return _png.encode(self.paint(x=x, y=y, width=width, height=height, scale=scale))

    def __reduce__(self) -> tuple[Callable[..., World], tuple[Any, ...]]:
        return World.load, (self.save(),)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def _material(self, name: str) -> int:
        return self.material(name)
