"""The film, its passes and the render's settings."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from .. import settings, versions
from ..graph import Floats, Node
from ..unsupported import Unsupported


@dataclass(frozen=True)
class Rectangle:
    """In pixels, from the lower left."""

    x: int
    y: int
    width: int
    height: int

    def part(self, left: float, bottom: float, right: float, top: float) -> Rectangle:
        """Rounded as Blender rounds a render region."""
        x0, x1 = (np.array([left, right], np.float32) * np.float32(self.width)).astype(int).tolist()
        y0, y1 = (np.array([bottom, top], np.float32) * np.float32(self.height)).astype(int).tolist()
        return Rectangle(self.x + x0, self.y + y0, x1 - x0, y1 - y0)

    def __and__(self, other: Rectangle) -> Rectangle:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        top = min(self.y + self.height, other.y + other.height)
        return Rectangle(x, y, max(right - x, 0), max(top - y, 0))


@dataclass(frozen=True)
class Pass:
    name: str
    """The library's."""
    label: str
    channels: str
    switch: str
    """The path from the view layer to the property that turns it on."""

    @property
    def socket_type(self) -> str:
        return {"RGB": "COLOR", "RGBA": "COLOR", "XYZ": "VECTOR"}.get(self.channels, "VALUE")

    def in_blenders_terms(self, pixels: Floats) -> Floats:
        if self.name == "depth":
            return np.minimum(pixels, np.float32(1e10))
        # The library's ids start at 1.
        return np.maximum(pixels - 1, 0) if self.name.endswith("_id") else pixels


PASSES = (
    Pass("depth", "Depth", "Z", "use_pass_z"),
    Pass("normal", "Normal", "XYZ", "use_pass_normal"),
    Pass("object_id", versions.pass_name("Object Index"), "X", "use_pass_object_index"),
    Pass("material_id", versions.pass_name("Material Index"), "X", "use_pass_material_index"),
    Pass("albedo", versions.pass_name("Diffuse Color"), "RGB", "use_pass_diffuse_color"),
    Pass("emission", versions.pass_name("Emission"), "RGB", "use_pass_emit"),
    Pass("direct", "Direct", "RGB", "lucida.direct"),
    Pass("indirect", "Indirect", "RGB", "lucida.indirect"),
    Pass("variance", "Variance", "RGB", "lucida.variance"),
    Pass("color", "Noisy Image", "RGBA", "cycles.denoising_store_passes"),
    Pass("normal", "Denoising Normal", "XYZ", "cycles.denoising_store_passes"),
    Pass("albedo", "Denoising Albedo", "RGB", "cycles.denoising_store_passes"),
)


def pass_switches(layer: bpy.types.ViewLayer) -> dict[str, tuple[bpy.types.bpy_struct, str]]:
    """The owner and the name of each that there is, by its path."""
    paths = {each.switch: each.switch.rpartition(".") for each in PASSES}
    owners = {"": layer, "lucida": layer.lucida, "cycles": getattr(layer, "cycles", None)}
    return {path: (owners[group], name) for path, (group, _, name) in paths.items() if owners[group] is not None}


def passes_of(layer: bpy.types.ViewLayer) -> list[Pass]:
    chosen = {path for path, switch in pass_switches(layer).items() if getattr(*switch)}
    return [each for each in PASSES if each.switch in chosen]


def unsupported_passes(layer: bpy.types.ViewLayer) -> set[Unsupported]:
    known = {"use_pass_combined", "use_pass_cryptomatte_accurate", "use_pass_grease_pencil"}
    known |= {each.switch for each in PASSES}
    switches = [each for each in layer.bl_rna.properties if each.identifier.startswith("use_pass_")]
    names = [each.name for each in switches if each.identifier not in known and getattr(layer, each.identifier)]
    return {Unsupported(f"The pass {name}") for name in [*names, *(aov.name for aov in layer.aovs)]}


def render_region(render: bpy.types.RenderSettings, frame: Rectangle) -> Rectangle:
    if not render.use_border:
        return frame
    return frame.part(render.border_min_x, render.border_min_y, render.border_max_x, render.border_max_y)


def film_node(scene: bpy.types.Scene, frame: Rectangle, crop: Rectangle, **values: Any) -> Node:
    placement = {
        "size": (frame.width, frame.height),
        "crop_offset": (crop.x - frame.x, frame.y + frame.height - crop.y - crop.height),
        "crop_size": (crop.width, crop.height),
        "transparent": scene.render.film_transparent,
    }
    return Node("film", "film", {**settings.values(scene.lucida.film), **placement, **values}, key="film")


def render_nodes(scene: bpy.types.Scene, **overrides: Any) -> list[Node]:
    """The render's node, and its integrator's if that has parameters."""
    values = {**settings.values(scene.lucida.render), "frame_rate": 1.0, **overrides}
    if versions.cycles_setting(scene, "use_animated_seed", False):
        values["seed"] = (values["seed"] + 65_537 * scene.frame_current) % 2**32
    nodes = [Node("render", "render", values, key="render")]
    if group := settings.integrator_group(scene):
        nodes.append(Node("integrator", values["integrator"], settings.values(group), key="integrator"))
    return nodes
