"""Translates Cycles' shader nodes. The export uses nothing of this package but what this file names."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import bpy

from .. import versions
from ..graph import Color, Node, material
from ..unsupported import Unsupported
from .objects import jenkins_hash as jenkins_hash
from .objects import object_value
from .outputs import light_color_of, shader_of, world_of
from .pictures import Pictures
from .setting import TO_VIEWER, Setting
from .setting import Derived as Derived


@dataclass(frozen=True)
class Needs:
    """What a material reads from a mesh. The empty name is the UV map or colour attribute that renders use."""

    uv_maps: frozenset[str | Derived] = frozenset()
    color_attributes: frozenset[str] = frozenset()
    generated: bool = False


@dataclass(frozen=True)
class MeshLayout:
    """Where a mesh has put what its materials need. A material is translated once for each layout.

    `uv_maps` names the UV sets in order, and `color_attribute` the mesh's colours. What a mesh lacks is not named.
    If they are needed, the generated coordinates are the position at rest `* generated_scale + generated_offset`.
    """

    uv_maps: tuple[str | Derived, ...] = ()
    color_attribute: str | None = None
    generated_scale: tuple[float, ...] = (1.0, 1.0, 1.0)
    generated_offset: tuple[float, ...] = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Surface:
    material: Node
    unsupported: tuple[Unsupported, ...] = ()


@dataclass(frozen=True)
class World:
    """The environment, turned so that +Z is up, and any lights that belong to it, such as a sky's sun."""

    environment: Node
    lights: tuple[Node, ...] = ()
    unsupported: tuple[Unsupported, ...] = ()


@dataclass(frozen=True)
class Emission:
    """What a light's nodes multiply its colour and power by."""

    color: Color = (1.0, 1.0, 1.0)
    unsupported: tuple[Unsupported, ...] = ()


class Translator:
    """Lives as long as a render or a viewport, and shares images between all that it translates.

    It is given evaluated data, changes none of it and keeps no reference to it. The export keeps the results, and
    asks again when Blender says that something has changed.
    """

    def __init__(self) -> None:
        self._pictures = Pictures()
        self._read_of_objects: dict[str, set[str]] = {}

    def needs(self, source: bpy.types.Material) -> Needs:
        setting = Setting(self._pictures)
        if tree := versions.node_tree(source):
            shader_of(tree, setting)
        return Needs(frozenset(setting.uv_maps), frozenset(setting.color_attributes), setting.reads_generated)

    def material(self, source: bpy.types.Material, layout: MeshLayout) -> Surface:
        tree = versions.node_tree(source)
        if tree is None:
            return Surface(material("diffuse", color=tuple(min(part, 1.0) for part in source.diffuse_color[:3])))
        setting = Setting(self._pictures, layout, material_index=source.pass_index)
        shader = shader_of(tree, setting, versions.displacement_method(source))
        self._read_of_objects[source.name_full] = setting.object_values
        return Surface(shader.material(), tuple(sorted(setting.unsupported)))

    def world(self, source: bpy.types.World) -> World:
        tree = versions.node_tree(source)
        if tree is None:
            return World(Node("environment", "environment", {"color": tuple(source.color)}))
        setting = Setting(self._pictures, is_world=True, ray="diffuse", normal=TO_VIEWER)
        environment, lights = world_of(tree, setting)
        return World(environment, lights, tuple(sorted(setting.unsupported)))

    def light(self, source: bpy.types.Light) -> Emission:
        tree = versions.node_tree(source)
        if tree is None:
            return Emission()
        setting = Setting(self._pictures, ray="diffuse")
        return Emission(light_color_of(tree, setting), tuple(sorted(setting.unsupported)))

    def object_values(self, source: bpy.types.Object) -> dict[str, Any]:
        """The parameters of an object's node that its translated materials read. Its copies share them."""
        materials = (slot.material.name_full for slot in source.material_slots if slot.material)
        names = {name for material_name in materials for name in self._read_of_objects.get(material_name, ())}
        return {name: object_value(source, name) for name in sorted(names)}

    def forget_image(self, image: bpy.types.Image) -> None:
        """The image has changed, and what uses it is about to be translated again."""
        self._pictures.forget(image)
