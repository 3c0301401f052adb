"""The files that the cases read, in two sizes. Each is generated when a case first names it."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from string import Template

import models

from lucida import Renderer


@dataclass(frozen=True)
class Size:
    """In a case, `$objects` and the like stand for these."""

    triangles: int
    objects: int
    film: str
    samples: int
    # Of images that are read or written.
    picture: str
    # How finely a patch is cut, and coarse.ply is subdivided or regularised.
    segments: int
    levels: int
    edge_length: float


SIZES = {
    "small": Size(
        triangles=2_500,
        objects=100,
        film="[160, 90]",
        samples=4,
        picture="[320, 180]",
        segments=35,
        levels=1,
        edge_length=0.15,
    ),
    "large": Size(
        triangles=1_000_000,
        objects=100_000,
        film="[640, 360]",
        samples=4,
        picture="[1920, 1080]",
        segments=700,
        levels=4,
        edge_length=0.03,
    ),
}

# A corner of a room under a lamp and a sky. A case adds things in the material `subject`, and may replace that.
STAGE = """
camera: {position: [0, 3.2, 5], look_at: [0, 0.4, 0], fov: 36}
film: {size: $film}
render: {samples: $samples, max_bounces: 8}
environment: {color: [0.2, 0.25, 0.35]}
materials:
  subject: {type: diffuse, color: [0.7, 0.3, 0.2]}
  wall: {type: diffuse, color: 0.6}
objects:
  - {type: quad, corner: [-4, 0, 4], edge_u: [12, 0, 0], edge_v: [0, 0, -7], material: wall}
  - {type: quad, corner: [-4, 0, -3], edge_u: [12, 0, 0], edge_v: [0, 5, 0], material: wall}
  - {type: quad, corner: [-4, 0, 4], edge_u: [0, 0, -7], edge_v: [0, 5, 0], material: wall}
  - {type: quad, corner: [0, 5, 0], edge_u: [2, 0, 0], edge_v: [0, 0, 2], material: {type: emitter, radiance: 20}}
"""

# A photograph has fine detail and some noise, and so does this.
PICTURE = """
camera: {position: [0, 0, 1.5]}
film: {size: $picture, filter: box}
render: {integrator: whitted, samples: 1}
objects:
  - {type: sphere, material: {type: emitter, radiance: {type: noise, output: color, scale: 20, octaves: 4}}}
"""

MODELS: dict[str, Callable[[models.Mesh], bytes | str]] = {
    "ring.ply": models.binary_ply,
    "ring_text.ply": models.text_ply,
    "ring.obj": models.obj,
    "ring.stl": models.stl,
    "ring.glb": models.glb,
    "ring.3mf": models.three_mf,
    "ring.off": models.off,
}

IMAGE_FORMATS = ["exr", "png", "jpg", "tif", "hdr", "ppm"]


def scattered(section: str, entry: str, count: int) -> str:
    return f"{section}:\n" + models.rows(f"  - {entry}\n", models.balls(count))


def hair(count: int) -> str:
    """Curves that rise from the floor to where the balls are."""
    tips = models.balls(count)
    controls = tips[:, None, :3] * [(0.8, 0, 0.8), (0.8, 0.5, 0.8), (0.9, 1, 0.9), (1, 1, 1)]
    return (
        f"objects:\n- type: curves\n  radius: {tips[0, 3] / 20}\n  curve_sizes: {[4] * count}\n  positions:\n"
        + models.rows(f"  - {POSITION}\n", controls.reshape(-1, 3))
    )


POSITION = "[%.4f, %.4f, %.4f]"
FILES: dict[str, Callable[[Size], bytes | str]] = {
    **{name: lambda size, form=form: form(models.ring(size.triangles)) for name, form in MODELS.items()},
    "stage.yaml": lambda size: STAGE,
    "picture.yaml": lambda size: PICTURE,
    "coarse.ply": lambda size: models.binary_ply(models.ring(2_500)),
    "ring.yaml": lambda size: models.yaml(models.ring(size.triangles // 5)),
    "balls.yaml": lambda size: scattered(
        "objects", f"{{type: sphere, center: {POSITION}, radius: %.5f, material: {{type: diffuse}}}}", size.objects
    ),
    "copies.yaml": lambda size: scattered(
        "objects",
        f"{{type: mesh, file: coarse.ply, transform: [{{scale: 0.01}}, {{translate: {POSITION}}}], index: %.5f}}",
        size.objects,
    ),
    "hair.yaml": lambda size: hair(size.objects),
    "lamps.yaml": lambda size: scattered(
        "lights", f"{{type: point, position: {POSITION}, intensity: %.5f}}", size.objects // 10
    ),
}


class Inputs:
    """A folder with the files of one size."""

    def __init__(self, folder: Path, size: str) -> None:
        self.folder = folder / size
        self.folder.mkdir(parents=True, exist_ok=True)
        self._numbers = asdict(SIZES[size])
        self._size = SIZES[size]

    def fill_in(self, text: str) -> str:
        return Template(text).substitute(self._numbers)

    def scene(self, text: str) -> Path:
        """The input of this name, or else a scene file with this text."""
        return self._provide(text) if text in FILES else self._write("case.yaml", text)

    def _write(self, name: str, contents: bytes | str) -> Path:
        if isinstance(contents, str) and name.endswith(".yaml"):
            for named in set(re.findall(r"[a-z_]+\.[a-z3]{3,4}\b", contents)):
                self._provide(named)
            contents = self.fill_in(contents)
        path = self.folder / name
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def _provide(self, name: str) -> Path:
        path = self.folder / name
        if path.exists():
            return path
        if name in FILES:
            return self._write(name, FILES[name](self._size))
        with Renderer() as renderer:
            renderer.load(self._provide("picture.yaml"))
            renderer.render()
            renderer.save(path)
        return path
