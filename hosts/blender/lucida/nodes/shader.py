"""What a shader socket carries."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from .. import versions
from ..graph import Node, material
from .values import Value, clamp, mix

BLACK = material("diffuse", color=0.0)


@dataclass(frozen=True)
class Shader:
    """How a surface scatters, with a bound on the number of its lobes, and the radiance that it gives."""

    scattering: Node | None = None
    lobes: int = 0
    emission: Value = field(default_factory=lambda: Value(0))

    def __add__(self, other: Shader) -> Shader:
        both = self.scattering or other.scattering
        if self.scattering and other.scattering:
            both = material("add", first=self.scattering, second=other.scattering)
        return Shader(both, self.lobes + other.lobes, self.emission + other.emission)

    def material(self) -> Node:
        whole = self.scattering or BLACK
        if not self.emission.equals(0):
            emitter = material("emitter", radiance=self.emission.color(0), two_sided=True)
            whole = material("add", first=whole, second=emitter) if self.scattering else emitter
        return material(whole.type, **whole.values, normal_rule=versions.NORMAL_RULE)


def lobe(type_name: str, /, color: Value, **values: Any) -> Shader:
    return Shader() if color.equals(0) else Shader(material(type_name, color=color.color(0, 1), **values), 1)


def mixed(first: Shader, second: Shader, factor: Value) -> Shader:
    factor = clamp(factor)
    if factor.equals(0) or factor.equals(1):
        return second if factor.equals(1) else first
    both = None
    if first.scattering or second.scattering:
        parts = {"first": first.scattering or BLACK, "second": second.scattering or BLACK}
        both = material("mix", factor=factor.number(), **parts)
    is_dark = first.emission.equals(0) and second.emission.equals(0)
    return Shader(
        both, first.lobes + second.lobes, Value(0) if is_dark else mix(first.emission, second.emission, factor)
    )
