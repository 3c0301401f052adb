"""Where a node tree is used, and so what its input nodes give."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

import numpy as np

from ..graph import texture
from ..unsupported import Unsupported
from .values import Numbers, Value, combine, transformed

if TYPE_CHECKING:
    from . import MeshLayout
    from .pictures import Picture, Pictures


def coordinates(source: str, **values: Any) -> Value:
    return Value(texture("coordinates", source=source, **values))


POSITION, OWN_POSITION, OUTWARD, TO_VIEWER, SIDE = map(coordinates, ("world", "object", "normal", "to_viewer", "side"))


def sided(normal: Value) -> Value:
    """Cycles' normals face the viewer and Lucida's the front. This turns either into the other."""
    if normal.operation == "multiply" and normal.operands[1] is SIDE:
        return normal.operands[0]  # type: ignore[no-any-return]
    return normal * SIDE


NORMAL = sided(OUTWARD)


def in_space(value: Value, quantity: str, source: str, target: str) -> Value:
    """Between the spaces world, object and camera. Cycles' camera looks along +Z, and Lucida's along -Z."""
    if source == target:
        return value
    mirror = (1, 1, -1)
    given = value * mirror if source == "camera" else value
    result = Value(texture("transform", value=given.color(), quantity=quantity, to=target, **{"from": source}))
    return result * mirror if target == "camera" else result


class Derived(Enum):
    """What the export can work out from a mesh, and puts in the place of a UV map."""

    REST_XY = auto()
    REST_Z = auto()
    POINTINESS = auto()
    ISLAND = auto()


@dataclass(frozen=True)
class Sun:
    """The disc of a sky texture, which becomes a light."""

    sky: Value
    direction: Numbers
    irradiance: Numbers
    diameter: float


@dataclass
class Setting:
    """That of one translation. It also gathers what the nodes ask for and what they leave to be done."""

    pictures: Pictures
    layout: MeshLayout | None = None
    """None while the needs are gathered, and for worlds and lights."""
    is_world: bool = False
    ray: str | None = None
    """The kind of ray, if it is known beforehand."""
    material_index: int = 0
    normal: Value = NORMAL
    glass: dict[str, Any] = field(default_factory=lambda: {"medium": False})
    """The parameters of what fills any glass."""
    has_glass: bool = False

    unsupported: set[Unsupported] = field(default_factory=set)
    uv_maps: set[str | Derived] = field(default_factory=set)
    color_attributes: set[str] = field(default_factory=set)
    object_values: set[str] = field(default_factory=set)
    reads_generated: bool = False
    reads_ray: bool = False
    suns: list[Sun] = field(default_factory=list)
    panoramas: dict[Value, tuple[Picture, Value]] = field(default_factory=dict)
    """For the colour of each plain Environment Texture, its picture and the direction in which that is read."""
    smooth_skies: set[Value] = field(default_factory=set)
    """The colours of the skies that have no edge at the horizon."""

    def uv_set(self, name: str | Derived) -> int | None:
        self.uv_maps.add(name)
        if self.layout is None:
            return None if self.is_world else 0
        return self.layout.uv_maps.index(name) if name in self.layout.uv_maps else None

    def uv(self, name: str | Derived = "") -> Value:
        index = self.uv_set(name)
        return Value(0) if index is None else coordinates("uv", uv_set=index)

    def has_colors(self, name: str) -> bool:
        self.color_attributes.add(name)
        return not self.is_world if self.layout is None else self.layout.color_attribute == name

    def filling(self) -> dict[str, Any]:
        self.has_glass = True
        return self.glass

    def generated(self) -> Value:
        self.reads_generated = True
        across, up = self.uv(Derived.REST_XY), self.uv(Derived.REST_Z)
        if self.layout is None:
            return POSITION
        matrix = np.diag([*self.layout.generated_scale, 1.0])
        matrix[:3, 3] = self.layout.generated_offset
        return transformed(OWN_POSITION if up.node is None else combine(across, across, up.component(0)), matrix)
