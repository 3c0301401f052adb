"""The nodes that compute with numbers and vectors."""

from __future__ import annotations

import math
from collections.abc import Callable

from . import values as v
from .values import Value
from .walk import Use, default_of, translates


def ceil(a: Value) -> Value:
    return -v.floor(-a)


def truncated(a: Value) -> Value:
    return v.where(v.less(a, 0), ceil(a), v.floor(a))


def wrap(a: Value, highest: Value, lowest: Value) -> Value:
    span = highest - lowest
    return v.where(span, a - span * v.floor((a - lowest) / span), lowest)


def smooth_minimum(a: Value, b: Value, distance: Value) -> Value:
    nearness = v.maximum(distance - abs(a - b), 0) / distance
    return v.minimum(a, b) - nearness * nearness * nearness * distance / 6


def refract(incident: Value, normal: Value, ratio: Value) -> Value:
    cosine = v.dot(normal, incident)
    squared = 1 - ratio**2 * (1 - cosine**2)
    return v.where(v.less(squared, 0), 0, ratio * incident - (ratio * cosine + v.sqrt(squared)) * normal)


def reflect(incident: Value, normal: Value) -> Value:
    return incident - 2 * v.dot(incident, normal) * normal


# Each is given a node, so that it reads only the inputs that it needs.
OPERATIONS: dict[str, Callable[[Use], Value]] = {
    "ADD": lambda n: n[0] + n[1],
    "SUBTRACT": lambda n: n[0] - n[1],
    "MULTIPLY": lambda n: n[0] * n[1],
    "DIVIDE": lambda n: n[0] / n[1],
    "MULTIPLY_ADD": lambda n: v.compute("multiply_add", n[0], n[1], n[2]),
    "POWER": lambda n: n[0] ** n[1],
    "LOGARITHM": lambda n: v.log(n[0]) / v.log(n[1]),
    "SQRT": lambda n: v.sqrt(n[0]),
    "INVERSE_SQRT": lambda n: 1 / v.sqrt(n[0]),
    "ABSOLUTE": lambda n: abs(n[0]),
    "EXPONENT": lambda n: v.exp(n[0]),
    "MINIMUM": lambda n: v.minimum(n[0], n[1]),
    "MAXIMUM": lambda n: v.maximum(n[0], n[1]),
    "LESS_THAN": lambda n: v.less(n[0], n[1]),
    "GREATER_THAN": lambda n: v.less(n[1], n[0]),
    "SIGN": lambda n: v.less(0, n[0]) - v.less(n[0], 0),
    "COMPARE": lambda n: 1 - v.less(v.maximum(n[2], 2**-23), abs(n[0] - n[1])),
    "SMOOTH_MIN": lambda n: smooth_minimum(n[0], n[1], n[2]),
    "SMOOTH_MAX": lambda n: -smooth_minimum(-n[0], -n[1], n[2]),
    "ROUND": lambda n: v.floor(n[0] + 0.5),
    "FLOOR": lambda n: v.floor(n[0]),
    "CEIL": lambda n: ceil(n[0]),
    "TRUNC": lambda n: truncated(n[0]),
    "FRACT": lambda n: v.fraction(n[0]),
    "FRACTION": lambda n: v.fraction(n[0]),
    "MODULO": lambda n: v.where(n[1], n[0] - truncated(n[0] / n[1]) * n[1], 0),
    "FLOORED_MODULO": lambda n: wrap(n[0], n[1], Value(0)),
    "WRAP": lambda n: wrap(n[0], n[1], n[2]),
    "SNAP": lambda n: v.floor(n[0] / n[1]) * n[1],
    "PINGPONG": lambda n: abs(v.fraction((n[0] - n[1]) / (2 * n[1])) * 2 * n[1] - n[1]),
    "SINE": lambda n: v.sin(n[0]),
    "COSINE": lambda n: v.cos(n[0]),
    "TANGENT": lambda n: v.sin(n[0]) / v.cos(n[0]),
    "ARCSINE": lambda n: math.pi / 2 - v.acos(n[0]),
    "ARCCOSINE": lambda n: v.acos(n[0]),
    "ARCTANGENT": lambda n: v.atan2(n[0], 1),
    "ARCTAN2": lambda n: v.atan2(n[0], n[1]),
    "SINH": lambda n: (v.exp(n[0]) - v.exp(-n[0])) / 2,
    "COSH": lambda n: (v.exp(n[0]) + v.exp(-n[0])) / 2,
    "TANH": lambda n: 1 - 2 / (v.exp(2 * n[0]) + 1),
    "RADIANS": lambda n: n[0] * math.radians(1),
    "DEGREES": lambda n: n[0] * math.degrees(1),
    "CROSS_PRODUCT": lambda n: v.cross(n[0], n[1]),
    "PROJECT": lambda n: v.dot(n[0], n[1]) / v.dot(n[1], n[1]) * n[1],
    "REFLECT": lambda n: reflect(n[0], v.normalize(n[1])),
    "REFRACT": lambda n: refract(n[0], v.normalize(n[1]), n["Scale"]),
    "FACEFORWARD": lambda n: v.where(v.less(v.dot(n[2], n[1]), 0), n[0], -n[0]),
    "DOT_PRODUCT": lambda n: v.dot(n[0], n[1]),
    "DISTANCE": lambda n: v.length(n[0] - n[1]),
    "LENGTH": lambda n: v.length(n[0]),
    "SCALE": lambda n: n[0] * n["Scale"],
    "NORMALIZE": lambda n: v.normalize(n[0]),
}


