"""The rendered viewport."""

from __future__ import annotations

import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import bpy
import gpu
from bpy_extras.view3d_utils import location_3d_to_region_2d
from gpu_extras.presets import draw_texture_2d

from . import settings, unsupported
from .binding import LucidaError
from .export.camera import is_panoramic, viewport_view
from .export.film import Rectangle, film_node, render_nodes, render_region
from .export.scene import Contents, SceneExporter
from .graph import Node
from .live_render import LiveRender, Picture, Shot
from .session import Session, message_of

_POLL_SECONDS = 0.02
_SECONDS_FOR_A_DRAFT = 0.03
_LARGEST_FILM_SIDE = 16_384


class Viewport:
    """After a fault it shows the message, and tries again at the next change of the scene."""

    def __init__(self, engine: bpy.types.RenderEngine) -> None:
        self._engine = weakref.ref(engine)
        self._exporter = SceneExporter(movable=True)
        self._contents = Contents([], set())
        self._shown: Picture | None = None
        self._texture: gpu.types.GPUTexture | None = None
        self._is_polling = False
        self.live: LiveRender | None = None
        self.error = ""

    def update(self, context: bpy.types.Context, depsgraph: bpy.types.Depsgraph) -> None:
        with self._catching_faults():
            self.error = ""
            self._exporter.note_updates(depsgraph)
            self.live = self.live or LiveRender(Session(depsgraph.scene))
            self._contents = self._exporter.export(depsgraph, context.space_data)
            self.live.warnings.clear()
            self.live.set_scene(self._contents.nodes)

    def draw(self, engine: bpy.types.RenderEngine, context: bpy.types.Context, depsgraph: bpy.types.Depsgraph) -> None:
        if live := self.live:
            with self._catching_faults():
                camera = _camera_of(context, depsgraph)
                view = viewport_view(context, camera)
                frame, crop = _framing(context, depsgraph.scene_eval, camera)
                if crop.width and crop.height:
                    live.set_shot(_shot(depsgraph.scene_eval, view.camera, frame, crop))
                live.advance(_SECONDS_FOR_A_DRAFT)
                found = self._contents.unsupported | live.warnings | set(view.unsupported)
                unsupported.note(depsgraph.scene, found)
            if live.picture:
                self._draw_picture(engine, depsgraph.scene, live.picture)
        engine.update_stats("", self.error or (self.live.status if self.live else ""))
        if self.live and self.live.is_busy and not self._is_polling:
            self._is_polling = True
            reference = weakref.ref(self)
            bpy.app.timers.register(lambda: (viewport := reference()) and viewport._poll(), persistent=True)

    def _poll(self) -> float | None:
        """Blender is asked to redraw only when there is something new to see."""
        if self.live:
            with self._catching_faults():
                self.live.advance()
        engine = self._engine()
        if engine is not None and (self.error or (self.live and self.live.picture is not self._shown)):
            # Blender may have freed the engine behind its Python object.
            with suppress(ReferenceError):
                engine.tag_redraw()
        self._is_polling = bool(self.live and self.live.is_busy)
        return _POLL_SECONDS if self._is_polling else None

    @contextmanager
    def _catching_faults(self) -> Iterator[None]:
        try:
            yield
        except (LucidaError, MemoryError) as error:
            self.error, self.live = message_of(error), None

    def _draw_picture(self, engine: bpy.types.RenderEngine, scene: bpy.types.Scene, picture: Picture) -> None:
        if picture is not self._shown:
            height, width, _ = picture.pixels.shape
            data = gpu.types.Buffer("FLOAT", picture.pixels.size, picture.pixels.ravel())
            self._shown, self._texture = picture, gpu.types.GPUTexture((width, height), format="RGBA32F", data=data)
        place = picture.place
        gpu.state.blend_set("ALPHA_PREMULT")
        engine.bind_display_space_shader(scene)
        draw_texture_2d(self._texture, (place.x, place.y), place.width, place.height)
        engine.unbind_display_space_shader()
        gpu.state.blend_set("NONE")


def _camera_of(context: bpy.types.Context, depsgraph: bpy.types.Depsgraph) -> bpy.types.Object | None:
    space = context.space_data
    camera = space.camera if space.use_local_camera else depsgraph.scene.camera
    return camera.evaluated_get(depsgraph) if camera and context.region_data.view_perspective == "CAMERA" else None


def _framing(
    context: bpy.types.Context, scene: bpy.types.Scene, camera: bpy.types.Object | None
) -> tuple[Rectangle, Rectangle]:
    """What the film covers, and the part of it that is rendered."""
    region, space = context.region, context.space_data
    whole = Rectangle(0, 0, region.width, region.height)
    if not camera or camera.type != "CAMERA":
        if not space.use_render_border:
            return whole, whole
        border = (
            space.render_border_min_x,
            space.render_border_min_y,
            space.render_border_max_x,
            space.render_border_max_y,
        )
        return whole, whole.part(*border)

    pose = camera.matrix_world.normalized()
    corners = [
        location_3d_to_region_2d(region, context.region_data, pose @ corner)
        for corner in camera.data.view_frame(scene=scene)
    ]
    if None in corners:
        return whole, whole
    (left, *_, right), (bottom, *_, top) = (sorted(round(corner[axis]) for corner in corners) for axis in (0, 1))
    frame = Rectangle(left, bottom, right - left, top - bottom)
    crop = render_region(scene.render, frame) & whole
    if is_panoramic(camera) and max(frame.width, frame.height) <= _LARGEST_FILM_SIDE:
        return frame, crop
    return whole, crop if scene.render.use_border else whole


def _shot(scene: bpy.types.Scene, camera: Node, frame: Rectangle, crop: Rectangle) -> Shot:
    own = settings.values(scene.lucida.viewport)
    film = film_node(scene, frame, crop, pixel_aspect=1.0, denoise=own.pop("denoise"))
    return Shot(camera, film, render_nodes(scene, **own, seconds=0.0), crop)
