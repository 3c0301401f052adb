"""Glowing shapes that block no light. They stand in for lights that have more settings than the library's own."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import versions
from ..graph import Node, material, texture

Vector = NDArray[np.float64]

# A panel is easier to aim at than a ball, but is seen too flat from the edge of a wider cone.
_WIDEST_HALF_CONE_OF_A_PANEL = math.radians(50)
_NARROWEST_SPREAD = math.radians(1)
FULL_SPREAD = math.radians(179.9)


def ball(center: Vector, radius: float, radiance: Any, hidden: dict[str, Any]) -> Node:
    return _lamp("sphere", {"center": center, "radius": radius}, radiance, hidden)


def panel(frame: Vector, size: tuple[float, float], is_round: bool, radiance: Any, hidden: dict[str, Any]) -> Node:
    """It lies along the frame's X and Y, whose lengths do not count, and shines along -Z."""
    width, height = (_unit_axes(frame)[:, :2] * size).T
    forward = -_unit_axes(frame)[:, 2]
    if np.cross(width, height) @ forward < 0:
        width = -width
    # It stands clear of a ceiling that it is flush with.
    center = frame[:, 3] + forward * (2e-5 * (np.abs(frame[:, 3]).max() + sum(size)))
    if is_round:
        centered = texture("coordinates", transform=np.array([[2.0, 0, 0, -1], [0, 2, 0, -1], [0, 0, 0, 0]]))
        radiance = _math("multiply", radiance, _math("less_than", _math("length", centered), 1.0))
    return _lamp("quad", {"corner": center - (width + height) / 2, "edge_u": width, "edge_v": height}, radiance, hidden)


def spot(frame: Vector, radius: float, cosines: tuple[float, float], intensity: Vector, hidden: dict[str, Any]) -> Node:
    """Its light grows from the first cosine to the second, in the frame's own space."""
    to_local = np.linalg.pinv(frame[:, :3])
    cosine = _math("divide", _to_viewer([-to_local[2]] * 3), _math("length", _to_viewer(to_local)))
    colors = np.array([np.zeros(3), intensity / (math.pi * radius**2)], np.float32)
    positions = np.array([cosines[0], max(cosines[1], cosines[0] + 1e-6)], np.float32)
    radiance = texture("ramp", factor=cosine, colors=colors, positions=positions, blend="smooth")
    if versions.SPOTS_FADE_BY_COSINE:
        radiance = _math("multiply", radiance, cosine)

    lengths = np.linalg.norm(frame[:, :3], axis=0)
    if (
        math.atan2(math.sqrt(1 - cosines[0] ** 2) * lengths[:2].max(), cosines[0] * lengths[2])
        > _WIDEST_HALF_CONE_OF_A_PANEL
    ):
        return ball(frame[:, 3], radius, radiance, hidden)
    return panel(frame, (2 * radius, 2 * radius), True, _math("divide", radiance, _cosine_to_axis(frame)), hidden)


def narrowed(frame: Vector, spread: float, radiance: Vector) -> Any:
    """As behind a grid of slats: it falls with the tangent to nothing at half the spread, and the power is kept."""
    if spread >= FULL_SPREAD:
        return radiance
    half = max(spread, _NARROWEST_SPREAD) / 2
    across, along, _ = _unit_axes(frame).T
    tangent = _math("divide", _math("length", _to_viewer([across, along, np.zeros(3)])), _cosine_to_axis(frame))
    share = _math("maximum", _math("subtract", math.tan(half), tangent), 0.0)
    return _math("multiply", share, radiance / (math.tan(half) - half))


def _lamp(shape: str, values: dict[str, Any], radiance: Any, hidden: dict[str, Any]) -> Node:
    both = material("add", first=material("emitter", radiance=radiance), second=material("transparent"))
    return Node("object", shape, {**values, "material": both, **hidden})


def _unit_axes(frame: Vector) -> Vector:
    axes: Vector = frame[:, :3] / np.linalg.norm(frame[:, :3], axis=0)
    return axes


def _cosine_to_axis(frame: Vector) -> Node:
    return _to_viewer([-_unit_axes(frame)[:, 2]] * 3)


def _to_viewer(rows: ArrayLike) -> Node:
    return texture("coordinates", source="to_viewer", transform=np.hstack([np.asarray(rows), np.zeros((3, 1))]))


def _math(operation: str, a: Any, b: Any = None) -> Node:
    return texture("math", operation=operation, a=a, b=b)
