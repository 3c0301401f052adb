"""Blender's four types of light, in its units."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from .. import versions
from ..graph import Floats, Node
from ..nodes import Translator
from ..unsupported import Unsupported
from .objects import ray_visibility

Vector = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Light:
    """A light without its place. Its `power` is in Blender's watts, or is a sun's irradiance."""

    name: str
    type: str
    power: Vector
    is_normalized: bool
    radius: float
    angle: float
    """In radians: the full width of a sun, of a spot's cone, or of an area light's spread."""
    blend: float
    size: tuple[float, float]
    is_round: bool
    hidden: dict[str, Any]
    unsupported: tuple[Unsupported, ...]


def describe_light(instance: bpy.types.DepsgraphObjectInstance, translator: Translator) -> Light | None:
    source = instance.object
    light = source.data
    if light.type == "AREA" and versions.cycles_setting(light, "is_portal", False):
        return None
    emission = translator.light(light)
    power = np.array(light.color) * light.energy * versions.light_tint(light) * emission.color
    hidden = ray_visibility(instance)
    hidden.pop("casts_shadows", None)

    unsupported = list(emission.unsupported)
    if power.min() < 0:
        unsupported.append(Unsupported("Negative light"))
    if not versions.casts_shadows(light):
        unsupported.append(Unsupported("A light without shadows"))
    shape = getattr(light, "shape", "")
    width = getattr(light, "size", 0.0)
    return Light(
        name=source.name,
        type=light.type,
        power=power.clip(0),
        is_normalized=versions.is_normalized(light),
        radius=light.shadow_soft_size,
        angle=getattr(light, {"SUN": "angle", "SPOT": "spot_size", "AREA": "spread"}.get(light.type, ""), 0.0),
        blend=getattr(light, "spot_blend", 0.0),
        size=(width, light.size_y if shape in ("RECTANGLE", "ELLIPSE") else width),
        is_round=shape in ("DISK", "ELLIPSE"),
        hidden=hidden,
        unsupported=tuple(replace(entry, object=source.name) for entry in unsupported),
    )


def light_node(light: Light, transform: Floats, key: Hashable) -> Node | None:
    """None if it gives no light."""
    frame = transform.astype(np.float64)
    if not light.power.any() or not np.isfinite(frame).all() or not (light.type == "POINT" or frame[:, 2].any()):
        return None
    node = {"POINT": _point, "SPOT": _spot, "SUN": _sun, "AREA": _area}[light.type](light, frame)
    return node and replace(node, name=light.name, key=key)


def _intensity(light: Light) -> Vector:
    """Of a point or a spot. A spot is as bright as a point light of the same power, whatever its cone."""
    area = 1 if light.is_normalized else 4 * math.pi * light.radius**2 or 4
    return light.power * (area / (4 * math.pi))


def _seen(light: Light) -> bool:
    return "visible_to_camera" not in light.hidden


def _point(light: Light, frame: Vector) -> Node:
    if light.radius < 1e-6:
        return Node("light", "point", {"position": frame[:, 3], "intensity": _intensity(light)})
    values = {"position": frame[:, 3], "radius": light.radius, "color": _intensity(light) * (4 * math.pi)}
    return Node("light", "sphere", {**values, "visible_to_camera": _seen(light)})


def _spot(light: Light, frame: Vector) -> Node:
    outer = math.cos(light.angle / 2)
    inner = outer + (1 - outer) * light.blend
    values = {
        "position": frame[:, 3],
        "direction": -frame[:, 2],
        "angle": math.degrees(light.angle),
        "inner_angle": min(math.degrees(2 * math.acos(min(inner, 1))), math.degrees(light.angle)),
        "intensity": _intensity(light),
    }
    return Node("light", "spot", values)


def _sun(light: Light, frame: Vector) -> Node:
    area = 1 if light.is_normalized else math.pi * math.sin(light.angle / 2) ** 2 or 1
    values = {"direction": -frame[:, 2], "angle": min(math.degrees(light.angle), 180), "irradiance": light.power * area}
    return Node("light", "sun", values)


def _area(light: Light, frame: Vector) -> Node | None:
    width, height = np.linalg.norm(frame[:, :2], axis=0) * light.size
    area = width * height * (math.pi / 4 if light.is_round else 1)
    if area < 1e-20:
        return None
    power = light.power * versions.AREA_LIGHT_FACTOR * (1 if light.is_normalized else area)
    values = {"position": frame[:, 3], "direction": -frame[:, 2], "color": power, "visible_to_camera": _seen(light)}
    if light.is_round:
        return Node("light", "disk", {**values, "radius": math.sqrt(width * height) / 2})
    return Node("light", "rectangle", {**values, "up": frame[:, 1], "size": (width, height)})
