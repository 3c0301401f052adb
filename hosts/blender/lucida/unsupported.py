"""What a scene has that Lucida does not draw as Cycles would."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Unsupported:
    """A feature, such as "Subsurface scattering", and where it is. The export fills in the object and the material."""

    feature: str
    node: str = ""
    material: str = ""
    object: str = ""

    def __str__(self) -> str:
        place = " > ".join(name for name in (self.object, self.material, self.node) if name)
        return f"{place}: {self.feature}" if place else self.feature
