"""Walks over everything that Blender draws, with as little Python as can be for each of a million instances."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar

import bpy
import numpy as np
from numpy.typing import NDArray

from ..graph import Floats

T = TypeVar("T")


def identity(data: bpy.types.ID) -> int:
    """Lasts from one evaluation to the next. A name would not tell apart what is linked from two files."""
    return int(data.original.as_pointer())


class _Table:
    """Properties of all the instances, set after set. Each costs a walk over them, so it is read when it is wanted."""

    def __init__(self, depsgraph: bpy.types.Depsgraph, order: NDArray[np.intp]) -> None:
        self._depsgraph = depsgraph
        self._order = order
        self._columns: dict[str, NDArray[Any]] = {}

    def column(self, name: str, dtype: type, width: int) -> NDArray[Any]:
        if name not in self._columns:
            array: NDArray[Any] = np.empty(len(self._order) * width, dtype)
            self._depsgraph.object_instances.foreach_get(name, array)
            self._columns[name] = array.reshape(-1, width)[self._order]
        return self._columns[name]


@dataclass(frozen=True)
class Copies:
    """All that differ only in their place. Ask before the scene is evaluated again."""

    table: _Table
    rows: slice

    def transforms(self) -> Floats:
        """3 x 4 for each."""
        return self.table.column("matrix_world", np.float32, 16)[self.rows].reshape(-1, 4, 4).transpose(0, 2, 1)[:, :3]

    def ids(self) -> NDArray[np.int32]:
        """A row for each, by which it is known in another frame."""
        return self.table.column("persistent_id", np.int32, 8)[self.rows]

    def randoms(self) -> Floats:
        """What the Object Info node gives for each."""
        return (self.table.column("random_id", np.uint32, 1)[self.rows, 0] / 0xFFFFFFFF).astype(np.float32)


def gather(
    depsgraph: bpy.types.Depsgraph,
    describe: Callable[[bpy.types.DepsgraphObjectInstance], T | None],
) -> list[tuple[Hashable, T, Copies]]:
    """`describe` is given the first of each set of copies, which is gone once it returns. None leaves them out.

    A set has the same key in every evaluation, as long as the same objects instance the same things.
    """
    numbers: dict[Hashable, int] = {}
    described: dict[Hashable, T | None] = {}
    counts: dict[Hashable, int] = {}
    sets = []
    for instance in depsgraph.object_instances:
        source = instance.object
        key = (source.data, instance.instance_object, instance.parent)
        if key[2] is None:
            key = source
        number = numbers.get(key)
        if number is None:
            number = numbers[key] = len(numbers)
            # Geometry Nodes give one object any number of meshes.
            origin = (identity(source), instance.parent and identity(instance.parent))
            counts[origin] = counts.get(origin, 0) + 1
            described[origin, counts[origin]] = describe(instance)
        sets.append(number)

    unsorted = np.array(sets)
    order = np.argsort(unsorted, kind="stable")
    bounds = np.searchsorted(unsorted[order], np.arange(len(numbers) + 1)).tolist()
    table = _Table(depsgraph, order)
    return [
        (key, what, Copies(table, slice(first, last)))
        for (key, what), first, last in zip(described.items(), bounds, bounds[1:], strict=False)
        if what is not None
    ]
