"""The procedural textures, apart from Voronoi's."""

from __future__ import annotations

import math
from typing import Any

from .. import versions
from ..graph import texture
from . import values as v
from .values import Value
from .vectors import texture_vector
from .walk import Use, translates

FRACTALS = {
    "FBM": "sum",
    "MULTIFRACTAL": "multifractal",
    "HYBRID_MULTIFRACTAL": "hybrid",
    "RIDGED_MULTIFRACTAL": "ridged",
    "HETERO_TERRAIN": "terrain",
}
# Each step of the Magic Texture sets one channel to a wave: the channel, its sign, its function and its direction.
MAGIC_STEPS = (
    (1, -1, v.cos, (1, -1, 1)),
    (0, 1, v.cos, (1, -1, -1)),
    (2, 1, v.sin, (-1, -1, -1)),
    (0, -1, v.cos, (-1, 1, -1)),
    (1, -1, v.sin, (-1, 1, 1)),
    (1, -1, v.cos, (-1, 1, 1)),
    (0, 1, v.cos, (1, 1, 1)),
    (2, 1, v.sin, (1, 1, -1)),
    (0, -1, v.cos, (-1, -1, 1)),
    (1, -1, v.sin, (1, -1, 1)),
)


def place(use: Use, dimensions: str, scale: Value, vector: Value | None = None) -> dict[str, Any]:
    """The parameters that say where a pattern is read. In one dimension, Blender reads it along W."""
    count = int(dimensions[0])
    point = use["W"] if count == 1 else vector or texture_vector(use)
    w = (use["W"] * scale).color() if count == 4 else None
    return {"coordinates": (point * scale).as_texture(), "w": w, "dimensions": count, "scale": 1.0}


def octaves(detail: Value) -> Any:
    return (v.clamp(detail, 0, 15) + 1).number()


@translates("TexNoise")
def noise(use: Use) -> Value:
    node = use.node
    kind = node.noise_type if versions.NOISE_HAS_MUSGRAVE else "FBM"
    roughness = use["Roughness"] if versions.NOISE_HAS_MUSGRAVE else v.clamp(use["Roughness"])
    values = {
        "fractal": "mean" if kind == "FBM" and getattr(node, "normalize", True) else FRACTALS[kind],
        "octaves": octaves(use["Detail"]),
        "roughness": roughness.number(0),
        "lacunarity": use.get("Lacunarity", 2).number(),
        "offset": use.get("Offset", 0).number(),
        "gain": use.get("Gain", 1).number(),
        "distortion": use["Distortion"].number(),
        "output": "color" if use.output == "Color" else "grey",
    }
    return Value(texture("noise", **place(use, node.noise_dimensions, use["Scale"]), **values))


@translates("TexMusgrave")
def musgrave(use: Use) -> Value:
    fractal = FRACTALS[use.node.musgrave_type]
    detail, lacunarity = v.clamp(use["Detail"], 0, 15), v.maximum(use["Lacunarity"], 1e-5)
    # These two always have their first octave.
    if fractal == "terrain":
        detail += v.less(detail, 1)
    elif fractal == "ridged":
        detail = v.maximum(detail, 1)
    values = {
        "octaves": detail.number(),
        "roughness": (lacunarity ** -v.maximum(use["Dimension"], 1e-5)).number(),
        "lacunarity": lacunarity.number(),
        "offset": use["Offset"].number(),
        "gain": use["Gain"].number(),
    }
    return Value(texture("noise", fractal=fractal, **place(use, use.node.musgrave_dimensions, use["Scale"]), **values))


@translates("TexWhiteNoise")
def white_noise(use: Use) -> Value:
    color = Value(texture("white_noise", **place(use, use.node.noise_dimensions, Value(1), use["Vector"])))
    return color if use.output == "Color" else color.component(0)


