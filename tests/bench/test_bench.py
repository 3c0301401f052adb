"""Keeps the benchmark in step with the product. Nothing here depends on a time."""

import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "hosts/python"))

import models
from cases import CASES
from inputs import MODELS, Inputs
from interfaces import INTERFACES, steps_of

from lucida import Renderer


@pytest.fixture(scope="module")
def inputs(tmp_path_factory: pytest.TempPathFactory) -> Inputs:
    return Inputs(tmp_path_factory.mktemp("inputs"), "small")


@pytest.mark.filterwarnings("error")
def test_every_scene_commits_with_its_edits_and_without_a_warning(inputs: Inputs) -> None:
    with Renderer() as renderer:
        for name, case in CASES.items():
            renderer.load(inputs.scene(case.scene))
            for verb, *arguments in steps_of(case, inputs):
                if verb == "set":
                    renderer.set_yaml(*arguments)
            renderer.commit()
            contents = renderer.statistics["scene"]
            assert contents["objects"] + contents["lights"] > 0, name


def test_every_format_holds_the_same_mesh(inputs: Inputs) -> None:
    mesh = models.ring(2_500)
    with Renderer() as renderer:
        for name in MODELS:
            renderer.load(inputs.scene(name))
            renderer.commit()
            contents = renderer.statistics["scene"]
            assert contents["triangles"] == len(mesh.triangles), name
            assert contents["bounds"]["upper"] == pytest.approx(mesh.positions.max(axis=0), abs=1e-5), name


@pytest.mark.parametrize("interface", INTERFACES)
def test_each_interface_takes_the_steps(inputs: Inputs, interface: str) -> None:
    picture = inputs.folder / "out.ppm"
    picture.unlink(missing_ok=True)
    assert INTERFACES[interface](CASES["write/ppm"], inputs) is not None
    assert picture.read_bytes().startswith(b"P6\n320 180\n")
    assert (INTERFACES[interface](CASES["edit/camera"], inputs) is None) == (interface == "cli")
