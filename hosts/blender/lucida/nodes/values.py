"""Values in a shader: three numbers that are known now, or the texture that gives them. Arithmetic builds textures."""

from __future__ import annotations

import colorsys
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..graph import Node, texture

LARGEST = 1e12
LUMINANCE = (0.2126, 0.7152, 0.0722)
Numbers: TypeAlias = NDArray[Any]
Operand: TypeAlias = "Value | float | Sequence[float] | Numbers"

# The renderer's operations, for operands that are known. What is undefined becomes 0 afterwards.
FOLDS: dict[str, Callable[..., Any]] = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": np.divide,
    "multiply_add": lambda a, b, c: a * b + c,
    "mix": lambda a, b, c: a + (b - a) * c,
    "minimum": np.minimum,
    "maximum": np.maximum,
    "power": np.power,
    "less_than": np.less,
    "absolute": np.abs,
    "floor": np.floor,
    "fraction": lambda a: a - np.floor(a),
    "square_root": np.sqrt,
    "sine": np.sin,
    "cosine": np.cos,
    "atan2": np.arctan2,
    "length": np.linalg.norm,
    "dot": np.dot,
    "combine": lambda a, b, c: (a[0], b[1], c[2]),
    "logarithm": np.log,
    "exponential": lambda a: np.exp(np.minimum(a, 88)),
    "cross": np.cross,
    "normalize": lambda a: a / np.linalg.norm(a),
    "select": lambda a, b, c: np.where(c == 0, a, b),
    "to_hsv": lambda a: colorsys.rgb_to_hsv(*a),
    "from_hsv": lambda a: colorsys.hsv_to_rgb(a[0] % 1, a[1], a[2]),
    "from_srgb": lambda a: np.where(a <= 0.04045, a / 12.92, ((a + 0.055) / 1.055) ** 2.4),
}


class Value:
    """A number is in all three components. `operation` and `operands` say how it was made, if by this module."""

    __array_ufunc__ = None

    def __init__(self, source: Node | float | Sequence[float] | Numbers, operation: str = "", *operands: Any) -> None:
        self.node = source if isinstance(source, Node) else None
        self.known: Numbers | None = None
        if not isinstance(source, Node):
            numbers = np.full(3, source, np.float32)
            self.known = np.where(np.isfinite(numbers), numbers, np.float32(0))
        self.operation = operation
        self.operands = operands

    def equals(self, number: float) -> bool:
        return self.known is not None and self.known.tolist() == [number] * 3

    def color(self, lowest: float = -LARGEST, highest: float = LARGEST) -> Node | tuple[float, ...]:
        """For a parameter with this range."""
        if self.known is not None:
            return tuple(min(max(float(number), lowest), highest) for number in self.known)
        assert self.node is not None
        return self.node

    def number(self, lowest: float = -LARGEST, highest: float = LARGEST) -> Node | float:
        color = self.color(lowest, highest)
        return color if isinstance(color, Node) else color[0]

    def as_texture(self) -> Node:
        """For a parameter that takes nothing else."""
        return self.node or texture("math", a=self.color())

    def component(self, axis: int) -> Value:
        if self.known is not None:
            return Value(float(self.known[axis]))
        return Value(texture("component", value=self.node, axis="xyz"[axis]))

    def components(self) -> tuple[Value, Value, Value]:
        return self.component(0), self.component(1), self.component(2)

    def __add__(self, other: Operand) -> Value:
        other = value(other)
        return self if other.equals(0) else other if self.equals(0) else compute("add", self, other)

    def __sub__(self, other: Operand) -> Value:
        return self if value(other).equals(0) else compute("subtract", self, other)

    def __mul__(self, other: Operand) -> Value:
        other = value(other)
        if self.equals(0) or other.equals(1):
            return self
        return other if other.equals(0) or self.equals(1) else compute("multiply", self, other)

    def __truediv__(self, other: Operand) -> Value:
        """Dividing by zero gives zero."""
        return self if value(other).equals(1) else compute("divide", self, other)

    def __radd__(self, other: Operand) -> Value:
        return self + other

    def __rmul__(self, other: Operand) -> Value:
        return self * other

    def __rsub__(self, other: Operand) -> Value:
        return value(other) - self

    def __rtruediv__(self, other: Operand) -> Value:
        return value(other) / self

    def __pow__(self, exponent: Operand) -> Value:
        return self * self if value(exponent).equals(2) else compute("power", self, exponent)

    def __neg__(self) -> Value:
        return self * -1

    def __abs__(self) -> Value:
        return compute("absolute", self)


