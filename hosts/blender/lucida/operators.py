"""The export to a scene file, and the buttons of the panels."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import bpy
from bpy_extras.io_utils import ExportHelper

from . import settings, unsupported
from .binding import LucidaError
from .engine import ENGINE_ID, LucidaEngine
from .export.frame import export_frame
from .export.scene import Contents, SceneExporter
from .session import library_kinds, message_of
from .yaml_writer import write_yaml

_SLOT = "Lucida's export"


class LUCIDA_OT_export(bpy.types.Operator, ExportHelper):
    """Write the current frame as a scene that "lucida render" draws"""

    bl_idname = "lucida.export"
    bl_label = "Export Lucida Scene"
    filename_ext = ".yaml"
    __annotations__ = {"filter_glob": bpy.props.StringProperty(default="*.yaml;*.yml", options={"HIDDEN"})}

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            contents = _export_as_rendered(context)
            write_yaml(contents.nodes, library_kinds(), Path(bpy.path.abspath(self.filepath)))
        except (LucidaError, MemoryError, OSError, RuntimeError) as error:
            self.report({"ERROR"}, message_of(error))
            return {"CANCELLED"}
        unsupported.note(context.scene, contents.unsupported)
        if contents.unsupported:
            self.report({"WARNING"}, "Some of the scene is not supported: see Lucida's render properties")
        return {"FINISHED"}


class LUCIDA_OT_check(bpy.types.Operator):
    """Look through what the viewport shows for things that Lucida does not draw as Cycles would"""

    bl_idname = "lucida.check"
    bl_label = "Check the Scene"

    def execute(self, context: bpy.types.Context) -> set[str]:
        unsupported.note(context.scene, SceneExporter().export(context.evaluated_depsgraph_get()).unsupported)
        return {"FINISHED"}


class LUCIDA_OT_reset(bpy.types.Operator):
    """Follow the scene's Cycles setting again, or else Lucida's default"""

    bl_idname = "lucida.reset"
    bl_label = "Reset"
    bl_options = {"INTERNAL", "UNDO"}
    __annotations__ = {"group": bpy.props.StringProperty(), "parameter": bpy.props.StringProperty()}

    def execute(self, context: bpy.types.Context) -> set[str]:
        settings.reset(getattr(context.scene.lucida, self.group), self.parameter)
        return {"FINISHED"}


def _export_as_rendered(context: bpy.types.Context) -> Contents:
    outcomes: list[Contents | Exception] = []

    def export(engine: LucidaEngine, depsgraph: bpy.types.Depsgraph) -> None:
        # Blender would print an exception and carry on.
        try:
            outcomes.append(export_frame(engine, depsgraph, movable=False, check_cancelled=lambda: None))
        except Exception as error:
            outcomes.append(error)

    with (
        _changed(context.scene.render, engine=ENGINE_ID, use_compositing=False, use_sequencer=False),
        _changed(LucidaEngine, instead_of_rendering=export),
        _in_a_slot_of_its_own(),
    ):
        bpy.ops.render.render(layer=context.view_layer.name)
    if not outcomes:
        raise LucidaError("Blender did not start the export; a render may be running")
    if isinstance(outcomes[0], Exception):
        raise outcomes[0]
    return outcomes[0]


def _in_a_slot_of_its_own() -> AbstractContextManager[None]:
    """A render empties the active slot of the Render Result. A script can add a slot, but not take it away."""
    for image in bpy.data.images:
        if image.type == "RENDER_RESULT":
            slots = image.render_slots
            if all(slot.name != _SLOT for slot in slots):
                slots.new(name=_SLOT)
            return _changed(slots, active_index=[slot.name for slot in slots].index(_SLOT))
    return nullcontext()


@contextmanager
def _changed(owner: object, **values: Any) -> Iterator[None]:
    earlier = {name: getattr(owner, name) for name, value in values.items() if getattr(owner, name) != value}
    try:
        for name in earlier:
            setattr(owner, name, values[name])
        yield
    finally:
        for name, value in earlier.items():
            setattr(owner, name, value)


def draw_export_item(menu: bpy.types.Menu, _: bpy.types.Context) -> None:
    menu.layout.operator(LUCIDA_OT_export.bl_idname, text="Lucida (.yaml)")


CLASSES = (LUCIDA_OT_export, LUCIDA_OT_check, LUCIDA_OT_reset)
