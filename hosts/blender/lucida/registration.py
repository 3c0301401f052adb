"""Adds Lucida to Blender, and takes it away again."""

import bpy

from . import operators, panels, settings, unsupported
from .engine import LucidaEngine
from .session import library_kinds

_CLASSES = (LucidaEngine, *operators.CLASSES, *panels.CLASSES)


def register() -> None:
    settings.register(library_kinds())
    for each in _CLASSES:
        bpy.utils.register_class(each)
    panels.share_panels()
    bpy.types.TOPBAR_MT_file_export.append(operators.draw_export_item)
    bpy.app.handlers.load_pre.append(bpy.app.handlers.persistent(_forget_findings))


def unregister() -> None:
    bpy.app.handlers.load_pre.remove(_forget_findings)
    bpy.types.TOPBAR_MT_file_export.remove(operators.draw_export_item)
    panels.unshare_panels()
    for each in reversed(_CLASSES):
        bpy.utils.unregister_class(each)
    settings.unregister()


def _forget_findings(*_: object) -> None:
    unsupported.latest.clear()
