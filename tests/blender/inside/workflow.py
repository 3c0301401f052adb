"""What a user does around a render, and what can go wrong."""

import contextlib
import os
import resource
import signal
from pathlib import Path
from typing import Any
from unittest import mock

import addon
import bpy
import numpy as np
import rendering
import stage


def workers() -> list[int]:
    """The live workers that this Blender has started."""
    children = [pid for task in Path("/proc/self/task").iterdir() for pid in _read(task / "children").split()]
    return [int(pid) for pid in children if "lucida-worker" in _read(Path(f"/proc/{pid}/cmdline"))]


def _read(path: Path) -> str:
    with contextlib.suppress(OSError):
        return path.read_text()
    return ""


def kill_workers() -> None:
    for pid in workers():
        os.kill(pid, signal.SIGKILL)


def starve_workers() -> None:
    for pid in workers():
        used = int(Path(f"/proc/{pid}/statm").read_text().split()[0]) * resource.getpagesize()
        resource.prlimit(pid, resource.RLIMIT_AS, (used + (64 << 20),) * 2)


def render_with_fault(fault: str, after: str) -> str:
    """Calls `fault` after a method of the renderer, and returns the error that Blender shows."""
    renderer = addon.module("binding").Renderer
    method = getattr(renderer, after)

    def then_fault(*arguments: Any, **keywords: Any) -> Any:
        result = method(*arguments, **keywords)
        globals()[fault]()
        return result

    try:
        with mock.patch.object(renderer, after, then_fault):
            bpy.ops.render.render()
    except RuntimeError as error:
        return str(error)
    return ""


def fingerprint() -> dict[str, str]:
    """Every property of the user's data that can be written."""
    found: dict[str, str] = {}

    def walk(path: str, owner: Any, depth: int) -> None:
        for each in owner.bl_rna.properties:
            name, value = f"{path}.{each.identifier}", getattr(owner, each.identifier, None)
            if each.type not in ("POINTER", "COLLECTION"):
                if not each.is_readonly and each.identifier != "tag":
                    found[name] = repr(np.array(value).tolist() if getattr(each, "is_array", False) else value)
            elif each.identifier not in ("rna_type", "depsgraph") and depth > 0 and value is not None:
                for index, item in enumerate(value if each.type == "COLLECTION" else [value]):
                    if isinstance(item, bpy.types.ID) and not item.is_embedded_data:
                        found[f"{name}[{index}]"] = item.name_full
                    elif item is not None:
                        walk(f"{name}[{index}]", item, depth - 1)

    for kind in ("scenes", "objects", "meshes", "materials", "lights", "cameras", "worlds", "images"):
        for data in getattr(bpy.data, kind):
            if data.name != "Render Result":
                walk(f"{kind}[{data.name}]", data, 3)
    return found


def render_unsaved() -> None:
    bpy.ops.render.render()


def export(path: str) -> None:
    bpy.ops.lucida.export(filepath=path)


def export_after_a_render(path: str) -> list[np.ndarray]:
    """The Render Result before and after two exports."""
    before = rendering.render("LUCIDA")
    export(path)
    export(path)
    return [before, rendering.last_result()["Combined"]]


def store_denoising_passes() -> None:
    bpy.context.view_layer.cycles.denoising_store_passes = True


def read_image(path: str) -> np.ndarray:
    image = bpy.data.images.load(path)
    return np.array(image.pixels[:], np.float32).reshape(image.size[1], image.size[0], 4)


def save_for_the_command_line(path: str) -> None:
    stage.set_scene(render__engine="CYCLES", render__use_persistent_data=True, frame_end=3)
    rendering.use_plain_exr()
    bpy.ops.wm.save_as_mainfile(filepath=path, copy=True)


def render_frame(frame: int) -> np.ndarray:
    bpy.context.scene.frame_set(frame)
    return rendering.render("LUCIDA")


def settings(group: str) -> dict[str, Any]:
    return addon.module("settings").values(getattr(bpy.context.scene.lucida, group))


def reset_setting(group: str, parameter: str) -> None:
    bpy.ops.lucida.reset(group=group, parameter=parameter)


def save_and_open() -> None:
    path = str(Path.home() / "saved.blend")
    bpy.ops.wm.save_as_mainfile(filepath=path)
    bpy.ops.wm.open_mainfile(filepath=path)


def integrators() -> tuple[list[str], list[str]]:
    """Those in the menu, and those of the library."""
    menu = bpy.context.scene.lucida.render.bl_rna.properties["integrator"].enum_items
    return [item.identifier for item in menu], list(addon.module("session").library_kinds()["integrator"].types)


def enable(module: str, enabled: bool) -> None:
    (bpy.ops.preferences.addon_enable if enabled else bpy.ops.preferences.addon_disable)(module=module)


def panels_for_lucida() -> list[str]:
    return [
        panel.__name__ for panel in bpy.types.Panel.__subclasses__() if "LUCIDA" in getattr(panel, "COMPAT_ENGINES", ())
    ]


def render_two_layers(engine: str) -> list[np.ndarray]:
    """The second is painted over."""
    scene = bpy.context.scene
    if len(scene.view_layers) == 1:
        scene.view_layers.new("Clay").material_override = stage.matte((0.2, 0.7, 0.7))
    scene.render.engine = engine
    bpy.ops.render.render()
    return [rendering.last_result(layer.name)["Combined"] for layer in scene.view_layers]


def open_default_scene() -> None:
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    stage.set_scene(render__resolution_percentage=5, cycles__use_denoising=False)
