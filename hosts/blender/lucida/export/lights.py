"""Blender's four types of light, in its units."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import bpy
import numpy as np

from .. import versions
from ..graph import Floats, Node
from ..nodes import Translator
from ..unsupported import Unsupported
from . import lamps
from .lamps import Vector
from .objects import ray_visibility

# For a light without a size that has to be a lamp.
_LEAST_RADIUS = 0.005
_NEARLY_ONE = 0.97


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

    @property
    def is_seen(self) -> bool:
        return "visible_to_camera" not in self.hidden

    @property
    def lights_all(self) -> bool:
        return self.hidden.keys() <= {"visible_to_camera"}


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
    if not versions.cycles_setting(light, "use_multiple_importance_sampling", True):
        unsupported.append(Unsupported("A light that mirrors do not show, for want of Multiple Importance"))
    if light.type == "SUN" and hidden.keys() - {"visible_to_camera"}:
        unsupported.append(Unsupported("A sun that is hidden from some rays"))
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
    if not light.power.any() or not np.isfinite(frame).all():
        return None
    lengths = np.linalg.norm(frame[:, :3], axis=0)
    if not lengths[{"POINT": [], "SUN": [2]}.get(light.type, [0, 1, 2])].all():
        return None
    node = {"POINT": _point, "SPOT": _spot, "SUN": _sun, "AREA": _area}[light.type](light, frame)
    return node and replace(node, name=light.name, key=key)


def _intensity(light: Light) -> Vector:
    """Of a point or a spot. A spot is as bright as a point light of the same power, whatever its cone."""
    area = 1 if light.is_normalized else 4 * math.pi * light.radius**2 or 4
    return light.power * (area / (4 * math.pi))


def _point(light: Light, frame: Vector) -> Node:
    if not light.lights_all:
        radius = max(light.radius, _LEAST_RADIUS)
        return lamps.ball(frame[:, 3], radius, _intensity(light) / (math.pi * radius**2), light.hidden)
    if light.radius < 1e-6:
        return Node("light", "point", {"position": frame[:, 3], "intensity": _intensity(light)})
    values = {"position": frame[:, 3], "radius": light.radius, "color": _intensity(light) * (4 * math.pi)}
    return Node("light", "sphere", {**values, "visible_to_camera": light.is_seen})


def _spot(light: Light, frame: Vector) -> Node:
    outer = math.cos(light.angle / 2)
    inner = min(outer + (1 - outer) * light.blend, 1)
    lengths = np.linalg.norm(frame[:, :3], axis=0)
    if not versions.SCALE_SHAPES_SPOTS:
        frame, lengths = frame / [*lengths, 1], np.ones(3)
    is_even = np.allclose(lengths, lengths[2], 1e-3, 0) and (outer > _NEARLY_ONE or not versions.SPOTS_FADE_BY_COSINE)
    if light.radius >= _LEAST_RADIUS or not light.lights_all or not is_even:
        return lamps.spot(frame, max(light.radius, _LEAST_RADIUS), (outer, inner), _intensity(light), light.hidden)
    values = {
        "position": frame[:, 3],
        "direction": -frame[:, 2],
        "angle": math.degrees(light.angle),
        "inner_angle": math.degrees(min(2 * math.acos(inner), light.angle)),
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
    is_ellipse = light.is_round and not math.isclose(width, height, rel_tol=1e-3)
    if is_ellipse or light.angle < lamps.FULL_SPREAD or not light.lights_all:
        radiance = lamps.narrowed(frame, light.angle, power / (math.pi * area))
        return lamps.panel(frame, (width, height), light.is_round, radiance, light.hidden)
    values = {"position": frame[:, 3], "direction": -frame[:, 2], "color": power, "visible_to_camera": light.is_seen}
    if light.is_round:
        return Node("light", "disk", {**values, "radius": width / 2})
    return Node("light", "rectangle", {**values, "up": frame[:, 1], "size": (width, height)})
