import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import BUILD, TOLERANCE, Blender, difference


def stage(blender: Blender, scene: str = "slots", **values: object) -> None:
    blender.call("stage.reset")
    blender.call("object_scenes.lit", scene)
    blender.call("stage.set_scene", **values)


def render(blender: Blender) -> np.ndarray:
    return blender.call("rendering.render", "LUCIDA")


@pytest.mark.parametrize("crop", [False, True])
def test_a_region_is_that_part_of_the_picture(blender: Blender, crop: bool) -> None:
    stage(blender)
    whole = render(blender)
    border = {"border_min_x": 0.23, "border_max_x": 0.87, "border_min_y": 0.14, "border_max_y": 0.7}
    settings = {"use_border": True, "use_crop_to_border": crop, **border}
    blender.call("stage.set_scene", **{f"render__{name}": value for name, value in settings.items()})
    result = blender.render_both()
    assert np.array_equal(result.lucida[..., 3] > 0, result.cycles[..., 3] > 0)
    assert result.difference < TOLERANCE
    assert np.array_equal(result.lucida if crop else result.lucida[6:33, 14:55], whole[6:33, 14:55])


def test_passes_and_alpha_are_as_in_cycles(blender: Blender) -> None:
    stage(blender, "indexed")
    ours, theirs = (blender.call("rendering.render_passes", engine) for engine in ("LUCIDA", "CYCLES"))
    assert set(ours) == {*theirs, "Direct", "Indirect", "Variance"}
    emission = ours["Emission" if blender.version >= (5, 0) else "Emit"]
    # Lucida's colour pass has the colours of what glows. At edges, it takes a mean where Cycles takes one sample.
    for name, expected in theirs.items():
        compared = emission.sum(axis=-1) == 0 if name.startswith("Diff") else ...
        agree = np.isclose(ours[name], expected, rtol=0.1, atol=0.1).all(axis=-1)
        assert agree[compared].mean() > 0.9, name
        assert np.isclose(ours[name][compared].max(), expected.max(), rtol=0.1), name
    assert np.allclose(emission + ours["Direct"] + ours["Indirect"], ours["Combined"][..., :3], atol=1e-4)


def test_each_view_layer_is_rendered(blender: Blender) -> None:
    stage(blender)
    ours, theirs = (blender.call("workflow.render_two_layers", engine) for engine in ("LUCIDA", "CYCLES"))
    assert max(map(difference, ours, theirs)) < TOLERANCE < difference(*ours)


def test_blenders_first_scene_is_as_in_cycles_with_its_own_settings(blender: Blender) -> None:
    blender.call("workflow.open_default_scene")
    result = blender.render_both()
    assert result.difference < TOLERANCE
    assert not result.unsupported


def test_denoising_follows_cycles_switch_and_lowers_the_error(blender: Blender) -> None:
    stage(blender, cycles__samples=128)
    reference = render(blender)
    errors = []
    for denoise in (False, True):
        blender.call("stage.set_scene", cycles__samples=2, cycles__use_denoising=denoise)
        errors.append(np.abs(render(blender) - reference).mean())
    assert errors[1] < 0.75 * errors[0]


def test_the_compositors_denoiser_gets_its_passes(blender: Blender) -> None:
    stage(blender, cycles__samples=2)
    noisy = render(blender)
    blender.call("stage.set_scene", cycles__use_denoising=True)
    blender.call("workflow.store_denoising_passes")
    ours = blender.call("rendering.render_passes", "LUCIDA")
    # Debian's Cycles has no denoiser.
    blender.call("stage.set_scene", cycles__use_denoising=False)
    theirs = blender.call("rendering.render_passes", "CYCLES")
    assert np.array_equal(ours["Noisy Image"], noisy)
    assert not np.array_equal(ours["Combined"], noisy)
    assert np.median(np.abs(ours["Denoising Albedo"] - theirs["Denoising Albedo"])) < 0.05
    assert np.linalg.norm(ours["Denoising Normal"], axis=-1).max() == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize("bounces", [0, 1])
def test_bounce_limits_and_exposure_mean_what_they_do_in_cycles(blender: Blender, bounces: int) -> None:
    stage(blender, "modifiers", cycles__diffuse_bounces=bounces, cycles__film_exposure=1.7)
    assert blender.render_both().difference < TOLERANCE / 2


def test_settings_follow_cycles_until_they_are_set(blender: Blender) -> None:
    stage(blender, cycles__samples=77, cycles__sample_clamp_indirect=3, cycles__pixel_filter_type="BOX")
    values = blender.call("workflow.settings", "render")
    assert (values["samples"], values["clamp_indirect"], values["max_bounces"]) == (77, 3, 13)
    assert blender.call("workflow.settings", "film")["filter"] == "box"

    blender.call("stage.set_scene", lucida__render__samples=5, lucida__render__integrator="whitted", cycles__samples=9)
    blender.call("workflow.save_and_open")
    values = blender.call("workflow.settings", "render")
    assert (values["samples"], values["integrator"]) == (5, "whitted")
    blender.call("workflow.reset_setting", "render", "samples")
    assert blender.call("workflow.settings", "render")["samples"] == 9


