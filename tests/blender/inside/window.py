"""Works Blender's window."""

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


def show_tab(tab: str, active: str) -> None:
    """Draws a tab of the properties, with an object active."""
    window().view_layer.objects.active = bpy.data.objects[active]
    with bpy.context.temp_override(window=window()):
        bpy.ops.wm.redraw_timer(type="DRAW_WIN_SWAP", iterations=1)
        area("PROPERTIES").spaces[0].context = tab
        bpy.ops.wm.redraw_timer(type="DRAW_WIN_SWAP", iterations=1)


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
    """Asks for a material's preview, and returns its mean colour so far."""
    source = bpy.data.materials[material]
    if not source.preview:
        with bpy.context.temp_override(window=window(), id=source):
            bpy.ops.ed.lib_id_generate_preview()
    pixels = source.preview.image_pixels_float[:]
    return [sum(pixels[channel::4]) / max(len(pixels) / 4, 1) for channel in range(3)]