def value(operand: Operand) -> Value:
    return operand if isinstance(operand, Value) else Value(operand)


def compute(operation: str, *operands: Operand) -> Value:
    terms = [value(operand) for operand in operands]
    if all(term.known is not None for term in terms):
        with np.errstate(all="ignore"):
            return Value(FOLDS[operation](*(term.known for term in terms)))
    inputs = {name: term.color(-1e30, 1e30) for name, term in zip("abc", terms, strict=False)}
    return Value(texture("math", operation=operation, **inputs), operation, *terms)


def _function(operation: str) -> Callable[..., Value]:
    return lambda *operands: compute(operation, *operands)


minimum, maximum, less, floor, fraction, sqrt = map(
    _function, ("minimum", "maximum", "less_than", "floor", "fraction", "square_root")
)
sin, cos, atan2, exp, log = map(_function, ("sine", "cosine", "atan2", "exponential", "logarithm"))
length, dot, cross, normalize, combine = map(_function, ("length", "dot", "cross", "normalize", "combine"))
to_hsv, from_hsv = map(_function, ("to_hsv", "from_hsv"))


def mix(start: Operand, end: Operand, amount: Operand) -> Value:
    amount = value(amount)
    return value(start) if amount.equals(0) else value(end) if amount.equals(1) else compute("mix", start, end, amount)


def where(condition: Value, yes: Operand, no: Operand) -> Value:
    """`yes` where the condition is not zero."""
    if condition.known is not None and (condition.known.all() or not condition.known.any()):
        return value(yes if condition.known.all() else no)
    return compute("select", no, yes, condition)


def clamp(a: Operand, lowest: Operand = 0, highest: Operand = 1) -> Value:
    return minimum(maximum(a, lowest), highest)


def smoothstep(a: Value) -> Value:
    t = clamp(a)
    return t * t * (3 - 2 * t)


def acos(a: Value) -> Value:
    return atan2(sqrt(1 - a * a), a)


def luminance(color: Value) -> Value:
    return dot(color, LUMINANCE)


def average(vector: Value) -> Value:
    return dot(vector, 1 / 3)


def transformed(point: Value, matrix: Numbers) -> Value:
    """By a 4x4 matrix. One transform after another becomes a single one."""
    if point.known is not None:
        return Value(matrix[:3, :3] @ point.known + matrix[:3, 3])
    if point.operation == "transform":
        point, matrix = point.operands[0], matrix @ point.operands[1]
    if np.array_equal(matrix, np.eye(4)):
        return point
    rows = np.clip(np.nan_to_num(matrix[:3]), -LARGEST, LARGEST)
    return Value(texture("transform", value=point.node, transform=rows), "transform", point, matrix)


def linear_map(function: Callable[[Value], Value], point: Value) -> Value:
    """`function(point)` for an affine function, as one transform if all else that it reads is known."""
    reach = 4096  # Far from the origin, so that a large translation costs the other columns no precision.
    images = [function(Value(corner)).known for corner in reach * np.eye(4, 3)]
    if any(image is None for image in images):
        return function(point)
    matrix = np.eye(4)
    matrix[:3] = np.array(images, np.float64).T
    matrix[:3, :3] = (matrix[:3, :3] - matrix[:3, 3:]) / reach
    return transformed(point, matrix)


def table(rows: Numbers) -> Callable[[Value], Value]:
    """The function of a number that gives these colours or numbers at even steps from 0 to 1."""
    count = len(rows)
    columns = np.nan_to_num(rows).reshape(count, -1).astype(np.float32)
    picture = texture("image", pixels=columns.ravel(), size=(count, 1))

    def look_up(place: Value) -> Value:
        if place.known is not None:
            return Value(np.array([np.interp(place.known[0], np.linspace(0, 1, count), line) for line in columns.T]))
        across = compute("multiply_add", place, 1 - 1 / count, 0.5 / count)
        return Value(texture("image", same_as=picture, coordinates=across.node, wrap_u="clamp"))

    return look_up


def estimate(of: Value, given: dict[Value, Value]) -> Value:
    """What it is if the given values are replaced, and all other textures are a middle grey."""
    if of not in given:
        if of.operation in FOLDS:
            given[of] = compute(of.operation, *(estimate(operand, given) for operand in of.operands))
        else:
            given[of] = Value(0.5) if of.known is None else of
    return given[of]
