import os
import signal
import threading
from pathlib import Path

import numpy as np
import pytest

import lucida
from lucida import Renderer

ENDLESS = 100_000_000


def test_the_picture_is_rgba_with_the_top_row_first(renderer: Renderer) -> None:
    renderer.environment["color"] = (0.25, 0.5, 0.75)
    renderer.camera.set(position=(0, 0, 1), look_at=(0, 0, 0))
    black = renderer.create("material", "diffuse", color=0)
    lower_half = [(-9, 0, 0), (0, -9, 0), (9, 0, 0)]
    renderer.create("object", "mesh", positions=lower_half, indices=[0, 1, 2], material=black)
    pixels = renderer.render()
    assert (pixels.shape, pixels.dtype) == ((8, 12, 4), np.float32)
    assert np.allclose(pixels[0], (0.25, 0.5, 0.75, 1))
    assert np.allclose(pixels[-1], (0, 0, 0, 1))

    flipped = np.empty_like(pixels)
    renderer.read_film(out=flipped[::-1])
    assert np.array_equal(flipped, pixels[::-1])
    with pytest.raises(lucida.InputError, match="shape"):
        renderer.read_film(out=flipped[1:])


def test_swapping_the_integrator_builds_nothing(renderer: Renderer) -> None:
    renderer.create("object", "sphere")
    renderer.render(integrator="path")
    renderer.render(integrator="whitted")
    assert renderer.statistics["render"]["integrator"] == "whitted"
    assert renderer.statistics["scene"]["bvh_builds"] == 0


@pytest.mark.parametrize("movable", [False, True])
def test_a_quick_bvh_gives_the_same_picture(renderer: Renderer, movable: bool) -> None:
    rng = np.random.default_rng(0)
    corners = rng.uniform(-1, 1, (500, 1, 3)) + rng.uniform(-0.2, 0.2, (500, 3, 3))
    renderer.create("object", "mesh", positions=corners, indices=range(1500), movable=movable)
    renderer.environment["color"] = 1
    renderer.camera.set(position=(0, 0, 3), look_at=(0, 0, 0))
    thorough = renderer.render()
    assert thorough[..., 0].min() < 0.8
    assert np.allclose(renderer.render(quick_bvh=True), thorough, atol=1e-5)
    assert renderer.statistics["scene"]["bvh_builds"] == 1 + movable


@pytest.mark.parametrize("integrator", ["path", "whitted", "bdpt", "photon", "vcm"])
def test_a_holdout_hides_a_textured_background(renderer: Renderer, integrator: str) -> None:
    renderer.environment.set(color=1, background=renderer.create("texture", "math", a=(0.25, 0.5, 2)), resolution=2)
    renderer.camera.set(position=(0, 0, 1), look_at=(0, 0, 0))
    renderer.create("object", "quad", corner=(-9, -9, 0), edge_u=(18, 0, 0), edge_v=(0, 9, 0), holdout=True)
    pixels = renderer.render(integrator=integrator)
    assert np.allclose(pixels[0], (0.25, 0.5, 2, 1))
    assert np.allclose(pixels[-1], (0, 0, 0, 1))
    renderer.film["transparent"] = True
    assert not renderer.render().any()


def test_integrators_are_nodes_and_a_bad_plugin_adds_none(renderer: Renderer, tmp_path: Path) -> None:
    with pytest.raises(lucida.InputError, match=r"none\.so"):
        renderer.load_plugin(tmp_path / "none.so")
    assert [node.name for node in renderer.nodes("integrator")] == renderer.integrators
    assert renderer.find("integrator", "vcm").set(radius=2)["radius"] == 2


def test_a_stop_more_doubles_the_colour(renderer: Renderer) -> None:
    renderer.environment["color"] = 0.25
    renderer.render()
    renderer.develop(exposure=1, denoise="never")
    assert np.allclose(renderer.read_film(), (0.5, 0.5, 0.5, 1))
    with pytest.raises(lucida.InputError, match="at_end"):
        renderer.develop(denoise="yes")


def test_progress_ends_at_one(renderer: Renderer) -> None:
    fractions: list[float] = []
    renderer.render(progress=fractions.append)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1


def test_ctrl_c_stops_the_render_and_keeps_the_renderer(renderer: Renderer) -> None:
    with pytest.raises(KeyboardInterrupt):
        renderer.render(samples=ENDLESS, progress=lambda _: os.kill(os.getpid(), signal.SIGINT))
    assert renderer.read_film().shape == renderer.render(samples=1).shape


def test_another_thread_cancels(renderer: Renderer) -> None:
    renderer.settings["samples"] = ENDLESS
    renderer.commit()
    renderer.start_render()
    assert not renderer.wait(0)
    with pytest.raises(lucida.StateError, match="still running"):
        renderer.commit()
    threading.Timer(0.01, renderer.cancel).start()
    with pytest.raises(lucida.CancelledError):
        renderer.wait()


def test_files_errors_and_warnings(renderer: Renderer, tmp_path: Path) -> None:
    scene = tmp_path / "сцена.yaml"
    scene.write_text("film: {size: [4, 2], passes: [depth]}\ncamera: {fov: wide}\n")
    with pytest.raises(lucida.InputError, match=r"сцена\.yaml:2:\d+: .*fov"):
        renderer.load(scene)
    scene.write_text("film: {size: [4, 2], passes: [depth]}\nenvironment: {color: 1}\nobjects: [{type: sphere}]\n")
    renderer.load(scene)
    renderer.render(samples=1)
    assert renderer.read_film("depth").shape == (2, 4, 1)
    with pytest.warns(lucida.SceneWarning, match="colour alone") as caught:
        renderer.save(tmp_path / "a.png")
    assert caught[0].filename == __file__
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(lucida.InputError):
        renderer.check_image_path(tmp_path / "missing/a.png")


def test_a_closed_renderer_says_so(renderer: Renderer) -> None:
    renderer.close()
    with pytest.raises(lucida.HandleError, match="destroyed"):
        renderer.render()


def test_a_missing_library_is_named(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(lucida.LucidaError, match=r"none\.so"):
        Renderer(library=tmp_path / "none.so")
    monkeypatch.setenv("LUCIDA_LIBRARY_FOLDER", str(tmp_path))
    with pytest.raises(lucida.LucidaError, match=str(tmp_path)):
        Renderer()


def test_a_light_field_is_refocused(renderer: Renderer, tmp_path: Path) -> None:
    scene = tmp_path / "field.yaml"
    scene.write_text("camera: {type: light_field, views: [3, 2]}\nfilm: {size: [12, 4]}\nenvironment: {color: 0.5}\n")
    renderer.load(scene)
    renderer.render(samples=1)
    renderer.save(tmp_path / "field.exr")
    picture = renderer.refocus(tmp_path / "field.exr", focus_distance=2, save=tmp_path / "near.png")
    assert picture.shape == (2, 4, 4)
    assert np.allclose(picture, [0.5, 0.5, 0.5, 1])
    assert (tmp_path / "near.png").exists()
    with pytest.raises(lucida.InputError, match="radius"):
        renderer.refocus(aperture_radius=9)
