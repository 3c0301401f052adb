"""What Cycles works out from a mesh for its nodes. Each is two numbers for a vertex, and takes a spare UV set."""

from __future__ import annotations

from collections.abc import Callable

import bpy
import numpy as np
from numpy.typing import NDArray

from .. import versions
from ..arrays import read
from ..graph import Floats
from ..nodes import Derived, jenkins_hash


class Derivations:
    """`may_deform` is whether the mesh has been through shape keys or modifiers."""

    def __init__(self, mesh: bpy.types.Mesh, positions: Floats, may_deform: bool) -> None:
        self._mesh = mesh
        self._positions = positions
        self._may_deform = may_deform
        self._rest: Floats | None = None

    def of(self, name: Derived) -> Floats | None:
        """None if the nodes can do without."""
        makers: dict[Derived, Callable[[], Floats | None]] = {
            Derived.REST_XY: lambda: self._at_rest([0, 1]),
            Derived.REST_Z: lambda: self._at_rest([2, 2]),
            Derived.POINTINESS: self._pointiness,
            Derived.ISLAND: self._islands,
        }
        return makers[name]()

    def _at_rest(self, axes: list[int]) -> Floats | None:
        if self._may_deform:
            rest, self._may_deform = read(self._mesh.vertices, "undeformed_co", np.float32, 3), False
            if np.abs(rest - self._positions).max() > 1e-5 * np.abs(self._positions).max():
                self._rest = rest
        return None if self._rest is None else self._rest[:, axes]

    def _pointiness(self) -> Floats:
        """The angle from the normal to the mean of the edges, blurred over the neighbours. Equal points are one."""
        points, welded = np.unique(self._positions, axis=0, return_inverse=True)
        welded, count = welded.ravel(), len(points)
        edges = welded[versions.edges(self._mesh)]
        starts, ends = np.divmod(np.unique(np.append(edges @ (count, 1), edges @ (1, count))), count)
        neighbours = np.bincount(starts, minlength=count)
        normals = _unit(_sums(welded, read(self._mesh.vertex_normals, "vector", np.float32, 3), count))
        outward = _sums(starts, _unit(points[ends] - points[starts]), count) / neighbours.clip(1)[:, None]
        angles = np.arccos((normals * outward).sum(axis=1).clip(-1, 1)) / np.pi
        blurred: Floats = (angles + np.bincount(starts, angles[ends], count)) / (neighbours + 1)
        return blurred.astype(np.float32)[welded, None].repeat(2, axis=1)

    def _islands(self) -> Floats:
        """The halves of a hash of the island's root, which is Cycles' if the edges are joined in order and by rank."""
        parents, ranks = list(range(len(self._positions))), [0] * len(self._positions)

        def root(vertex: int) -> int:
            while parents[vertex] != vertex:
                vertex = parents[vertex]
            return vertex

        for start, end in versions.edges(self._mesh).tolist():
            first, second = root(start), root(end)
            if ranks[first] < ranks[second]:
                parents[first] = second
            elif first != second:
                parents[second] = first
                ranks[first] += ranks[first] == ranks[second]
        roots, islands = np.unique([root(vertex) for vertex in parents], return_inverse=True)
        return np.array([divmod(jenkins_hash(each), 1 << 16) for each in roots.tolist()], np.float32)[islands]


def _sums(places: NDArray[np.intp], vectors: Floats, count: int) -> Floats:
    return np.stack([np.bincount(places, column, count) for column in vectors.T], axis=1).astype(np.float32)


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-30)
    return unit
