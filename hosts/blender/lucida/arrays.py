"""Reads Blender's collections in bulk."""

from __future__ import annotations

from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray


def read(collection: bpy.types.bpy_prop_collection, name: str, dtype: type, width: int = 1) -> NDArray[Any]:
    """One property of every item. It is many times slower unless `dtype` is Blender's own, down to the sign."""
    array: NDArray[Any] = np.empty(len(collection) * width, dtype)
    collection.foreach_get(name, array)
    return array if width == 1 else array.reshape(-1, width)
