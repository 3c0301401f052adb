"""Installs the add-on as a user would, and finds its modules."""

import importlib
from pathlib import Path
from types import ModuleType

import bpy


def install(path: str) -> None:
    """`path` is the zip, or the folder of the sources."""
    if Path(path).is_dir():
        Path(bpy.utils.user_resource("SCRIPTS", path="addons", create=True), "lucida").symlink_to(path)
        bpy.utils.refresh_script_paths()
        bpy.ops.preferences.addon_enable(module="lucida")
    elif bpy.app.version >= (4, 2):
        bpy.ops.extensions.package_install_files(filepath=path, repo="user_default", enable_on_install=True)
    else:
        bpy.ops.preferences.addon_install(filepath=path)
        bpy.ops.preferences.addon_enable(module="lucida")
    bpy.context.scene.render.engine = "LUCIDA"
    bpy.ops.wm.save_userpref()


def name() -> str:
    return next(addon.module for addon in bpy.context.preferences.addons if addon.module.endswith("lucida"))


def module(submodule: str) -> ModuleType:
    return importlib.import_module(f"{name()}.{submodule}")


def unsupported() -> list[str]:
    """What the interface lists after the last render, as "Object > Material > Node: feature"."""
    return [str(entry) for entry in module("unsupported").latest.get(bpy.context.scene.name_full, [])]


def blender_version() -> tuple[int, ...]:
    return tuple(bpy.app.version)
