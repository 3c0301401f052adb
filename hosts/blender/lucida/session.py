"""A renderer in a process of its own, and what was sent to it."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import bpy
import numpy as np

from .binding import EngineLostError, Kind, Renderer
from .graph import Floats, Node
from .renderer_writer import RendererWriter
from .unsupported import Unsupported


class Session:
    """The worker starts while the scene is read, and ends when the session is closed or dropped."""

    def __init__(self, scene: bpy.types.Scene) -> None:
        starter = ThreadPoolExecutor(1)
        self._started = starter.submit(Renderer, isolated=True, threads=scene.render.threads)
        starter.shutdown(wait=False)
        self._writers: dict[str, RendererWriter] = {}
        self._refusals: set[str] = set()

    @functools.cached_property
    def renderer(self) -> Renderer:
        return self._started.result()

    def close(self) -> None:
        if not self._started.exception():
            self.renderer.close()

    def write(self, part: str, nodes: Iterable[Node]) -> bool:
        """Replaces one part of the scene, and tells whether that has changed anything."""
        if part not in self._writers:
            self._writers[part] = RendererWriter(self.renderer, library_kinds())
        edits = self._writers[part].write(nodes)
        self._refusals.update(edits.refusals)
        return edits.count > 0

    def take_warnings(self) -> set[Unsupported]:
        """What the library has refused, passed over or mended."""
        warnings, self._refusals = {*self._refusals, *self.renderer.take_warnings()}, set()
        return {Unsupported(warning) for warning in warnings}

    def samples(self) -> float:
        """The mean for a pixel so far."""
        return float(self.renderer.statistics["render"]["samples"])

    def read(self, name: str, width: int, height: int, channels: int) -> Floats:
        """A pass with its bottom row first, as Blender has them."""
        pixels = np.empty((height, width, channels), np.float32)
        self.renderer.read_film(name, out=pixels[::-1])
        return pixels


@functools.cache
def library_kinds() -> dict[str, Kind]:
    with Renderer(isolated=True, threads=1) as renderer:
        return renderer.kinds


def message_of(error: Exception) -> str:
    if isinstance(error, EngineLostError):
        return f"Lucida's engine has stopped ({error}). Your file is safe, and the next render starts a new one"
    return f"Lucida: {str(error) or 'out of memory'}"
