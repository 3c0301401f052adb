"""The nodes that tell about the surface, the object and the ray."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..graph import texture
from . import values as v
from .converters import reflect
from .setting import OWN_POSITION, POSITION, SIDE, TO_VIEWER, Derived, Setting, coordinates, in_space, sided
from .values import Value
from .vectors import normal_of
from .walk import Use, translates


def one_of(use: Use, outputs: dict[str, Callable[[], Value]]) -> Value:
    """The wanted output, or zero if it is not among these."""
    if use.output in outputs:
        return outputs[use.output]()
    use.lacks(use.socket.name)
    return Value(0)


def in_object_space(setting: Setting, normal: Value) -> Value:
    return normal if setting.is_world else in_space(normal, "normal", "world", "object")


def along_surface(setting: Setting, tangent: Value) -> Value:
    normal = sided(setting.normal)
    return v.cross(normal, v.normalize(v.cross(tangent, normal)))


def radial_tangent(setting: Setting, axis: str = "Z") -> Value:
    around = v.cross({"X": (1, 0, 0), "Y": (0, -1, 0), "Z": (0, 0, 1)}[axis], setting.generated() - 0.5)
    return along_surface(setting, in_space(around, "normal", "object", "world"))


@translates("TexCoord")
def texture_coordinates(use: Use) -> Value:
    setting, other = use.setting, use.node.object
    if use.node.from_instancer and use.output in ("Generated", "UV"):
        use.lacks("From Instancer")

    def object_position() -> Value:
        if other is not None:
            return v.transformed(POSITION, np.array(other.matrix_world.inverted_safe()))
        return POSITION if setting.is_world else OWN_POSITION

    outputs: dict[str, Callable[[], Value]] = {
        "Generated": setting.generated,
        "Normal": lambda: in_object_space(setting, setting.normal),
        "UV": setting.uv,
        "Object": object_position,
        "Camera": lambda: in_space(POSITION, "point", "world", "camera"),
        "Window": lambda: coordinates("window"),
        "Reflection": lambda: TO_VIEWER if setting.is_world else -reflect(TO_VIEWER, sided(setting.normal)),
    }
    return one_of(use, outputs)


@translates("NewGeometry")
def geometry(use: Use) -> Value:
    setting = use.setting
    outputs: dict[str, Callable[[], Value]] = {
        "Position": lambda: POSITION,
        "Normal": lambda: setting.normal,
        "Tangent": lambda: radial_tangent(setting),
        "True Normal": lambda: setting.normal if setting.is_world else sided(coordinates("true_normal")),
        "Incoming": lambda: TO_VIEWER,
        "Parametric": lambda: coordinates("barycentric") * (1, 1, 0),
        "Backfacing": lambda: v.less(SIDE, 0),
        "Pointiness": lambda: setting.uv(Derived.POINTINESS).component(0),
        # Rounding undoes the errors of interpolation, so that the number can be hashed.
        "Random Per Island": lambda: v.dot(v.floor(setting.uv(Derived.ISLAND) + 0.5), (2**-16, 2**-32, 0)),
    }
    return one_of(use, outputs)


@translates("Tangent")
def tangent(use: Use) -> Value:
    if use.node.direction_type == "RADIAL":
        return radial_tangent(use.setting, use.node.axis)
    uv_set = use.setting.uv_set(use.node.uv_map)
    return Value(0) if uv_set is None else along_surface(use.setting, coordinates("tangent", uv_set=uv_set))


@translates("UVMap")
def uv_map(use: Use) -> Value:
    if use.node.from_instancer:
        use.lacks("From Instancer")
    return use.setting.uv(use.node.uv_map)


def mesh_color(use: Use) -> Value:
    return Value(texture("vertex_color", channel="alpha" if use.output == "Alpha" else "color"))


@translates("VertexColor")
def color_attribute(use: Use) -> Value:
    if use.setting.has_colors(use.node.layer_name):
        return mesh_color(use)
    use.lacks("A colour attribute that the mesh lacks, or a second one")
    return Value(0)


@translates("Attribute")
def attribute(use: Use) -> Value:
    name, is_on_mesh = use.node.attribute_name, use.node.attribute_type == "GEOMETRY"
    uv_set = use.setting.uv_set(name) if is_on_mesh and name else None
    if is_on_mesh and name and use.setting.has_colors(name):
        result = mesh_color(use)
    elif uv_set is not None:
        result = Value(1) if use.output == "Alpha" else use.setting.uv(name)
    else:
        use.lacks(f'The attribute "{name}"')
        return Value(0)
    return v.average(result) if use.output == "Fac" else result


@translates("ObjectInfo")
def object_info(use: Use) -> Value:
    if use.output == "Location":
        return in_space(Value(0), "point", "object", "world")
    if use.output == "Material Index":
        return Value(use.setting.material_index)
    name = use.output.removeprefix("Object ").lower()
    use.setting.object_values.add(name)
    return Value(texture("object_value", value=name))


@translates("CameraData")
def camera_data(use: Use) -> Value:
    seen = in_space(POSITION, "point", "world", "camera")
    if use.output == "View Vector":
        return v.normalize(seen)
    return v.length(seen) if use.output == "View Distance" else seen.component(2)


def reflectance(cosine: Value, ior: Value, side: Value = SIDE) -> Value:
    """Fresnel's equations for a surface with this index behind its front."""
    ratio = v.where(v.less(side, 0), 1 / ior, ior)
    squared = ratio**2 - 1 + cosine**2
    far = v.sqrt(squared)
    across = (far - cosine) / (far + cosine)
    along = (cosine * (far + cosine) - 1) / (cosine * (far - cosine) + 1)
    return v.where(v.less(0, squared), 0.5 * across**2 * (1 + along**2), 1)


