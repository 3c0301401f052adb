"""Motion blur: where everything is when the shutter opens and when it closes."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

import bpy
import numpy as np

from .. import versions
from ..graph import Floats
from .instances import Copies, gather
from .meshes import Shape, mesh_of, read_positions
from .objects import Body, Placed

SetFrame = Callable[[int, float], None]


@dataclass(frozen=True)
class _Moving:
    positions: Floats | None


@dataclass(frozen=True)
class Moment:
    objects: dict[Hashable, Copies[_Moving]]
    camera: Floats


class Shutter:
    """Evaluates the scene at both ends of the shutter's time, and then at the frame again."""

    def __init__(self, depsgraph: bpy.types.Depsgraph, camera: bpy.types.Object, set_frame: SetFrame) -> None:
        scene = depsgraph.scene_eval
        frame, subframe, length = scene.frame_current, scene.frame_subframe, scene.render.motion_blur_shutter
        opening = frame + subframe - length * {"START": 0, "CENTER": 0.5, "END": 1}[versions.shutter_position(scene)]
        self._is_centered = versions.shutter_position(scene) == "CENTER"
        self._deformed: dict[Shape, Shape] = {}
        moments = []
        try:
            for time in (opening, opening + length):
                set_frame(math.floor(time), time % 1)
                moments.append(_moment(depsgraph, camera))
        finally:
            set_frame(frame, subframe)
        self.opening, self.closing = moments

    def blurred(self, key: Hashable, copies: Copies[Body]) -> Placed:
        opening, closing = self.opening.objects.get(key), self.closing.objects.get(key)
        starts, ends = _matched(copies, opening), _matched(copies, closing)
        # Nothing can pass through being flat.
        sides = np.sign(np.linalg.det(starts[:, :, :3])) * np.sign(np.linalg.det(ends[:, :, :3]))
        still = ~(sides > 0)
        starts[still] = ends[still] = copies.transforms[still]

        body = copies.what
        if opening and closing:
            if body.shape not in self._deformed:
                self._deformed[body.shape] = self._deform(body.shape, opening.what.positions, closing.what.positions)
            body = replace(body, shape=self._deformed[body.shape])
        return Placed(key, body, starts, None if np.array_equal(starts, ends) else ends)

    def _deform(self, shape: Shape, first: Floats | None, last: Floats | None) -> Shape:
        now = shape.values.get("positions")
        if now is None or first is None or last is None or not now.shape == first.shape == last.shape:
            return shape
        if np.array_equal(first, now) and np.array_equal(last, now):
            return shape
        later = np.stack([now, last]) if self._is_centered else last
        return replace(shape, values={**shape.values, "positions": first, "motion_positions": later})


def is_blurred(depsgraph: bpy.types.Depsgraph) -> bool:
    render = depsgraph.scene_eval.render
    return bool(render.use_motion_blur and render.motion_blur_shutter > 0 and depsgraph.view_layer_eval.use_motion_blur)


def _moment(depsgraph: bpy.types.Depsgraph, camera: bpy.types.Object) -> Moment:
    positions: dict[int, Floats] = {}

    def describe(instance: bpy.types.DepsgraphObjectInstance) -> _Moving | None:
        source = instance.object
        owners = (source, instance.parent or source)
        if not all(versions.cycles_setting(owner, "use_motion_blur", True) for owner in owners):
            return None
        may_deform = source.type == "MESH" and (source.modifiers or source.data.shape_keys or instance.is_instance)
        if not may_deform or not all(versions.cycles_setting(owner, "use_deform_motion", True) for owner in owners):
            return _Moving(None)
        if source.data.as_pointer() not in positions:
            with mesh_of(source) as mesh:
                positions[source.data.as_pointer()] = read_positions(mesh)
        return _Moving(positions[source.data.as_pointer()])

    return Moment(gather(depsgraph, describe, with_ids=True), np.array(camera.evaluated_get(depsgraph).matrix_world))


def _matched(copies: Copies[Body], other: Copies[_Moving] | None) -> Floats:
    """The transforms at another time. A particle that is not alive then stays where it is."""
    result = copies.transforms.copy()
    if not other or other.ids is None or copies.ids is None:
        return result
    if np.array_equal(copies.ids, other.ids):
        return other.transforms.copy()
    places = {row.tobytes(): place for place, row in enumerate(other.ids)}
    found = np.array([places.get(row.tobytes(), -1) for row in copies.ids])
    result[found >= 0] = other.transforms[found[found >= 0]]
    return result
