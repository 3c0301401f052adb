"""The Voronoi Texture, whose octaves are put together here."""

from __future__ import annotations

import math
from collections.abc import Iterator

from .. import versions
from ..graph import texture
from . import values as v
from .patterns import place
from .values import Value
from .walk import Use, translates

FEATURES = {"F2": "second", "SMOOTH_F1": "smooth"}
METRICS = {"EUCLIDEAN": "euclidean", "MANHATTAN": "manhattan", "CHEBYCHEV": "chebyshev", "MINKOWSKI": "minkowski"}


def cells(use: Use, output: str, fineness: Value) -> Value:
    node = use.node
    is_line = node.voronoi_dimensions == "1D"
    values = {
        "output": "position" if is_line and output == "w" else output,
        "feature": FEATURES.get(node.feature, "nearest"),
        "metric": "euclidean" if is_line else METRICS[node.distance],
        "randomness": use["Randomness"].number(0, 1),
        "smoothness": use["Smoothness"].number(0, 1),
        "exponent": use["Exponent"].number(0),
        "hash": versions.VORONOI_HASH,
    }
    result = Value(texture("voronoi", **place(use, node.voronoi_dimensions, use["Scale"] * fineness), **values))
    return result.component(0) if is_line and output == "w" else result


def octaves(use: Use) -> Iterator[tuple[Value, Value]]:
    """The fineness and the weight of each one after the first."""
    detail = v.clamp(use.get("Detail", 0), 0, 15)
    fineness = strength = Value(1)
    for octave in range(15 if detail.known is None else math.ceil(detail.known[0])):
        fineness, strength = fineness * use["Lacunarity"], strength * v.clamp(use["Roughness"])
        yield fineness, strength * v.clamp(detail - octave)


def farthest(use: Use) -> Value:
    """How far a point can be from the site that counts."""
    node = use.node
    dimensions = Value(int(node.voronoi_dimensions[0]))
    exponent = {"EUCLIDEAN": 2.0, "MANHATTAN": 1.0, "CHEBYCHEV": 1e9}.get(node.distance) or use["Exponent"]
    diagonal = 1 if node.feature == "DISTANCE_TO_EDGE" else dimensions ** (1 / v.value(exponent))
    return (0.5 + 0.5 * v.clamp(use["Randomness"])) * diagonal * (2 if node.feature == "F2" else 1)


def distance_to_edge(use: Use) -> Value:
    distance, largest = cells(use, "edge", Value(1)), Value(1)
    for fineness, weight in octaves(use):
        distance = v.mix(distance, v.minimum(distance, cells(use, "edge", fineness) / fineness), weight)
        largest = v.mix(largest, 1 / fineness, weight)
    return distance / (largest * farthest(use)) if getattr(use.node, "normalize", False) else distance


@translates("TexVoronoi")
def voronoi(use: Use) -> Value:
    if use.node.feature == "DISTANCE_TO_EDGE":
        return distance_to_edge(use)
    output = use.output.lower()
    result, total = cells(use, output, Value(1)), Value(1)
    if output == "radius":
        return result
    if output in ("position", "w"):
        for fineness, weight in octaves(use):
            result = v.mix(result, cells(use, output, fineness) / fineness, weight)
        return result / use["Scale"]
    for fineness, weight in octaves(use):
        result, total = result + cells(use, output, fineness) * weight, total + weight
    if not getattr(use.node, "normalize", False):
        return result
    return result / (total * farthest(use) if output == "distance" else total)
