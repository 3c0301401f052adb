"""The arrays of one mesh. Its triangles are Blender's own, so that faces which are not flat bend as in Cycles."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from .. import versions
from ..arrays import read
from ..graph import Floats
from ..nodes import Derived, MeshLayout, Needs
from .derived import Derivations

_UV_SETS = (("uvs", "uv_indices"), ("uvs1", "uv1_indices"), ("uvs2", "uv2_indices"), ("uvs3", "uv3_indices"))

# For each type of attribute: the property of an item, its type and its width.
_ATTRIBUTE_TYPES: dict[str, tuple[str, type, int]] = {
    "FLOAT_COLOR": ("color", np.float32, 4),
    "BYTE_COLOR": ("color", np.float32, 4),
    "FLOAT_VECTOR": ("vector", np.float32, 3),
    "FLOAT2": ("vector", np.float32, 2),
    "FLOAT": ("value", np.float32, 1),
    "INT": ("value", np.int32, 1),
    "BOOLEAN": ("value", np.bool_, 1),
}
_LARGEST_NUMBER = 1e12


@dataclass(frozen=True, eq=False)
class Shape:
    """The type and the values of an object's node, without its materials."""

    type: str
    values: dict[str, Any]
    layout: MeshLayout
    unsupported: tuple[str, ...] = ()
    copies: Floats | None = None
    """The transforms at which the shape stands within the object, if there is more than the one."""


@contextmanager
def mesh_of(source: bpy.types.Object) -> Iterator[bpy.types.Mesh]:
    """In edit mode, the evaluated mesh has no arrays until it is converted."""
    if not source.data.is_editmode:
        yield source.data
        return
    try:
        yield source.to_mesh()
    finally:
        source.to_mesh_clear()


def may_deform(source: bpy.types.Object) -> bool:
    return bool(source.data.shape_keys) or any(modifier.type != "SUBSURF" for modifier in source.modifiers)


def read_positions(mesh: bpy.types.Mesh) -> Floats:
    return _mended(versions.positions(mesh)) if len(mesh.vertices) else np.empty((0, 3), np.float32)


def read_mesh(source: bpy.types.Object, needs: Needs) -> Shape | None:
    """None if it has no faces."""
    with mesh_of(source) as mesh:
        return (
            _MeshReader(mesh, may_deform(source)).read(needs, len(source.material_slots))
            if len(mesh.polygons)
            else None
        )


def read_points(source: bpy.types.Object) -> Shape | None:
    """A point cloud, as copies of the unit sphere."""
    attributes = source.data.attributes
    if not len(source.data.points):
        return None
    centers = _mended(read(attributes["position"].data, "vector", np.float32, 3))
    radii = read(attributes["radius"].data, "value", np.float32) if "radius" in attributes else 0.01
    copies = np.zeros((len(centers), 3, 4), np.float32)
    copies[:, :, 3] = centers
    for axis in range(3):
        copies[:, axis, axis] = radii
    return Shape("sphere", {}, MeshLayout(), copies=copies[copies[:, 0, 0] > 0])