def view_cosine(normal: Value) -> Value:
    return abs(v.dot(TO_VIEWER, sided(normal)))


@translates("Fresnel")
def fresnel(use: Use) -> Value:
    return reflectance(view_cosine(normal_of(use)), v.maximum(use["IOR"], 1e-5))


@translates("LayerWeight")
def layer_weight(use: Use) -> Value:
    cosine = view_cosine(normal_of(use))
    if use.output == "Fresnel":
        return reflectance(cosine, 1 / v.maximum(1 - use["Blend"], 1e-5))
    blend = v.clamp(use["Blend"], 0, 1 - 1e-5)
    return 1 - cosine ** v.where(v.less(blend, 0.5), 2 * blend, 0.5 / (1 - blend))


@translates("LightPath")
def light_path(use: Use) -> Value:
    setting = use.setting

    def is_kind(kind: str) -> Value:
        setting.reads_ray = True
        if setting.ray is None:
            return Value(texture("ray", kind=kind))
        if kind not in ("camera", "shadow"):
            use.lacks(f"{use.socket.name} in a world or a light")
        return Value(float(setting.ray == kind))

    outputs: dict[str, Callable[[], Value]] = {
        "Is Camera Ray": lambda: is_kind("camera"),
        "Is Shadow Ray": lambda: is_kind("shadow"),
        "Is Diffuse Ray": lambda: is_kind("diffuse"),
        "Is Glossy Ray": lambda: is_kind("glossy"),
        "Is Transmission Ray": lambda: is_kind("transmission"),
        "Is Reflection Ray": lambda: is_kind("diffuse") + is_kind("glossy"),
        "Is Volume Scatter Ray": lambda: Value(0),
    }
    return one_of(use, outputs)


@translates("LightFalloff")
def light_falloff(use: Use) -> Value:
    if use.output != "Quadratic":
        use.lacks(f"{use.output} falloff")
    use.lacks_unless_zero("Smooth", "Smooth falloff")
    return use["Strength"]


@translates("AmbientOcclusion")
def ambient_occlusion(use: Use) -> Value:
    use.lacks("Ambient occlusion")
    return use["Color"] if use.output == "Color" else Value(1)


@translates("Bevel")
def bevel(use: Use) -> Value:
    use.lacks("Bevel")
    return normal_of(use)


@translates("TexIES")
def ies(use: Use) -> Value:
    use.lacks("IES profiles")
    return use["Strength"]
