"""From a tree's output node to a material, an environment or the colour of a light."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import bpy
import numpy as np

from .. import versions
from ..graph import Node
from ..unsupported import Unsupported
from . import bsdfs, colors, converters, curves, images, inputs, patterns, principled, sky, vectors, voronoi
from . import values as v
from .pictures import Picture
from .setting import NORMAL, POSITION, Setting, Sun
from .shader import Shader, lobe
from .values import Numbers, Value
from .walk import MOST_NODES, Scope, TooLargeError, Use

# Importing them registers their translations.
NODE_MODULES = (bsdfs, colors, converters, curves, images, inputs, patterns, principled, sky, vectors, voronoi)
# Twice that of Cycles' own table.
SMOOTH_SKY_WIDTH = 1024
# The renderer's environment has +Y at its top and -Z at its centre, and Blender's has +Z and +X there.
UPRIGHT = np.array([[0.0, 0, -1, 0], [-1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]])


def shader_of(tree: bpy.types.NodeTree, setting: Setting, displacement: str = "BUMP") -> Shader:
    node = tree.get_output_node("CYCLES")
    if node is None:
        return Shader()
    try:
        output = Use(Scope(tree, setting), node)
        if offset := output.linked("Displacement"):
            if displacement != "BUMP":
                output.lacks("True displacement")
            setting.normal = vectors.bumped(NORMAL, v.dot(offset, NORMAL), Value(1), versions.BUMP_PIXELS)
            # What has been translated so far has the plain normal.
            output = Use(Scope(tree, setting), node)
        if volume := output.source("Volume"):
            return with_volume(output, volume)
        return output.shader("Surface")
    except (TooLargeError, RecursionError):
        setting.unsupported.add(Unsupported(f"More than {MOST_NODES} nodes, or a chain of hundreds"))
        return lobe("diffuse", Value(0.8))


def with_volume(output: Use, volume: Use) -> Shader:
    """An even Volume Absorption in a surface that has glass becomes the glass's attenuation."""
    surface = output.source("Surface")
    if surface and volume.node.bl_idname == "ShaderNodeVolumeAbsorption":
        absorption = v.maximum((1 - volume["Color"]) * volume["Density"], 0)
        if absorption.known is not None:
            distance = 1 / max(float(absorption.known.max()), 1e-6)
            left = v.exp(absorption * -distance).color(0, 1)
            output.setting.glass = {"attenuation_color": left, "attenuation_distance": distance}
    shader = output.shader("Surface") if surface or output.setting.is_world else lobe("transparent", Value(1))
    if not (output.setting.has_glass and "attenuation_color" in output.setting.glass):
        volume.lacks("Volumes")
    return shader


def without_factor(radiance: Value) -> tuple[Value, Value]:
    """Splits off what is known to multiply it, so that a change of strength needs no new image."""
    if radiance.operation == "multiply":
        for factor, rest in (radiance.operands, radiance.operands[::-1]):
            if factor.known is not None and (factor.known >= 0).all():
                texture, inner_factor = without_factor(rest)
                return texture, factor * inner_factor
    return radiance, Value(1)


def is_read_alike(picture: Picture) -> bool:
    """Whether the environment, which goes by the format, takes the picture's colours as Blender does."""
    values = picture.node.values
    if "pixels" in values:
        return not picture.is_srgb
    if "data" in values:
        is_float = values["data"].startswith((b"\x76\x2f\x31\x01", b"#?"))
        return bool(is_float != picture.is_srgb and (is_float or values["data"].startswith(b"\xff\xd8")))
    return bool(values["image"].lower().endswith((".jpg", ".jpeg") if picture.is_srgb else (".exr", ".hdr")))


def rotation_of(direction: Value) -> Numbers | None:
    """The matrix by which the world's direction is turned, if nothing else is done to it."""
    start, matrix = direction.operands if direction.operation == "transform" else (direction, np.eye(4))
    return matrix if start is POSITION and np.allclose(matrix @ matrix.T, np.eye(4), atol=1e-5) else None


def environment_values(radiance: Value, setting: Setting) -> dict[str, Any]:
    if radiance.known is not None:
        return {"color": radiance.color(0)}
    texture, factor = without_factor(radiance)
    if texture in setting.panoramas:
        picture, direction = setting.panoramas[texture]
        rotation = rotation_of(direction)
        if rotation is not None and is_read_alike(picture):
            return {**picture.node.values, "color": factor.color(0), "transform": (rotation.T @ UPRIGHT)[:3]}
    detail = {"resolution": SMOOTH_SKY_WIDTH} if texture in setting.smooth_skies else {}
    return {"texture": texture.node, "color": factor.color(0), "transform": UPRIGHT[:3], **detail}


def sun_light(sun: Sun, radiance: Value) -> Node:
    """As bright as the nodes after the sky make it."""
    gain = v.estimate(radiance, {sun.sky: Value(1)}) - v.estimate(radiance, {sun.sky: Value(0)})
    values = {"irradiance": (gain * sun.irradiance).color(0), "angle": min(math.degrees(sun.diameter), 90)}
    return Node(
        "light", "sun", {"direction": tuple(map(float, -sun.direction)), "visible_to_camera": True, **values}, "Sky"
    )


def world_of(tree: bpy.types.NodeTree, setting: Setting) -> tuple[Node, tuple[Node, ...]]:
    radiance = shader_of(tree, setting).emission
    values = environment_values(radiance, setting)
    if setting.reads_ray:
        backdrop = shader_of(tree, replace(setting, ray="camera", suns=[])).emission
        values["background"] = backdrop.color(0)
    return Node("environment", "environment", values), tuple(sun_light(sun, radiance) for sun in setting.suns)


def light_color_of(tree: bpy.types.NodeTree, setting: Setting) -> tuple[float, float, float]:
    emission = shader_of(tree, setting).emission
    if emission.known is None:
        setting.unsupported.add(Unsupported("Textures on a light"))
    color = v.maximum(v.estimate(emission, {}), 0).known
    assert color is not None
    return float(color[0]), float(color[1]), float(color[2])