@translates("TexChecker")
def checker(use: Use) -> Value:
    # As in Cycles, a face on a boundary between cubes belongs to the one that is nearer to the origin.
    cell = v.floor(v.linear_map(lambda point: point * use["Scale"] * (1 - 4e-6) + 2e-6, texture_vector(use)))
    is_odd = v.fraction(v.dot(cell, 0.5))
    return v.where(is_odd, use["Color1"], use["Color2"]) if use.output == "Color" else 2 * is_odd


@translates("TexBrick")
def brick(use: Use) -> Value:
    node = use.node
    alternates = node.offset_frequency > 0 and node.squash_frequency > 0
    colors = (use["Color1"], use["Color2"], use["Mortar"]) if use.output == "Color" else map(Value, (0, 0, 1))
    values = {
        **{name: color.color() for name, color in zip(("color1", "color2", "mortar_color"), colors, strict=True)},
        "bias": use["Bias"].number(),
        "width": use["Brick Width"].number(),
        "height": use["Row Height"].number(),
        "mortar": use["Mortar Size"].number(),
        "mortar_smoothness": use["Mortar Smooth"].number(),
        "shift": node.offset if alternates else 0.0,
        "shift_period": max(node.offset_frequency, 1),
        "squash": node.squash if alternates else 1.0,
        "squash_period": max(node.squash_frequency, 1),
    }
    return Value(
        texture("bricks", coordinates=(texture_vector(use) * use["Scale"]).as_texture(), scale=(1, 1), **values)
    )


@translates("TexGradient")
def gradient(use: Use) -> Value:
    point = texture_vector(use)
    x, y, _ = point.components()
    ball = v.maximum(0.999999 - v.length(point), 0)
    shapes = {
        "LINEAR": x,
        "QUADRATIC": v.maximum(x, 0) ** 2,
        "EASING": v.smoothstep(x),
        "DIAGONAL": (x + y) / 2,
        "RADIAL": v.atan2(y, x) / math.tau + 0.5,
        "SPHERICAL": ball,
        "QUADRATIC_SPHERE": ball**2,
    }
    return v.clamp(shapes[use.node.gradient_type])


@translates("TexWave")
def wave(use: Use) -> Value:
    node, point = use.node, texture_vector(use) * use["Scale"]
    if node.wave_type == "BANDS":
        along = [10 if node.bands_direction == "DIAGONAL" else 20 * (axis == node.bands_direction) for axis in "XYZ"]
        phase = v.dot(point, along)
    else:
        phase = v.length(point * [20 * (axis != node.rings_direction) for axis in "XYZ"])
    values = {"octaves": octaves(use["Detail"]), "roughness": v.clamp(use["Detail Roughness"]).number(), "scale": 1.0}
    wobble = Value(texture("noise", coordinates=(point * use["Detail Scale"]).as_texture(), **values))
    phase += use["Phase Offset"] + use["Distortion"] * (2 * wobble - 1)
    if node.wave_profile == "SIN":
        return 0.5 - 0.5 * v.cos(phase)
    turns = v.fraction(phase / math.tau)
    return turns if node.wave_profile == "SAW" else 1 - abs(2 * turns - 1)


@translates("TexMagic")
def magic(use: Use) -> Value:
    point, distortion = texture_vector(use) * (5 * use["Scale"]), use["Distortion"]
    waves = v.combine(v.sin(v.dot(point, 1)), v.cos(v.dot(point, (-1, 1, -1))), -v.cos(v.dot(point, (-1, -1, 1))))
    if use.node.turbulence_depth > 0:
        waves *= distortion
    for channel, sign, function, direction in MAGIC_STEPS[: use.node.turbulence_depth]:
        changed = function(v.dot(waves, direction)) * (sign * distortion)
        waves = v.combine(*(changed if axis == channel else waves for axis in range(3)))
    color = 0.5 - waves / v.where(distortion, 2 * distortion, 1)
    return color if use.output == "Color" else v.average(color)


@translates("TexGabor", "TexPointDensity")
def grey(use: Use) -> Value:
    use.lacks(f"The {use.node.bl_label} node")
    return Value(0.5)
