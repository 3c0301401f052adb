import itertools
from typing import Any

import bpy
import stage


def blocks() -> None:
    """Glowing cubes of many colours all around, so that any change of the view shows and there is little noise."""
    stage.world((0.2, 0.2, 0.25))
    for index, (x, y) in enumerate(itertools.product((-4, -1.2, 0.4, 3), (-7, -2, 0, 2.5))):
        color = (0.2 + index % 3 * 0.4, 0.2 + index % 4 * 0.25, 0.2 + index % 5 * 0.2, 1)
        glow = stage.shader("Emission", Color=color)
        stage.primitive("cube", glow, size=1, location=(x, y, index % 3 * 0.7), rotation=(0, 0, index))


def through(on_render: dict[str, Any], **values: Any) -> None:
    blocks()
    camera = bpy.context.scene.camera.data
    if "focus_on" in values:
        camera.dof.focus_object = stage.add(None, location=values.pop("focus_on"))
    for name, value in values.items():
        stage.set_all(camera if hasattr(camera, name.split("__")[0]) else camera.cycles, **{name: value})
    stage.set_all(bpy.context.scene.render, **on_render)


def bokeh() -> None:
    stage.world((0.01, 0.01, 0.01))
    stage.primitive("uv_sphere", stage.shader("Emission", Strength=4), radius=0.25, location=(0, 0, 0.4))
    stage.set_all(bpy.context.scene.camera.data.dof, use_dof=True, focus_distance=2, aperture_fstop=0.035)
    stage.set_all(bpy.context.scene.camera.data.dof, aperture_blades=3, aperture_rotation=0.4)
    stage.make_comparable((32, 32), samples=512)


def animate(owner: Any, path: str, first: Any, last: Any) -> None:
    """From frame 1 to frame 3, at an even rate."""
    bpy.context.preferences.edit.keyframe_new_interpolation_type = "LINEAR"
    for frame, value in ((1, first), (3, last)):
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=frame)


def moving(what: str, position: str = "CENTER") -> None:
    scene = bpy.context.scene
    stage.world((0.1, 0.1, 0.1))
    cube = stage.primitive("cube", stage.shader("Emission", Color=(1, 0.6, 0.3, 1)), size=1)
    if what == "camera":
        animate(scene.camera, "location", (0, -5, 3), (3, -5, 3))
    elif what == "turning":
        cube.scale = (3, 0.3, 0.3)
        animate(cube, "rotation_euler", (0, 0, 0), (0, 0, 2))
    elif what == "shape":
        cube.shape_key_add()
        key = cube.shape_key_add()
        for point in key.data:
            point.co.x += 3 * (point.co.z > 0)
        animate(key, "value", 0, 1)
    elif what == "instances":
        cube.scale = (0.4, 0.4, 0.4)
        cube.parent = stage.set_all(stage.primitive("plane", size=2), instance_type="VERTS")
        animate(cube.parent, "scale", (0.4, 0.4, 0.4), (2, 1, 1))
    else:
        animate(cube, "location", (-2, 0, 0), (2, 0, 1))
        cube.cycles.use_motion_blur = what != "exempt"
    stage.set_all(scene.render, use_motion_blur=True, motion_blur_shutter=0.8)
    (scene.render if bpy.app.version >= (4, 2) else scene.cycles).motion_blur_position = position
    scene.frame_set(2)
