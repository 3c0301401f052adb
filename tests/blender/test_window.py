"""Blender with its window, on a virtual screen. The tests share one scene, which each leaves in working order."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from harness import BUILD, PATIENCE_SECONDS, TOLERANCE, Blender, blender_command, difference, installed

ARRAYS = {"positions", "indices", "normals", "face_materials"}


@pytest.fixture(scope="module")
def display() -> Iterator[str]:
    program = shutil.which("Xvfb") or pytest.skip("Xvfb is not installed")
    command = [program, "-displayfd", "1", "-screen", "0", "640x420x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture(scope="module")
def window(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Blender]:
    command = blender_command("program", window=True)
    screen = {
        "DISPLAY": request.getfixturevalue("display"),
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "MESA_SHADER_CACHE_DIR": str(BUILD / "tests"),
    }
    with installed(request.getfixturevalue("addon"), command, tmp_path_factory.mktemp("window"), **screen) as blender:
        blender.call("window.call", "window.clear")
        blender.call("window.call", "object_scenes.lit", "slots")
        blender.call("window.watch_what_is_sent")
        blender.call("window.watch_tabs")
        yield blender


def until(ask: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE_SECONDS / 6
    while not (answer := ask()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return answer


def settled(window: Blender) -> dict[str, Any]:
    """The viewport's state once it has sent something and finished."""
    sent: set[str] = set()

    def ask() -> dict[str, Any] | None:
        state = window.call("window.viewport_state")
        sent.update(state["sent"])
        return state | {"sent": sent} if sent and state["is_done"] else None

    return until(ask)


@pytest.fixture
def viewport(window: Blender) -> Iterator[dict[str, Any]]:
    window.call("window.set_view", shading__type="RENDERED", region_3d__view_perspective="CAMERA")
    yield settled(window)
    window.call("window.set_view", shading__type="WIREFRAME")
    until(lambda: not window.call("workflow.workers"))


def on_screen(window: Blender, folder: Path) -> np.ndarray:
    path = Path(os.environ.get("LUCIDA_TEST_PICTURES", folder), "window.png")
    x, y, width, height = window.call("window.screenshot", str(path))
    return window.call("workflow.read_image", str(path))[y : y + height, x : x + width, :3]


def test_the_screen_shows_what_cycles_would(window: Blender, viewport: dict[str, Any], tmp_path: Path) -> None:
    views = [
        {"region_3d__view_camera_zoom": 10, "region_3d__view_camera_offset": (0.1, 0)},
        {"region_3d__view_perspective": "ORTHO", "region_3d__view_distance": 6},
        {"region_3d__view_perspective": "PERSP", "use_render_border": True, "render_border_min_x": 0.4},
    ]
    ours = []
    for view in views:
        window.call("window.set_view", **view)
        settled(window)
        ours.append(on_screen(window, tmp_path))
    assert min(difference(ours[0], ours[1]), difference(ours[1], ours[2])) > 2 * TOLERANCE
    window.call("stage.set_scene", render__engine="CYCLES")
    try:
        window.call("window.set_view", use_render_border=False, region_3d__view_perspective="CAMERA")
        for view, picture in zip(views, ours, strict=True):
            window.call("window.set_view", **view)
            until(lambda picture=picture: difference(picture, on_screen(window, tmp_path)) < TOLERANCE / 2)
    finally:
        window.call("window.set_view", use_render_border=False)
        window.call("stage.set_scene", render__engine="LUCIDA")


def test_edits_send_no_mesh_but_the_one_that_changed(window: Blender, viewport: dict[str, Any]) -> None:
    assert viewport["sent"] >= {"positions", "indices"}
    edits = [
        ("window.set_data", ["objects", "Cube"], {"location": (-1, -1.5, 0.4)}, "transform"),
        ("window.paint", ["Red", (0.9, 0.8, 0.1)], {}, "color"),
        ("window.set_data", ["lights", "Sun"], {"energy": 3}, "irradiance"),
        ("stage.set_scene", [], {"lucida__render__integrator": "whitted"}, "integrator"),
        ("workflow.reset_setting", ["render", "integrator"], {}, "integrator"),
        ("window.set_data", ["objects", "Camera"], {"location": (1.5, -5, 3)}, "position"),
        ("window.thicken", ["Cube"], {}, "positions"),
        ("window.remove", ["Icosphere.002"], {}, "transform"),
    ]
    for function, arguments, values, parameter in edits:
        print(function, arguments, values)
        window.call(function, *arguments, **values)
        before, viewport = viewport, settled(window)
        assert parameter in viewport["sent"]
        assert viewport["sent"] & ARRAYS <= {parameter}
        assert not np.array_equal(viewport["pixels"], before["pixels"])

    window.call("window.set_view", shading__type="WIREFRAME")
    until(lambda: not window.call("workflow.workers"))
    window.call("window.set_view", shading__type="RENDERED")
    assert np.allclose(settled(window)["pixels"], viewport["pixels"], atol=1e-4)


def test_the_viewport_outlives_its_worker(window: Blender, viewport: dict[str, Any]) -> None:
    window.call("workflow.kill_workers")
    window.call("window.set_view", region_3d__view_perspective="PERSP")
    assert "engine has stopped" in until(lambda: window.call("window.viewport_state")["error"])
    window.call("window.set_view", region_3d__view_perspective="CAMERA")
    window.call("window.set_data", "objects", "Cube", name="Cube")
    assert np.array_equal(settled(window)["pixels"], viewport["pixels"])


def press(window: Blender, key: str) -> None:
    program = shutil.which("xdotool") or pytest.skip("xdotool is not installed")
    subprocess.run([program, "mousemove", "200", "200", "key", key], env=window.environment, check=True)


def test_f12_refines_until_escape(window: Blender) -> None:
    window.call("window.watch_renders")
    window.call("stage.set_scene", cycles__samples=2**24)
    press(window, "F12")
    until(lambda: window.call("window.render_events").count("picture") >= 2)
    press(window, "Escape")
    until(lambda: {"cancelled", "idle"} <= set(window.call("window.render_events")))
    assert window.call("rendering.last_result")["Combined"][..., :3].mean() > 0.1
    assert not window.call("workflow.workers")


def test_a_material_has_a_preview(window: Blender) -> None:
    until(lambda: window.call("window.show_tab", "MATERIAL", "Icosphere"))
    red, _, blue = until(lambda: max(mean := window.call("window.preview", "Blue")) > 0 and mean)
    assert blue > 1.3 * red


@pytest.mark.parametrize(
    ("tab", "active"),
    [
        ("RENDER", "Cube"),
        ("VIEW_LAYER", "Cube"),
        ("WORLD", "Cube"),
        ("MATERIAL", "Floor"),
        ("DATA", "Sun"),
        ("DATA", "Camera"),
    ],
)
def test_panels_are_drawn(window: Blender, tab: str, active: str) -> None:
    until(lambda: window.call("window.show_tab", tab, active))
