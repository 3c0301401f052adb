"""Lucida's panels, and those of Blender and Cycles that apply to it too."""

from __future__ import annotations

import itertools
from collections.abc import Iterable

import bpy

from . import settings, unsupported
from .engine import ENGINE_ID
from .export.film import pass_switches

_SAMPLING = ("samples", "noise", "seconds", "seed")
_MOST_LINES = 60
# Of Cycles' panels for the render, the view layer and the viewport, only these apply.
_CYCLES_SETTINGS = ("CYCLES_RENDER_PT_", "CYCLES_VIEW3D_PT_")
_SHARED_SETTINGS = ("CYCLES_RENDER_PT_motion_blur", "CYCLES_RENDER_PT_override", "CYCLES_RENDER_PT_simplify")


class _Panel(bpy.types.Panel):
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "render"

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.engine == ENGINE_ID)

    def column(self, heading: str = "") -> bpy.types.UILayout:
        self.layout.use_property_split = True
        self.layout.use_property_decorate = False
        return self.layout.column(heading=heading)

    def draw_settings(self, scene: bpy.types.Scene, group_name: str, names: Iterable[str] | None = None) -> None:
        group, column = getattr(scene.lucida, group_name), self.column()
        for name in group.parameters if names is None else names:
            row = column.row(align=True)
            row.active = settings.has_value(group, name)
            row.prop(group, name)
            if settings.is_own(group, name):
                button = row.operator("lucida.reset", text="", icon="LOOP_BACK", emboss=False)
                button.group, button.parameter = group_name, name
            else:
                row.label(icon="BLANK1")


class LUCIDA_PT_integrator(_Panel):
    bl_label = "Integrator"

    def draw(self, context: bpy.types.Context) -> None:
        self.draw_settings(context.scene, "render", ["integrator"])
        if settings.integrator_group(context.scene):
            self.draw_settings(context.scene, f"integrator_{context.scene.lucida.render.integrator}")


class LUCIDA_PT_sampling(_Panel):
    bl_label = "Sampling"

    def draw(self, context: bpy.types.Context) -> None:
        self.draw_settings(context.scene, "render", _SAMPLING)
        self.draw_settings(context.scene, "film", ["denoise"])


class LUCIDA_PT_viewport(_Panel):
    bl_label = "Viewport"
    bl_parent_id = "LUCIDA_PT_sampling"

    def draw(self, context: bpy.types.Context) -> None:
        self.draw_settings(context.scene, "viewport")


class LUCIDA_PT_light_paths(_Panel):
    bl_label = "Light Paths"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        elsewhere = ("integrator", "accelerator", "instruction_set", *_SAMPLING)
        names = context.scene.lucida.render.parameters
        self.draw_settings(context.scene, "render", [name for name in names if name not in elsewhere])


class LUCIDA_PT_film(_Panel):
    bl_label = "Film"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        names = context.scene.lucida.film.parameters
        self.draw_settings(context.scene, "film", [name for name in names if name != "denoise"])
        self.column().prop(context.scene.render, "film_transparent")


class LUCIDA_PT_performance(_Panel):
    bl_label = "Performance"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: bpy.types.Context) -> None:
        render, column = context.scene.render, self.column()
        column.prop(render, "threads_mode")
        row = column.row()
        row.enabled = render.threads_mode == "FIXED"
        row.prop(render, "threads")
        column.prop(render, "use_persistent_data")
        self.draw_settings(context.scene, "render", ["accelerator", "instruction_set"])


class LUCIDA_PT_unsupported(_Panel):
    bl_label = "Not Supported"

    def draw(self, context: bpy.types.Context) -> None:
        found = unsupported.latest.get(context.scene.name_full)
        column = self.layout.column(align=True)
        if found == []:
            column.label(text="Nothing was found", icon="CHECKMARK")
        for place, entries in itertools.groupby((found or [])[:_MOST_LINES], key=lambda entry: entry.place):
            column.label(text=place or "Scene", icon="ERROR", translate=False)
            for entry in entries:
                column.label(text=entry.feature, icon="BLANK1", translate=False)
        if found and len(found) > _MOST_LINES:
            column.label(text=f"And {len(found) - _MOST_LINES} more")
        self.layout.operator("lucida.check")


class LUCIDA_PT_passes(_Panel):
    bl_label = "Passes"
    bl_context = "view_layer"

    def draw(self, context: bpy.types.Context) -> None:
        column = self.column("Include")
        for switch in pass_switches(context.view_layer).values():
            column.prop(*switch)


CLASSES = (
    LUCIDA_PT_integrator,
    LUCIDA_PT_sampling,
    LUCIDA_PT_viewport,
    LUCIDA_PT_light_paths,
    LUCIDA_PT_film,
    LUCIDA_PT_performance,
    LUCIDA_PT_unsupported,
    LUCIDA_PT_passes,
)


def share_panels() -> None:
    """Shows the panels that Cycles shows, or without Cycles those that Blender offers to any engine."""
    model = "CYCLES" if hasattr(bpy.types.Scene, "cycles") else "BLENDER_RENDER"
    panels = [panel for panel in _panels_with_engines() if model in panel.COMPAT_ENGINES]
    for panel in panels:
        if panel.__name__.startswith(_CYCLES_SETTINGS) and not panel.__name__.startswith(_SHARED_SETTINGS):
            # Cycles' panels have one set between them.
            panel.COMPAT_ENGINES = panel.COMPAT_ENGINES - {ENGINE_ID}
        else:
            panel.COMPAT_ENGINES.add(ENGINE_ID)


def unshare_panels() -> None:
    for panel in _panels_with_engines():
        if ENGINE_ID in panel.COMPAT_ENGINES:
            panel.COMPAT_ENGINES.remove(ENGINE_ID)


def _panels_with_engines() -> list[bpy.types.Panel]:
    return [panel for panel in bpy.types.Panel.__subclasses__() if hasattr(panel, "COMPAT_ENGINES")]
