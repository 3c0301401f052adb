"""All of one frame of a final render, for a renderer or for a file."""

from __future__ import annotations

from collections.abc import Callable

import bpy

from .. import versions
from ..binding import InputError
from .camera import scene_view
from .film import Rectangle, film_node, passes_of, render_nodes, render_region, unsupported_passes
from .motion import Shutter, is_blurred
from .scene import Contents, SceneExporter

_PREVIEW_SAMPLES = 32
# A thorough BVH costs as much more for this many triangles as it saves on one path.
_TRIANGLES_FOR_A_PATH = 2


def export_frame(
    engine: bpy.types.RenderEngine, depsgraph: bpy.types.Depsgraph, movable: bool, check_cancelled: Callable[[], None]
) -> Contents:
    camera = engine.camera_override or depsgraph.scene_eval.camera
    if not camera:
        raise InputError("the scene has no camera")
    camera = camera.original
    shutter = Shutter(depsgraph, camera, engine.frame_set) if is_blurred(depsgraph) else None
    contents = SceneExporter(movable).export(depsgraph, shutter=shutter, check_cancelled=check_cancelled)

    scene, layer, camera = depsgraph.scene_eval, depsgraph.view_layer_eval, camera.evaluated_get(depsgraph)
    frame = Rectangle(0, 0, engine.resolution_x, engine.resolution_y)
    poses = [shutter.opening.camera, shutter.closing.camera] if shutter else [camera.matrix_world]
    view = scene_view(camera, depsgraph, (frame.width, frame.height), poses)
    film = {
        "pixel_aspect": scene.render.pixel_aspect_x / scene.render.pixel_aspect_y,
        "passes": ",".join(each.name for each in passes_of(layer) if each.name != "color") or None,
    }
    if not versions.cycles_setting(layer, "use_denoising", True):
        film["denoise"] = False
    samples = layer.samples or scene.lucida.render.samples
    if engine.is_preview:
        film["denoise"], samples = True, _PREVIEW_SAMPLES
    crop = render_region(engine.render, frame)
    is_brief = not movable and contents.triangles > _TRIANGLES_FOR_A_PATH * samples * crop.width * crop.height
    render = {"samples": samples, "quick_bvh": is_brief}
    nodes = [view.camera, film_node(scene, frame, crop, **film), *render_nodes(scene, **render), *contents.nodes]
    return Contents(nodes, contents.unsupported | set(view.unsupported) | unsupported_passes(layer))
