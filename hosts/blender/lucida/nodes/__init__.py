"""Translates Cycles' shader nodes. The export uses nothing of this package but what this file defines."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import bpy

from ..graph import Color, Node, material
from ..unsupported import Unsupported


@dataclass(frozen=True)
class Needs:
    """What a material reads from a mesh. The empty name is the UV map or colour attribute that is active for rendering."""

    uv_maps: frozenset[str] = frozenset()
    color_attributes: frozenset[str] = frozenset()
    generated: bool = False


@dataclass(frozen=True)
class MeshLayout:
    """Where a mesh has put what its materials need. A material is translated once for each layout.

    `uv_maps` names the UV sets in order, and `color_attribute` the mesh's colours. What a mesh lacks is not named.
    If they are needed, the generated coordinates are `position * generated_scale + generated_offset`.
    """

    uv_maps: tuple[str, ...] = ()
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

    def needs(self, source: bpy.types.Material) -> Needs:
        return Needs()

    def material(self, source: bpy.types.Material, layout: MeshLayout) -> Surface:
        return Surface(material("diffuse", color=tuple(source.diffuse_color[:3])))

    def world(self, source: bpy.types.World) -> World:
        return World(Node("environment", "environment", {"color": tuple(source.color)}))

    def light(self, source: bpy.types.Light) -> Emission:
        return Emission()

    def object_values(self, source: bpy.types.Object) -> dict[str, Any]:
        """The parameters of an object's node that shaders read. Copies of one object share them."""
        return {}

    def forget_image(self, image: bpy.types.Image) -> None:
        """The image has changed, and what uses it is about to be translated again."""
