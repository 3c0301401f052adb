"""Motion blur: where everything is when the shutter opens and when it closes."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

import bpy
import numpy as np
from numpy.typing import NDArray

from .. import versions
from ..graph import Floats
from .instances import gather
from .meshes import Shape, may_deform, mesh_of, read_positions
from .objects import Placed

SetFrame = Callable[[int, float], None]


@dataclass(frozen=True)
class _State:
    transforms: Floats
    ids: NDArray[np.int32]
    positions: Floats | None


@dataclass(frozen=True)
class Moment:
    objects: dict[Hashable, _State]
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

    def blurred(self, placed: Placed, ids: NDArray[np.int32]) -> Placed:
        opening, closing = self.opening.objects.get(placed.key), self.closing.objects.get(placed.key)
        starts, ends = _matched(placed.transforms, ids, opening), _matched(placed.transforms, ids, closing)
        # Nothing can pass through being flat.
        sides = np.sign(np.linalg.det(starts[:, :, :3])) * np.sign(np.linalg.det(ends[:, :, :3]))
        still = ~(sides > 0)
        starts[still] = ends[still] = placed.transforms[still]

        body = placed.body
        if opening and closing:
            if body.shape not in self._deformed:
                self._deformed[body.shape] = self._deform(body.shape, opening.positions, closing.positions)
            body = replace(body, shape=self._deformed[body.shape])
        return replace(
            placed, body=body, transforms=starts, end_transforms=None if np.array_equal(starts, ends) else ends
        )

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

    def address_of_mesh(instance: bpy.types.DepsgraphObjectInstance) -> int | None:
        """0 if it keeps its shape, and None if it is not blurred at all."""
        source = instance.object
        owners = (source, instance.parent or source)
        if not all(versions.cycles_setting(owner, "use_motion_blur", True) for owner in owners):
            return None
        deforms = source.type == "MESH" and (may_deform(source) or instance.is_instance)
        if not deforms or not all(versions.cycles_setting(owner, "use_deform_motion", True) for owner in owners):
            return 0
        address = int(source.data.as_pointer())
        if address not in positions:
            with mesh_of(source) as mesh:
                positions[address] = read_positions(mesh)
        return address

    objects = {
        key: _State(copies.transforms(), copies.ids(), positions.get(address))
        for key, address, copies in gather(depsgraph, address_of_mesh)
    }
    return Moment(objects, np.array(camera.evaluated_get(depsgraph).matrix_world))


def _matched(transforms: Floats, ids: NDArray[np.int32], other: _State | None) -> Floats:
    """The transforms at another time. A particle that is not alive then stays where it is."""
    if other and np.array_equal(ids, other.ids):
        return other.transforms.copy()
    result = transforms.copy()
    if other:
        places = {row.tobytes(): place for place, row in enumerate(other.ids)}
        found = np.array([places.get(row.tobytes(), -1) for row in ids])
        result[found >= 0] = other.transforms[found[found >= 0]]
    return result
