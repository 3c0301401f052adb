"""Works Blender's window.

No context may be overridden while a preview or F12 runs. Blender 3.4 reads an override without Python's lock if
another thread has that, and crashes.
"""

import gc
from typing import Any

import addon
import bpy
import stage


def window() -> bpy.types.Window:
    return bpy.context.window_manager.windows[0]


def area(kind: str) -> bpy.types.Area:
    return next(each for each in window().screen.areas if each.type == kind)


def region(kind: str) -> bpy.types.Region:
    return next(each for each in area(kind).regions if each.type == "WINDOW")


def call(function: str, *arguments: Any, **keywords: Any) -> Any:
    """Operators need a window, which a timer does not have."""
    module, name = function.split(".")
    with bpy.context.temp_override(window=window(), area=area("VIEW_3D"), region=region("VIEW_3D")):
        return getattr(__import__(module), name)(*arguments, **keywords)


def clear() -> None:
    bpy.data.batch_remove([each for each in bpy.data.objects if each.type != "CAMERA"])
    stage.aim(stage.set_all(bpy.context.scene.camera, location=(1, -5, 3)), (0, 0, 0.4))
    stage.make_comparable((64, 48), samples=8)
    stage.set_scene(render__engine="LUCIDA", cycles__preview_samples=4, view_settings__view_transform="Standard")
    set_view(show_gizmo=False, show_region_toolbar=False, show_region_header=False)


def set_view(**values: Any) -> None:
    stage.set_all(area("VIEW_3D").spaces[0], **values)


def set_data(kind: str, name: str, /, **values: Any) -> None:
    stage.set_all(getattr(bpy.data, kind)[name], **values)


def paint(material: str, color: tuple[float, float, float]) -> None:
    bpy.data.materials[material].node_tree.nodes["Shader"].inputs["Color"].default_value = (*color, 1)


def remove(name: str) -> None:
    bpy.data.objects.remove(bpy.data.objects[name])


def thicken(name: str) -> None:
    bpy.data.objects[name].modifiers.new("Thicken", "DISPLACE").strength = 0.6


def _viewport() -> Any:
    return next((each for each in gc.get_objects() if isinstance(each, addon.module("viewport").Viewport)), None)


sent: list[str] = []


def watch_what_is_sent() -> None:
    node = addon.module("binding").Node
    store = node.__setitem__
    node.__setitem__ = lambda self, name, value: (sent.append(name), store(self, name, value))[1]


def viewport_state() -> dict[str, Any]:
    """With the parameters that were sent since it was last asked."""
    viewport = _viewport()
    live = viewport and viewport.live
    state = {
        "error": viewport and viewport.error,
        "is_done": bool(live and live.picture and not live.is_busy),
        "sent": sent[:],
    }
    sent.clear()
    if state["is_done"]:
        state |= {"pixels": live.picture.pixels, "statistics": live.session.renderer.statistics}
    return state


def screenshot(path: str) -> tuple[int, int, int, int]:
    """Returns where the viewport is in it."""
    with bpy.context.temp_override(window=window()):
        bpy.ops.wm.redraw_timer(type="DRAW_WIN_SWAP", iterations=1)
        bpy.ops.screen.screenshot(filepath=path)
    view = region("VIEW_3D")
    return view.x, view.y, view.width, view.height


drawn_tabs: list[str] = []


def watch_tabs() -> None:
    bpy.types.SpaceProperties.draw_handler_add(
        lambda: drawn_tabs.append(bpy.context.space_data.context), (), "WINDOW", "POST_PIXEL"
    )


def show_tab(tab: str, active: str) -> bool:
    """Asks for a tab of the properties with an object active, and tells whether that has been drawn."""
    objects, space = window().view_layer.objects, area("PROPERTIES").spaces[0]
    if objects.active != bpy.data.objects[active]:
        # Which tabs there are is known once they have been drawn for the object.
        objects.active = bpy.data.objects[active]
        drawn_tabs.clear()
    elif drawn_tabs:
        space.context = tab
    area("PROPERTIES").tag_redraw()
    return drawn_tabs[-1:] == [tab]


events: list[str] = []


def watch_renders() -> None:
    bpy.context.preferences.view.render_display_type = "NONE"
    bpy.app.handlers.render_cancel.append(lambda *_: events.append("cancelled"))
    final = addon.module("final_render").FinalRender
    fill = final._fill
    final._fill = lambda *arguments: (events.append("picture"), fill(*arguments))[1]


def render_events() -> list[str]:
    return [*events, *([] if bpy.app.is_job_running("RENDER") else ["idle"])]


def preview(material: str) -> list[float]:
    """The mean colour of a material's icon so far."""
    made = bpy.data.materials[material].preview
    pixels = made.icon_pixels_float[:] if made else []
    return [sum(pixels[channel::4]) / max(len(pixels) / 4, 1) for channel in range(3)]