@translates("Math", "VectorMath")
def arithmetic(use: Use) -> Value:
    if use.node.operation not in OPERATIONS:
        use.lacks(f"The operation {use.node.operation}")
        return use[0]
    result = OPERATIONS[use.node.operation](use)
    return v.clamp(result) if getattr(use.node, "use_clamp", False) else result


def between(a: Value, one_end: Value, other_end: Value) -> Value:
    return v.clamp(a, v.minimum(one_end, other_end), v.maximum(one_end, other_end))


@translates("Clamp")
def clamp(use: Use) -> Value:
    limit = between if use.node.clamp_type == "RANGE" else v.clamp
    return limit(use["Value"], use["Min"], use["Max"])


@translates("MapRange")
def map_range(use: Use) -> Value:
    is_vector = use.node.data_type == "FLOAT_VECTOR"

    def get(name: str) -> Value:
        return use[f"{name.replace(' ', '_')}_FLOAT3" if is_vector else name]

    span = get("From Max") - get("From Min")
    share = (use["Vector" if is_vector else "Value"] - get("From Min")) / span
    kind = use.node.interpolation_type
    if kind == "STEPPED":
        share = v.floor(share * (get("Steps") + 1)) / v.maximum(get("Steps"), 0)
    elif kind == "SMOOTHSTEP":
        share = v.smoothstep(share)
    elif kind == "SMOOTHERSTEP":
        t = v.clamp(share)
        share = t * t * t * (t * (6 * t - 15) + 10)
    result = v.mix(get("To Min"), get("To Max"), share)
    if not is_vector:
        result = v.where(span, result, 0)
    return between(result, get("To Min"), get("To Max")) if use.node.clamp else result


@translates("CombineXYZ", "CombineRGB")
def combine(use: Use) -> Value:
    return v.combine(use[0], use[1], use[2])


def wanted_component(use: Use, of: Value) -> Value:
    return of.component(list(use.node.outputs).index(use.socket))


@translates("SeparateXYZ", "SeparateRGB")
def separate(use: Use) -> Value:
    return wanted_component(use, use[0])


@translates("Value", "RGB")
def constant(use: Use) -> Value:
    result = default_of(use.socket)
    assert isinstance(result, Value)
    return result
