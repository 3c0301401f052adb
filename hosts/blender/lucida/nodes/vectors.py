"""The nodes that move coordinates and tilt normals."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from .. import versions
from ..graph import texture
from . import values as v
from .setting import OUTWARD, coordinates, in_space, sided
from .values import Value
from .walk import Use, default_of, translates


def rotated(vector: Value, axis: Value, angle: Value) -> Value:
    if angle.equals(0):
        return vector
    return v.mix(axis * v.dot(axis, vector), vector, v.cos(angle)) + v.cross(axis, vector) * v.sin(angle)


def euler_rotated(vector: Value, angles: Value, backwards: bool = False) -> Value:
    for axis in (2, 1, 0) if backwards else (0, 1, 2):
        vector = rotated(vector, Value(np.eye(3)[axis]), angles.component(axis) * (-1 if backwards else 1))
    return vector


def mapped(vector: Value, kind: str, location: Value, rotation: Value, scale: Value) -> Value:
    maps: dict[str, Callable[[Value], Value]] = {
        "POINT": lambda p: euler_rotated(p * scale, rotation) + location,
        "TEXTURE": lambda p: euler_rotated(p - location, rotation, backwards=True) / scale,
        "VECTOR": lambda p: euler_rotated(p * scale, rotation),
        "NORMAL": lambda p: euler_rotated(p / scale, rotation),
    }
    result = v.linear_map(maps[kind], vector)
    return v.normalize(result) if kind == "NORMAL" else result


def texture_vector(use: Use, otherwise: Callable[[], Value] | None = None) -> Value:
    """Where a texture node is read, after the mapping in its sidebar. By default, at the generated coordinates."""
    vector = use.linked("Vector") or (otherwise or use.setting.generated)()
    own = use.node.texture_mapping
    shuffle = np.eye(4)
    shuffle[:3, :3] = [[source == axis for axis in "XYZ"] for source in (own.mapping_x, own.mapping_y, own.mapping_z)]
    parts = (Value(tuple(part)) for part in (own.translation, own.rotation, own.scale))
    return mapped(v.transformed(vector, shuffle), own.vector_type, *parts)


@translates("Mapping")
def mapping(use: Use) -> Value:
    return mapped(use["Vector"], use.node.vector_type, use.get("Location", 0), use["Rotation"], use["Scale"])


@translates("VectorRotate")
def vector_rotate(use: Use) -> Value:
    kind, backwards = use.node.rotation_type, use.node.invert

    def turn(point: Value) -> Value:
        arm = point - use["Center"]
        if kind == "EULER_XYZ":
            return euler_rotated(arm, use["Rotation"], backwards) + use["Center"]
        axis = v.normalize(use["Axis"]) if kind == "AXIS_ANGLE" else Value(np.eye(3)["XYZ".index(kind[0])])
        return rotated(arm, axis, use["Angle"] * v.length(axis) * (-1 if backwards else 1)) + use["Center"]

    return v.linear_map(turn, use["Vector"])


@translates("VectorTransform")
def vector_transform(use: Use) -> Value:
    spaces = [use.node.convert_from.lower(), use.node.convert_to.lower()]
    if "light" in spaces:
        use.lacks("The space of a light")
        return use["Vector"]
    if use.setting.is_world:
        spaces = ["world" if space == "object" else space for space in spaces]
    quantity = use.node.vector_type.lower()
    if quantity == "normal" and not versions.NORMALS_TRANSFORM_AS_SUCH:
        quantity = "vector"
    result = in_space(use["Vector"], quantity, *spaces)
    return v.normalize(result) if use.node.vector_type == "NORMAL" else result


@translates("Normal")
def normal(use: Use) -> Value:
    direction = v.normalize(default_of(use.node.outputs[0]))
    return direction if use.output == "Normal" else v.dot(direction, v.normalize(use["Normal"]))


def normal_of(use: Use, identifier: str = "Normal") -> Value:
    return use.linked(identifier) or use.setting.normal


def partly(before: Value, after: Value, strength: Value) -> Value:
    """Between two normals that point to the front."""
    return after if strength.equals(1) else v.normalize(v.mix(before, after, v.maximum(strength, 0)))


def in_tangent_space(color: Value, uv_set: int) -> Value:
    return Value(texture("normal_map", color=color.color(0, 1), uv_set=uv_set))


@translates("NormalMap")
def normal_map(use: Use) -> Value:
    node, color, strength = use.node, use["Color"], use["Strength"]
    if getattr(node, "convention", "") == "DIRECTX":
        color = v.compute("multiply_add", color, (1, -1, 1), (0, 1, 0))
    if node.space == "TANGENT":
        uv_set = use.setting.uv_set(node.uv_map)
        if uv_set is None:
            return use.setting.normal
        if versions.NORMAL_MAP_SCALES_SLOPES:
            flat = (0.5, 0.5, 1)
            return sided(in_tangent_space(v.mix(flat, color, v.combine(strength, strength, v.clamp(strength))), uv_set))
        tilted = in_tangent_space(color, uv_set)
    else:
        tilted = (2 * color - 1) * ((1, -1, -1) if node.space.startswith("BLENDER") else 1)
        tilted = in_space(tilted, "normal", "object", "world") if "OBJECT" in node.space else v.normalize(tilted)
    return sided(partly(sided(use.setting.normal), tilted, strength))


def bumped(normal: Value, height: Value, distance: Value, pixels: float) -> Value:
    if height.known is not None:
        return normal
    outward = sided(normal)
    reach = distance.number() if distance.known is not None else 1.0
    base = None if outward is OUTWARD else outward.as_texture()
    result = Value(texture("bump", height=height.node, distance=reach, step=1e-6, step_in_pixels=pixels, normal=base))
    if distance.known is None:
        # The slopes are those of the height alone.
        result = v.normalize(v.mix(outward, result / v.dot(result, outward), distance))
    return sided(result)


@translates("Bump")
def bump(use: Use) -> Value:
    before = normal_of(use)
    pixels = v.estimate(use.get("Filter Width", 1), {}).number(0.001)
    assert isinstance(pixels, float)
    after = bumped(before, use["Height"], use["Distance"] * (-1 if use.node.invert else 1), pixels)
    return before if after is before else sided(partly(sided(before), sided(after), use["Strength"]))


@translates("Displacement")
def displacement(use: Use) -> Value:
    height = (use["Height"] - use["Midlevel"]) * use["Scale"]
    if use.node.space == "WORLD":
        return normal_of(use) * height
    return in_space(in_space(normal_of(use), "normal", "world", "object"), "vector", "object", "world") * height


@translates("VectorDisplacement")
def vector_displacement(use: Use) -> Value:
    offset = (use["Vector"] - use["Midlevel"]) * use["Scale"]
    if use.node.space == "WORLD":
        return offset
    if use.node.space == "TANGENT":
        up = in_space(use.setting.normal, "normal", "world", "object")
        along = v.normalize(
            in_space(coordinates("tangent", uv_set=use.setting.uv_set("") or 0), "vector", "world", "object")
        )
        x, y, z = offset.components()
        offset = along * x + up * y + v.normalize(v.cross(up, along)) * z
    return in_space(offset, "vector", "object", "world")