def test_the_menu_has_every_integrator_and_each_renders(blender: Blender) -> None:
    stage(blender, cycles__samples=1, render__resolution_percentage=50)
    in_menu, in_library = blender.call("workflow.integrators")
    assert sorted(in_menu) == sorted(in_library)
    pictures = {}
    for integrator in in_menu:
        blender.call("stage.set_scene", lucida__render__integrator=integrator)
        pictures[integrator] = render(blender)
        assert pictures[integrator][..., :3].mean() > 0, integrator
    assert not np.array_equal(pictures["path"], pictures["whitted"])


def test_the_add_on_can_be_turned_off_and_works_without_cycles(blender: Blender) -> None:
    stage(blender, lucida__render__samples=32)
    expected, name = render(blender), blender.call("addon.name")
    shown = set(blender.call("workflow.panels_for_lucida"))
    assert {"DATA_PT_lens", "CYCLES_LIGHT_PT_light", "CYCLES_MATERIAL_PT_surface", "CYCLES_WORLD_PT_surface"} <= shown
    assert not {"CYCLES_RENDER_PT_sampling", "CYCLES_RENDER_PT_film"} & shown
    blender.call("workflow.enable", name, False)
    assert not blender.call("workflow.panels_for_lucida")
    blender.call("workflow.enable", "cycles", False)
    try:
        blender.call("workflow.enable", name, True)
        assert difference(render(blender), expected) < TOLERANCE
    finally:
        for module, enabled in ((name, False), ("cycles", True), (name, True)):
            blender.call("workflow.enable", module, enabled)


def test_an_animation_renders_from_the_command_line(blender: Blender, tmp_path: Path) -> None:
    if len(blender.command) == 1:
        pytest.skip("the module has no command line")
    blender.call("stage.reset")
    blender.call("camera_scenes.moving", "object")
    blender.call("workflow.save_for_the_command_line", str(tmp_path / "shot.blend"))
    command = [blender.command[0], "-b", tmp_path / "shot.blend", "-E", "LUCIDA", "-o", tmp_path / "frame#", "-a"]
    subprocess.run(command, env=blender.environment, check=True, capture_output=True)
    frames = [blender.call("rendering.read_plain_exr", str(tmp_path / f"frame{n}.exr"))["Combined"] for n in (1, 2, 3)]
    assert not np.array_equal(frames[0], frames[1])
    for number, frame in enumerate(frames, 1):
        assert np.array_equal(frame, blender.call("workflow.render_frame", number))


@pytest.mark.parametrize("scene", ["odd_names", "slots", "collections", "hidden", "images"])
def test_an_exported_scene_draws_the_same(blender: Blender, tmp_path: Path, scene: str) -> None:
    stage(blender, scene, cycles__samples=4)
    path = tmp_path / "a scène #1.yaml"
    blender.call("workflow.export", str(path))
    subprocess.run([BUILD / "bin/lucida", "render", path, "-o", tmp_path / "out.exr"], check=True, cwd="/")
    assert {file.name for file in tmp_path.iterdir()} == {path.name, "a scène #1_files", "out.exr"}
    assert np.allclose(blender.call("workflow.read_image", str(tmp_path / "out.exr")), render(blender), atol=1e-4)


def test_rendering_and_exporting_leave_the_users_data_alone(blender: Blender, tmp_path: Path) -> None:
    blender.call("stage.reset")
    blender.call("camera_scenes.moving", "shape")
    blender.call("object_scenes.lit", "normals")
    blender.call("stage.set_scene", render__engine="LUCIDA", render__use_compositing=True, cycles__samples=1)
    before = blender.call("workflow.fingerprint")
    blender.call("workflow.render_unsaved")
    blender.call("workflow.export", str(tmp_path / "scene.yaml"))
    assert blender.call("workflow.fingerprint") == before


def test_an_export_keeps_the_last_render(blender: Blender, tmp_path: Path) -> None:
    stage(blender, cycles__samples=1)
    before, after = blender.call("workflow.export_after_a_render", str(tmp_path / "scene.yaml"))
    assert np.array_equal(before, after)
    blender.call("stage.set_scene", cycles__seed=1)
    assert 0 < difference(render(blender), before) < 1


@pytest.mark.parametrize(
    ("fault", "after", "size", "message"),
    [
        ("kill_workers", "create", 100, "engine has stopped"),
        ("kill_workers", "start_render", 100, "engine has stopped"),
        ("starve_workers", "take_warnings", 4000, "memory|engine has stopped"),
    ],
)
def test_a_fault_in_the_worker_is_an_error_and_the_next_render_works(
    blender: Blender, fault: str, after: str, size: int, message: str
) -> None:
    stage(blender)
    expected = render(blender)
    blender.call("stage.set_scene", cycles__samples=2**20, cycles__time_limit=5, render__resolution_percentage=size)
    assert re.search(message, blender.call("workflow.render_with_fault", fault, after))
    blender.call("stage.set_scene", cycles__samples=32, cycles__time_limit=0, render__resolution_percentage=100)
    assert np.array_equal(render(blender), expected)
    assert not blender.call("workflow.workers")