class _MeshReader:
    def __init__(self, mesh: bpy.types.Mesh, may_deform: bool) -> None:
        mesh.calc_loop_triangles()
        self._mesh = mesh
        self._values: dict[str, Any] = {"positions": read_positions(mesh)}
        self._derivations = Derivations(mesh, self._values["positions"], may_deform)
        self._unsupported: list[str] = []

    def read(self, needs: Needs, slot_count: int) -> Shape:
        self._values["indices"] = versions.triangle_vertices(self._mesh, lambda: self._corners)
        self._add_normals()
        if slot_count > 1 and "material_index" in self._mesh.attributes:
            slots = read(self._mesh.attributes["material_index"].data, "value", np.int32)
            self._values["face_materials"] = slots.clip(0, slot_count - 1)[self._faces]
        layout = MeshLayout(
            uv_maps=self._add_uv_maps(needs.uv_maps) if needs.uv_maps else (),
            color_attribute=self._add_colors(needs.color_attributes) if needs.color_attributes else None,
            **(self._texture_space() if needs.generated else {}),
        )
        return Shape("mesh", self._values, layout, tuple(self._unsupported))

    @functools.cached_property
    def _corners(self) -> NDArray[np.uint32]:
        return read(self._mesh.loop_triangles, "loops", np.uint32, 3).ravel()

    @functools.cached_property
    def _faces(self) -> NDArray[np.uint32]:
        return versions.triangle_faces(self._mesh)

    def _add(self, names: tuple[str, str], values: Floats, domain: str) -> None:
        self._values[names[0]] = _mended(values)
        if domain != "POINT":
            self._values[names[1]] = self._corners if domain == "CORNER" else self._faces.repeat(3)

    def _add_normals(self) -> None:
        domain = versions.normals_domain(self._mesh)
        if domain == "POINT":
            self._add(("normals", "normal_indices"), read(self._mesh.vertex_normals, "vector", np.float32, 3), domain)
        elif domain == "CORNER":
            self._add(("normals", "normal_indices"), versions.corner_normals(self._mesh), domain)

    def _add_uv_maps(self, wanted: frozenset[str | Derived]) -> tuple[str | Derived, ...]:
        added: list[str | Derived] = []
        for name in sorted(wanted, key=lambda name: (isinstance(name, Derived), str(name))):
            is_derived = isinstance(name, Derived)
            values = self._derivations.of(name) if isinstance(name, Derived) else self._uv_map(name)
            if values is not None and len(added) == len(_UV_SETS):
                self._unsupported.append(f"More than {len(_UV_SETS)} UV maps and the like at once")
            elif values is not None:
                self._add(_UV_SETS[len(added)], values, "POINT" if is_derived else "CORNER")
                added.append(name)
        return tuple(added)

    def _uv_map(self, name: str) -> Floats | None:
        layers = self._mesh.uv_layers
        layer = layers.get(name) if name else next((layer for layer in layers if layer.active_render), None)
        return versions.uvs(layer) if layer else None

    def _add_colors(self, wanted: frozenset[str]) -> str | None:
        colors = self._mesh.color_attributes
        active = colors[colors.render_color_index] if 0 <= colors.render_color_index < len(colors) else None
        added = None
        for name in sorted(wanted):
            attribute = self._mesh.attributes.get(name) if name else active
            if not attribute:
                continue
            if added is not None:
                self._unsupported.append(f"More than one attribute at once ({name})")
            elif attribute.data_type not in _ATTRIBUTE_TYPES or attribute.domain == "EDGE":
                self._unsupported.append(f"This type of attribute ({name})")
            else:
                self._add(("colors", "color_indices"), _as_colors(attribute), attribute.domain)
                added = name
        return added

    def _texture_space(self) -> dict[str, Any]:
        scale = tuple(0.5 / size if size else 0.0 for size in self._mesh.texspace_size)
        offset = tuple(
            0.5 - middle * factor for middle, factor in zip(self._mesh.texspace_location, scale, strict=True)
        )
        return {"generated_scale": scale, "generated_offset": offset}


def _as_colors(attribute: bpy.types.Attribute) -> Floats:
    name, dtype, width = _ATTRIBUTE_TYPES[attribute.data_type]
    colors = np.zeros((len(attribute.data), 4), np.float32)
    colors[:, 3] = 1
    colors[:, : 3 if width == 1 else width] = read(attribute.data, name, dtype, width).reshape(-1, width)
    return colors


def _mended(values: Floats) -> Floats:
    """Simulations and imports leave the odd number that is none, and the library would refuse the whole array."""
    if values.size and not (values.min() >= -_LARGEST_NUMBER and values.max() <= _LARGEST_NUMBER):
        values[~(np.abs(values) <= _LARGEST_NUMBER)] = 0
    return values
