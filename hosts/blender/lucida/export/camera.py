"""The camera of a render, and that of a viewport."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np
from numpy.typing import ArrayLike

from .. import versions
from ..graph import Node
from ..unsupported import Unsupported


@dataclass(frozen=True)
class View:
    camera: Node
    unsupported: tuple[Unsupported, ...] = ()


def scene_view(
    camera: bpy.types.Object, depsgraph: bpy.types.Depsgraph, size: tuple[int, int], poses: list[ArrayLike]
) -> View:
    """`poses` are its matrix, or those at which the shutter opens and closes."""
    render = depsgraph.scene_eval.render
    projection = camera.calc_matrix_camera(
        depsgraph, x=size[0], y=size[1], scale_x=render.pixel_aspect_x, scale_y=render.pixel_aspect_y
    )
    return _through(camera, projection, poses)


def viewport_view(context: bpy.types.Context, camera: bpy.types.Object | None) -> View:
    """`camera` is the one that the viewport looks through, if any."""
    region, space = context.region_data, context.space_data
    if camera:
        return _through(camera, region.window_matrix, [camera.matrix_world])
    pose = np.array(region.view_matrix.inverted_safe())
    if not region.is_perspective:
        # It sees as far behind its pivot as in front.
        pose[:, 3] += pose[:, 2] * space.clip_end / 2
    kind, values = _lens(region.window_matrix)
    clipping = _clipping(space.clip_start if region.is_perspective else 0, space.clip_end)
    return View(Node("camera", kind, {**values, **_pose([pose]), **clipping}, key="camera"))


def is_panoramic(camera: bpy.types.Object | None) -> bool:
    return bool(camera and camera.type == "CAMERA" and camera.data.type == "PANO")


def _through(camera: bpy.types.Object, projection: ArrayLike, poses: list[ArrayLike]) -> View:
    unsupported: list[str] = []
    kind, values = _lens(projection)
    if is_panoramic(camera):
        kind = "panoramic"
        values, turn = _panorama(camera.data, unsupported)
        poses = [np.array(pose) @ turn for pose in poses]
    # Any object can be the camera.
    if camera.type == "CAMERA":
        values |= _clipping(camera.data.clip_start, camera.data.clip_end)
        if camera.data.type == "CUSTOM":
            unsupported.append("A custom lens")
        if camera.data.dof.use_dof and kind == "perspective":
            values |= _depth_of_field(camera, unsupported)
        elif camera.data.dof.use_dof:
            unsupported.append("Depth of field without perspective")
    node = Node("camera", kind, {**values, **_pose(poses)}, key="camera")
    return View(node, tuple(Unsupported(feature, object=camera.name) for feature in unsupported))


def _lens(projection: ArrayLike) -> tuple[str, dict[str, Any]]:
    """Blender's projection matrix has its sensor fit, its shift and a viewport's zoom in it."""
    matrix = np.array(projection)
    half_size = 1 / matrix.diagonal()[:2]
    is_parallel = matrix[3, 3] != 0
    center = (-matrix[:2, 3] if is_parallel else matrix[:2, 2]) * half_size
    shift = center / (2 * half_size.max())
    if is_parallel:
        return "orthographic", {"height": 2 * half_size[1], "shift": shift}
    return "perspective", {"fov": min(math.degrees(2 * math.atan(half_size[1])), 179.9), "shift": shift}


def _clipping(near: float, far: float) -> dict[str, Any]:
    return {"clip_near": near, "clip_far": max(far, near * 1.001)}


def _pose(poses: list[ArrayLike]) -> dict[str, Any]:
    # The graph's motion is over one frame, for all of which the shutter is open.
    values: dict[str, Any] = {"shutter_time": 1.0 if len(poses) > 1 else None}
    for prefix, pose in zip(("", "end_"), poses, strict=False):
        _, up, back, position = np.array(pose, np.float64)[:3].T
        values |= {f"{prefix}position": position, f"{prefix}look_at": position - back, f"{prefix}up": up}
    return values


def _depth_of_field(camera: bpy.types.Object, unsupported: list[str]) -> dict[str, Any]:
    dof = camera.data.dof
    distance = dof.focus_distance
    if target := dof.focus_object:
        bone = target.pose.bones.get(dof.focus_subtarget) if target.pose else None
        point = target.matrix_world @ bone.head if bone else target.matrix_world.translation
        axis = camera.matrix_world.col[2].xyz.normalized()
        distance = abs(axis.dot(point - camera.matrix_world.translation))
    if dof.aperture_ratio != 1:
        unsupported.append("An aperture's ratio")
    values = {
        "focus_distance": max(distance, 1e-5),
        "aperture_radius": camera.data.lens * 1e-3 / (2 * max(dof.aperture_fstop, 1e-5)),
    }
    if dof.aperture_blades >= 3:
        # In Cycles a side faces right, and in Lucida a corner points up.
        rotation = math.degrees(dof.aperture_rotation) + 180 / dof.aperture_blades - 90
        values |= {"aperture_blades": dof.aperture_blades, "aperture_rotation": rotation % 360}
    return values


def _panorama(camera: bpy.types.Camera, unsupported: list[str]) -> tuple[dict[str, Any], ArrayLike]:
    """The values, and the turn that puts the middle longitude ahead."""
    west, east, south, north = (
        versions.panorama_setting(camera, name, math.radians(default))
        for name, default in (
            ("longitude_min", -180),
            ("longitude_max", 180),
            ("latitude_min", -90),
            ("latitude_max", 90),
        )
    )
    if versions.panorama_setting(camera, "panorama_type", "EQUIRECTANGULAR") != "EQUIRECTANGULAR":
        unsupported.append("A panorama that is not equirectangular")
    elif abs(south + north) > 1e-3:
        unsupported.append("Latitudes that are not centred on the horizon")
    cosine, sine = math.cos((west + east) / 2), math.sin((west + east) / 2)
    values = {
        "horizontal_fov": min(max(math.degrees(east - west), 1e-3), 360),
        "vertical_fov": min(max(math.degrees(north - south), 1e-3), 180),
    }
    return values, np.array([[cosine, 0, -sine, 0], [0, 1, 0, 0], [sine, 0, cosine, 0], [0, 0, 0, 1]])
