"""F12, a frame of an animation or a preview."""

from __future__ import annotations

import time

import bpy

from . import unsupported, versions
from .binding import CancelledError, Renderer
from .export.film import Pass, passes_of
from .export.frame import export_frame
from .session import Session

_POLL_SECONDS = 0.02
# Showing the picture takes time from rendering it.
_LEAST_SECONDS_BETWEEN_PICTURES = 0.25
_SHARE_FOR_SHOWING = 0.03
_MOST_REPORTS = 20


class FinalRender:
    def __init__(self, engine: bpy.types.RenderEngine, session: Session) -> None:
        self._engine = engine
        self._session = session

    @property
    def _renderer(self) -> Renderer:
        return self._session.renderer

    def run(self, depsgraph: bpy.types.Depsgraph) -> None:
        """Raises CancelledError if the user stops it."""
        engine, scene = self._engine, depsgraph.scene_eval
        engine.update_stats("", "Reading the scene")
        contents = export_frame(engine, depsgraph, scene.render.use_persistent_data, self._check_cancelled)
        self._session.write("frame", contents.nodes)

        engine.update_stats("", "Building the scene")
        self._renderer.start_commit()
        while not self._has_ended():
            pass
        if not engine.is_preview:
            self._report(depsgraph.scene, contents.unsupported | self._session.take_warnings())

        layer = depsgraph.view_layer_eval
        # Blender cuts the result down to the render region.
        result = engine.begin_result(0, 0, engine.resolution_x, engine.resolution_y, layer=layer.name)
        try:
            self._render(result, [] if engine.is_preview else passes_of(layer))
        finally:
            engine.end_result(result)

    def _render(self, result: bpy.types.RenderResult, passes: list[Pass]) -> None:
        engine = self._engine
        self._renderer.start_render()
        next_picture = next_status = 0.0
        try:
            while not self._has_ended():
                now = time.monotonic()
                if now >= next_status:
                    next_status = now + (5 if bpy.app.background else 0.1)
                    engine.update_progress(self._renderer.progress)
                    engine.update_stats("", f"Sample {self._session.samples():.0f}")
                if now >= next_picture and not bpy.app.background and self._session.samples() > 0:
                    self._fill(result, [])
                    engine.update_result(result)
                    cost = time.monotonic() - now
                    next_picture = now + max(cost / _SHARE_FOR_SHOWING, _LEAST_SECONDS_BETWEEN_PICTURES)
        except CancelledError:
            self._fill(result, passes)
            raise
        self._fill(result, passes)
        engine.update_progress(1)
        engine.update_stats("", f"{self._session.samples():.0f} samples")
        for warning in self._session.take_warnings():
            engine.report({"WARNING"}, f"Lucida: {warning}")

    def _fill(self, result: bpy.types.RenderResult, passes: list[Pass]) -> None:
        size = (result.resolution_x, result.resolution_y)
        targets = result.layers[0].passes
        versions.fill_pass(targets["Combined"], self._session.read("color", *size, 4))
        for each in passes:
            self._renderer.develop(denoise="never")
            pixels = self._session.read(each.name, *size, len(each.channels))
            self._renderer.develop()
            versions.fill_pass(targets[each.label], each.in_blenders_terms(pixels))

    def _has_ended(self) -> bool:
        if self._engine.test_break():
            self._renderer.cancel()
        return self._renderer.wait(_POLL_SECONDS)

    def _check_cancelled(self) -> None:
        if self._engine.test_break():
            raise CancelledError

    def _report(self, scene: bpy.types.Scene, found: set[unsupported.Unsupported]) -> None:
        for entry in unsupported.note(scene, found)[:_MOST_REPORTS]:
            self._engine.report({"WARNING"}, f"Lucida: {entry}")
