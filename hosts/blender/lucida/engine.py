"""What Blender calls."""

from __future__ import annotations

from collections.abc import Callable

import bpy

from .binding import CancelledError, LucidaError
from .export.film import passes_of
from .final_render import FinalRender
from .session import Session, message_of
from .viewport import Viewport

ENGINE_ID = "LUCIDA"


class LucidaEngine(bpy.types.RenderEngine):
    """Blender makes one for each render, preview and viewport. Each has a worker, which ends when it is dropped."""

    bl_idname = ENGINE_ID
    bl_label = "Lucida"
    bl_use_preview = True
    bl_use_postprocess = True
    bl_use_eevee_viewport = True
    bl_use_shading_nodes_custom = False

    # Only a render is shown the scene as it is rendered, so the export to a file takes the place of one.
    instead_of_rendering: Callable[[LucidaEngine, bpy.types.Depsgraph], None] | None = None

    session: Session | None = None
    viewport: Viewport | None = None

    def render(self, depsgraph: bpy.types.Depsgraph) -> None:
        if LucidaEngine.instead_of_rendering and not self.is_preview:
            LucidaEngine.instead_of_rendering(self, depsgraph)
            return
        session, self.session = self.session, None
        try:
            session = session or Session(depsgraph.scene)
            FinalRender(self, session).run(depsgraph)
            if depsgraph.scene.render.use_persistent_data:
                self.session = session
        except CancelledError:
            pass
        except (LucidaError, MemoryError) as error:
            self.error_set(message_of(error))
            self.report({"ERROR"}, message_of(error))
        finally:
            if session and not self.session:
                session.close()

    def update_render_passes(self, scene: bpy.types.Scene, layer: bpy.types.ViewLayer) -> None:
        self.register_pass(scene, layer, "Combined", 4, "RGBA", "COLOR")
        for each in passes_of(layer):
            self.register_pass(scene, layer, each.label, len(each.channels), each.channels, each.socket_type)

    def view_update(self, context: bpy.types.Context, depsgraph: bpy.types.Depsgraph) -> None:
        self.viewport = self.viewport or Viewport(self)
        self.viewport.update(context, depsgraph)
        self.tag_redraw()

    def view_draw(self, context: bpy.types.Context, depsgraph: bpy.types.Depsgraph) -> None:
        if self.viewport:
            self.viewport.draw(self, context, depsgraph)
