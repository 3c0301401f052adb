"""A mesh is sent once, and all its copies that look alike become one instance of it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np

from ..graph import Floats, Node
from ..unsupported import Unsupported
from .instances import Copies, identity
from .meshes import Shape, read_mesh, read_points
from .shading import Shading

_VISIBILITIES = {
    "visible_to_camera": "visible_camera",
    "visible_to_diffuse": "visible_diffuse",
    "visible_to_glossy": "visible_glossy",
    "visible_to_transmission": "visible_transmission",
    "casts_shadows": "visible_shadow",
}


@dataclass(frozen=True)
class Body:
    """An object without its place."""

    name: str
    shape: Shape
    materials: tuple[Node, ...]
    values: tuple[tuple[str, Any], ...]
    random: Floats | None
    """The object's own random number, if its materials read it."""
    is_instance: bool
    unsupported: tuple[Unsupported, ...]

    @property
    def several_materials(self) -> tuple[Node, ...] | None:
        return self.materials if len(self.materials) > 1 else None


@dataclass(frozen=True)
class Placed:
    key: Hashable
    body: Body
    transforms: Floats
    randoms: Floats | None
    end_transforms: Floats | None = None


def place(key: Hashable, body: Body, copies: Copies) -> Placed:
    randoms = copies.randoms() if body.is_instance and body.random is not None else body.random
    return Placed(key, body, copies.transforms(), randoms)


@dataclass
class _Read:
    shape: Shape | None
    users: set[int]


class Bodies:
    """Reads objects, and keeps their meshes from one export to the next."""

    def __init__(self, shading: Shading) -> None:
        self._shading = shading
        self._changed: set[int] = set()
        self._earlier: dict[Hashable, _Read] = {}
        self._current: dict[Hashable, _Read] = {}

    def forget_geometry(self, changed: bpy.types.Object) -> None:
        self._changed.add(identity(changed))

    def begin_export(self) -> None:
        self._current = {}

    def end_export(self) -> None:
        self._earlier, self._changed = self._current, set()

    def describe(self, instance: bpy.types.DepsgraphObjectInstance, depsgraph: bpy.types.Depsgraph) -> Body | None:
        source = instance.object
        materials = [slot.material for slot in source.material_slots] or [None]
        if override := depsgraph.view_layer_eval.material_override:
            materials = [override] * len(materials)
        shape = self._shape(source, materials)
        if not shape:
            return None
        surfaces = [self._shading.surface(material, shape.layout) for material in materials]
        unsupported = [Unsupported(feature) for feature in shape.unsupported]
        unsupported += [entry for surface in surfaces for entry in surface.unsupported]

        owner = instance.parent or source
        values = ray_visibility(instance) | self._shading.translator.object_values(source)
        random = np.array(values.pop("random"), np.float32) if "random" in values else None
        if owner.original.indirect_only_get(view_layer=depsgraph.view_layer):
            values["visible_to_camera"] = False
        if source.is_holdout or owner.is_holdout or owner.original.holdout_get(view_layer=depsgraph.view_layer):
            values["holdout"] = True
        if source.is_shadow_catcher or owner.is_shadow_catcher:
            values["shadow_catcher"] = True
        if depsgraph.view_layer_eval.use_pass_object_index:
            values["id"] = source.pass_index + 1
        return Body(
            source.name,
            shape,
            tuple(surface.material for surface in surfaces[: None if "face_materials" in shape.values else 1]),
            tuple(values.items()),
            random,
            instance.is_instance,
            tuple(replace(entry, object=source.name) for entry in unsupported),
        )

    def _shape(self, source: bpy.types.Object, materials: list[bpy.types.Material | None]) -> Shape | None:
        needs = self._shading.needs(materials)
        key, user = (source.data.as_pointer(), needs, len(materials)), identity(source)
        if key not in self._current:
            # Blender reuses memory, so the address counts only for an object that had it before and has not changed.
            earlier = self._earlier.get(key)
            if earlier and user in earlier.users and self._changed.isdisjoint(earlier.users):
                shape = earlier.shape
            else:
                shape = read_mesh(source, needs) if source.type == "MESH" else read_points(source)
            self._current[key] = _Read(shape, set())
        self._current[key].users.add(user)
        return self._current[key].shape


def ray_visibility(instance: bpy.types.DepsgraphObjectInstance) -> dict[str, Any]:
    """The flags that are off, in the object or in what instances it."""
    source, parent = instance.object, instance.parent
    return {
        ours: False
        for ours, theirs in _VISIBILITIES.items()
        if not (getattr(source, theirs) and (not parent or getattr(parent, theirs)))
    }


def object_nodes(placed: Iterable[Placed], movable: bool) -> list[Node]:
    """A `movable` mesh has a BVH of its own, which moving it does not rebuild."""
    # An instance can replace one material, but not several.
    users: dict[Hashable, dict[Hashable, list[Placed]]] = defaultdict(lambda: defaultdict(list))
    for item in placed:
        users[item.body.shape, item.body.several_materials][item.body.materials, item.body.values].append(item)

    nodes = []
    for groups in users.values():
        first = next(iter(groups.values()))[0]
        original = _original(first.key, first.body)
        for group in groups.values():
            key, body, copies = group[0].key, group[0].body, _copies(group)
            material = None if body.several_materials else body.materials[0]
            values = {"material": material, **dict(body.values), "movable": movable or None}
            if len(groups) == 1 and len(copies["transforms"]) == 1:
                pose = {name.removesuffix("s"): column for name, column in copies.items()}
                nodes.append(replace(original, values={**original.values, **values, **pose, "enabled": None}))
            else:
                nodes.append(Node("object", "instance", {"object": original, **copies, **values}, body.name, key))
    return nodes


def _original(key: Hashable, body: Body) -> Node:
    shape = body.shape
    values = {**shape.values, "materials": body.several_materials, "enabled": False}
    node = Node("object", shape.type, values, body.name, key)
    if shape.copies is None:
        return node
    values = {"object": node, "transforms": shape.copies, "enabled": False}
    return Node("object", "instance", values, body.name, (key, "copies"))


def _copies(group: list[Placed]) -> dict[str, Floats]:
    columns = {"transforms": np.concatenate([item.transforms for item in group])}
    if any(item.end_transforms is not None for item in group):
        ends = [item.transforms if item.end_transforms is None else item.end_transforms for item in group]
        columns["end_transforms"] = np.concatenate(ends)
    if randoms := [item.randoms for item in group if item.randoms is not None]:
        columns["random"] = np.concatenate(randoms)

    usable = np.isfinite(columns["transforms"]).all(axis=(1, 2))
    if group[0].body.shape.type == "sphere":
        usable &= np.linalg.det(columns["transforms"][:, :, :3]) != 0
    return columns if usable.all() else {name: column[usable] for name, column in columns.items()}
