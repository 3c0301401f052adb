"""Walks over everything that Blender draws, with as little Python as can be for each of a million instances."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import bpy
import numpy as np
from numpy.typing import NDArray

from ..graph import Floats

T = TypeVar("T")


def identity(data: bpy.types.ID) -> int:
    """Lasts from one evaluation to the next. A name would not tell apart what is linked from two files."""
    return int(data.original.as_pointer())


@dataclass(frozen=True)
class Copies(Generic[T]):
    """All that differ only in their place."""

    what: T
    transforms: Floats
    """3 x 4 for each."""
    ids: NDArray[np.int32] | None
    """A row for each, by which it is known in another frame."""


def gather(
    depsgraph: bpy.types.Depsgraph,
    describe: Callable[[bpy.types.DepsgraphObjectInstance], T | None],
    with_ids: bool = False,
) -> dict[Hashable, Copies[T]]:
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

    def column(name: str, dtype: type, width: int) -> NDArray[Any]:
        array: NDArray[Any] = np.empty(len(sets) * width, dtype)
        depsgraph.object_instances.foreach_get(name, array)
        return array.reshape(-1, width)[order]

    order = np.argsort(sets, kind="stable")
    bounds = np.searchsorted(np.array(sets)[order], np.arange(len(numbers) + 1)).tolist()
    transforms = np.ascontiguousarray(
        column("matrix_world", np.float32, 16).reshape(-1, 4, 4).transpose(0, 2, 1)[:, :3]
    )
    ids = column("persistent_id", np.int32, 8) if with_ids else None
    return {
        key: Copies(what, transforms[first:last], None if ids is None else ids[first:last])
        for (key, what), first, last in zip(described.items(), bounds, bounds[1:], strict=False)
        if what is not None
    }
