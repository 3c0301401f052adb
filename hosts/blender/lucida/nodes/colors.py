"""The nodes that mix and adjust colours."""

from __future__ import annotations

from collections.abc import Callable

from . import values as v
from .converters import combine, wanted_component
from .values import Value
from .walk import Use, translates


def with_hsv_of(base: Value, blend: Value, shares: v.Operand) -> Value:
    """The first colour, with these shares of the hue, the saturation and the value of the second."""
    return v.from_hsv(v.mix(v.to_hsv(base), v.to_hsv(blend), shares))


def saturation_of(color: Value) -> Value:
    return v.to_hsv(color).component(1)


def dodge(a: Value, b: Value, t: Value) -> Value:
    rest = 1 - t * b
    return v.where(a, v.where(v.less(0, rest), v.minimum(a / rest, 1), 1), 0)


def burn(a: Value, b: Value, t: Value) -> Value:
    rest = v.mix(1, b, t)
    return v.where(v.less(0, rest), v.clamp(1 - (1 - a) / rest), 0)


def screen(a: Value, b: Value) -> Value:
    return 1 - (1 - a) * (1 - b)


# What these give is then mixed with the first colour by the factor.
FULL_BLENDS: dict[str, Callable[[Value, Value], Value]] = {
    "MIX": lambda a, b: b,
    "DARKEN": v.minimum,
    "MULTIPLY": lambda a, b: a * b,
    "LIGHTEN": v.maximum,
    "SCREEN": screen,
    "ADD": lambda a, b: a + b,
    "OVERLAY": lambda a, b: v.where(v.less(a, 0.5), 2 * a * b, 2 * screen(a, b) - 1),
    "SOFT_LIGHT": lambda a, b: a * ((1 - a) * b + screen(a, b)),
    "LINEAR_LIGHT": lambda a, b: a + 2 * b - 1,
    "DIFFERENCE": lambda a, b: abs(a - b),
    "SUBTRACT": lambda a, b: a - b,
    "DIVIDE": lambda a, b: v.where(b, a / b, a),
    "HUE": lambda a, b: v.where(saturation_of(b), with_hsv_of(a, b, (1, 0, 0)), a),
    "COLOR": lambda a, b: v.where(saturation_of(b), with_hsv_of(a, b, (1, 1, 0)), a),
}
PARTIAL_BLENDS: dict[str, Callable[[Value, Value, Value], Value]] = {
    "BURN": burn,
    "DODGE": dodge,
    "EXCLUSION": lambda a, b, t: v.maximum(v.mix(a, a + b - 2 * a * b, t), 0),
    "SATURATION": lambda a, b, t: v.where(saturation_of(a), with_hsv_of(a, b, t * (0, 1, 0)), a),
    "VALUE": lambda a, b, t: with_hsv_of(a, b, t * (0, 0, 1)),
}


def blend(mode: str, a: Value, b: Value, factor: Value, clamps: bool) -> Value:
    result = v.mix(a, FULL_BLENDS[mode](a, b), factor) if mode in FULL_BLENDS else PARTIAL_BLENDS[mode](a, b, factor)
    return v.clamp(result) if clamps else result


@translates("MixRGB")
def mix_rgb(use: Use) -> Value:
    return blend(use.node.blend_type, use["Color1"], use["Color2"], v.clamp(use["Fac"]), use.node.use_clamp)


@translates("Mix")
def mix(use: Use) -> Value:
    node = use.node
    kind = use.output.removeprefix("Result_")
    factor = use["Factor_Vector" if kind == "Vector" and node.factor_mode == "NON_UNIFORM" else "Factor_Float"]
    is_color = kind == "Color"
    return blend(
        node.blend_type if is_color else "MIX",
        use[f"A_{kind}"],
        use[f"B_{kind}"],
        v.clamp(factor) if node.clamp_factor else factor,
        is_color and node.clamp_result,
    )


@translates("Invert")
def invert(use: Use) -> Value:
    return v.mix(use["Color"], 1 - use["Color"], use["Fac"])


@translates("Gamma")
def gamma(use: Use) -> Value:
    color, exponent = use["Color"], use["Gamma"]
    return v.where(exponent, v.where(v.less(0, color), color**exponent, color), 1)


@translates("BrightContrast")
def brightness_and_contrast(use: Use) -> Value:
    return v.maximum(use["Color"] * (1 + use["Contrast"]) + (use["Bright"] - use["Contrast"] / 2), 0)


@translates("HueSaturation")
def hue_and_saturation(use: Use) -> Value:
    hsv = v.to_hsv(use["Color"]) * v.combine(1, use["Saturation"], use["Value"]) + (use["Hue"] - 0.5) * (1, 0, 0)
    adjusted = v.from_hsv(v.clamp(hsv, (-v.LARGEST, 0, -v.LARGEST), (v.LARGEST, 1, v.LARGEST)))
    return v.maximum(v.mix(use["Color"], adjusted, use["Fac"]), 0)


@translates("RGBToBW")
def to_grey(use: Use) -> Value:
    return v.luminance(use["Color"])


def to_hsl(color: Value) -> Value:
    hue, saturation, brightest = v.to_hsv(color).components()
    chroma = saturation * brightest
    middle = brightest - chroma / 2
    return v.combine(hue, chroma / (1 - abs(2 * middle - 1)), v.minimum(middle, 1))


def from_hsl(hsl: Value) -> Value:
    hue, saturation, lightness = hsl.components()
    pure = v.from_hsv(v.combine(v.clamp(hue), 1, 1))
    return (pure - 0.5) * (1 - abs(2 * lightness - 1)) * saturation + lightness


@translates("SeparateColor", "SeparateHSV")
def separate_color(use: Use) -> Value:
    mode = getattr(use.node, "mode", "HSV")
    return wanted_component(use, use[0] if mode == "RGB" else v.to_hsv(use[0]) if mode == "HSV" else to_hsl(use[0]))


@translates("CombineColor", "CombineHSV")
def combine_color(use: Use) -> Value:
    mode, parts = getattr(use.node, "mode", "HSV"), combine(use)
    return parts if mode == "RGB" else v.from_hsv(parts) if mode == "HSV" else from_hsl(parts)
