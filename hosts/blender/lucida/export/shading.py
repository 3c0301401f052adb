"""Keeps the translations of materials and the world until Blender changes them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

import bpy

from .. import versions
from ..graph import Node
from ..nodes import MeshLayout, Needs, Surface, Translator, World
from .instances import identity

_PRINCIPLED = {"base_color": 0.8, "roughness": 0.5, "ior": 1.5, "exact_fresnel": True, "reciprocal": False}
_DEFAULT = Surface(
    Node("material", "principled", _PRINCIPLED, "Default")
    if versions.DEFAULT_IS_PRINCIPLED
    else Node("material", "diffuse", {"color": 0.8}, "Default")
)
_NO_NEEDS = Needs()


class Shading:
    def __init__(self) -> None:
        self.translator = Translator()
        self._needs: dict[int, Needs] = {}
        self._surfaces: dict[int, dict[MeshLayout, Surface]] = {}
        self._worlds: dict[int, World] = {}

    def forget(self, changed: bpy.types.ID) -> None:
        if isinstance(changed, bpy.types.Image):
            self.translator.forget_image(changed)
        for cache in (self._needs, self._surfaces, self._worlds):
            if isinstance(changed, bpy.types.Image):
                cache.clear()
            cache.pop(identity(changed), None)

    def needs(self, materials: Iterable[bpy.types.Material | None]) -> Needs:
        """What they need together."""
        total = _NO_NEEDS
        for material in filter(None, materials):
            key = identity(material)
            if key not in self._needs:
                self._needs[key] = self.translator.needs(material)
            total = _union(total, self._needs[key])
        return total

    def surface(self, material: bpy.types.Material | None, layout: MeshLayout) -> Surface:
        if not material:
            return _DEFAULT
        surfaces = self._surfaces.setdefault(identity(material), {})
        if layout not in surfaces:
            made = self.translator.material(material, layout)
            values = {**made.material.values, "id": material.pass_index + 1}
            surfaces[layout] = Surface(
                replace(made.material, values=values, name=material.name, key=(identity(material), layout)),
                tuple(replace(entry, material=material.name) for entry in made.unsupported),
            )
        return surfaces[layout]

    def world(self, world: bpy.types.World) -> World:
        key = identity(world)
        if key not in self._worlds:
            made = self.translator.world(world)
            self._worlds = {
                key: replace(made, unsupported=tuple(replace(entry, material=world.name) for entry in made.unsupported))
            }
        return self._worlds[key]


def _union(first: Needs, second: Needs) -> Needs:
    if first is _NO_NEEDS:
        return second
    values: dict[str, Any] = {
        field.name: getattr(first, field.name) | getattr(second, field.name) for field in fields(Needs)
    }
    return Needs(**values)
