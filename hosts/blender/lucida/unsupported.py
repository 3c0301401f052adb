"""What a scene has that Lucida does not draw as Cycles would."""

from collections.abc import Iterable
from dataclasses import dataclass

import bpy


@dataclass(frozen=True, order=True)
class Unsupported:
    """A feature, such as "Subsurface scattering", and where it is. The export fills in the object and the material."""

    feature: str
    node: str = ""
    material: str = ""
    object: str = ""

    @property
    def place(self) -> str:
        return " > ".join(name for name in (self.object, self.material, self.node) if name)

    def __str__(self) -> str:
        return f"{self.place}: {self.feature}" if self.place else self.feature


# What the last export of each scene found, for the interface. It is not saved with the file.
latest: dict[str, list[Unsupported]] = {}


def note(scene: bpy.types.Scene, found: Iterable[Unsupported]) -> list[Unsupported]:
    latest[scene.name_full] = sorted(found, key=lambda entry: (entry.place, entry.feature))
    return latest[scene.name_full]
