"""A render that starts again whenever its scene or its view changes, first coarsely. It never waits for long."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from .export.film import Rectangle
from .graph import Floats, Node
from .session import Session
from .unsupported import Unsupported

_DRAFT_PIXELS = 40_000
_LEAST_SECONDS_BETWEEN_PICTURES = 0.1
_SHARE_FOR_SHOWING = 0.05


@dataclass(frozen=True)
class Shot:
    """The camera, the film and the settings, and where in the viewport the picture belongs."""

    camera: Node
    film: Node
    settings: list[Node]
    place: Rectangle

    def draft(self) -> Shot:
        """One sample on few pixels."""
        film, (render, *others) = self.film.values, self.settings
        step = max(math.sqrt(self.place.width * self.place.height / _DRAFT_PIXELS), 1)
        size = tuple(max(round(side / step), 1) for side in film["size"])
        offset = tuple(min(int(start / step), side - 1) for start, side in zip(film["crop_offset"], size, strict=True))
        crop = tuple(
            min(max(round(length / step), 1), side - start)
            for length, start, side in zip(film["crop_size"], offset, size, strict=True)
        )
        aspect = film["pixel_aspect"] * film["size"][0] * size[1] / (film["size"][1] * size[0])
        values = {
            **film,
            "size": size,
            "crop_offset": offset,
            "crop_size": crop,
            "pixel_aspect": aspect,
            "denoise": False,
        }
        settings = [replace(render, values={**render.values, "samples": 1}), *others]
        return Shot(self.camera, replace(self.film, values=values), settings, self.place)


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Floats
    place: Rectangle


class _Task(Enum):
    NONE = auto()
    COMMIT = auto()
    RENDER = auto()


class LiveRender:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.picture: Picture | None = None
        self.status = "Reading the scene"
        self.warnings: set[Unsupported] = set()
        self._wanted: Shot | None = None
        self._running: Shot | None = None
        self._is_draft = False
        self._is_stale = False
        self._task = _Task.NONE
        self._next_picture = 0.0

    @property
    def is_busy(self) -> bool:
        return self._task is not _Task.NONE or (self._is_stale and self._wanted is not None)

    def set_scene(self, nodes: list[Node]) -> None:
        self._is_stale |= self.session.write("scene", nodes)

    def set_shot(self, shot: Shot) -> None:
        if not self._wanted or not _same_shot(shot, self._wanted):
            self._wanted, self._is_stale = shot, True

    def advance(self, seconds: float = 0) -> None:
        """Starts what is due. Waits for a draft, but no longer than `seconds`."""
        deadline = time.monotonic() + seconds
        while self.is_busy and self._step(max(deadline - time.monotonic(), 0)):
            pass

    def _step(self, seconds: float) -> bool:
        """Tells whether another step may follow at once."""
        renderer = self.session.renderer
        refining = self._task is _Task.RENDER and not self._is_draft
        # A commit or a draft is left to finish, or nothing would show while the user keeps moving.
        if self._is_stale and (self._task is _Task.NONE or refining):
            renderer.stop()
            self._commit(is_draft=True)
            return True
        task, self._task = self._task, _Task.NONE
        if not renderer.wait(0 if refining else seconds):
            self._task = task
            if refining and time.monotonic() >= self._next_picture and self.session.samples() >= 1:
                self._take_picture(f"Sample {self.session.samples():.0f}")
            return False
        if task is _Task.COMMIT:
            self.warnings |= self.session.take_warnings()
            if self._is_stale and not self._is_draft:
                return True
            renderer.start_render()
            self._task, self._next_picture = _Task.RENDER, 0
            return True
        self._take_picture("Sample 0" if self._is_draft else f"Done: {self.session.samples():.0f} samples")
        if self._is_draft:
            self._commit(is_draft=self._is_stale)
        return False

    def _commit(self, is_draft: bool) -> None:
        assert self._wanted
        shot = self._running = self._wanted.draft() if is_draft else self._wanted
        self._is_draft, self._is_stale, self._task = is_draft, False, _Task.NONE
        self.session.write("shot", [shot.camera, shot.film, *shot.settings])
        self.session.renderer.start_commit()
        self._task = _Task.COMMIT

    def _take_picture(self, status: str) -> None:
        assert self._running
        start = time.monotonic()
        width, height = self._running.film.values["crop_size"]
        self.picture = Picture(self.session.read("color", width, height, 4), self._running.place)
        self.status = status
        cost = time.monotonic() - start
        self._next_picture = start + max(cost / _SHARE_FOR_SHOWING, _LEAST_SECONDS_BETWEEN_PICTURES)


def _same_shot(first: Shot, second: Shot) -> bool:
    def contents(shot: Shot) -> list[tuple[str, str, object]]:
        nodes = [shot.camera, shot.film, *shot.settings]
        return [(node.type, name, np.ravel(value).tolist()) for node in nodes for name, value in node.values.items()]

    return first.place == second.place and contents(first) == contents(second)
