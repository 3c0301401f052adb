"""Each test that takes `blender` runs in each Blender that there is, with the add-on installed from its zip.

LUCIDA_BLENDER names the program, if it is not `blender`, and LUCIDA_BPY_PYTHON a Python that has the module bpy.
With LUCIDA_TEST_PICTURES, each comparison leaves Lucida's and Cycles' picture side by side in that folder.
"""

import os
from collections.abc import Iterator
from pathlib import Path

import pytest
from harness import ROOT, Blender, blender_command, installed, package


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--sources", action="store_true", help="link the add-on's sources instead of installing its zip")


@pytest.fixture(scope="session")
def addon(request: pytest.FixtureRequest) -> Path:
    return ROOT / "hosts/blender/lucida" if request.config.getoption("--sources") else package()


@pytest.fixture(scope="session", params=["program", "module"])
def blender(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Blender]:
    command = blender_command(request.param)
    with installed(request.getfixturevalue("addon"), command, tmp_path_factory.mktemp(request.param)) as running:
        yield running


@pytest.fixture(scope="session")
def shared_files() -> Path:
    return Path(os.environ.get("LUCIDA_TEST_FILES") or pytest.skip("LUCIDA_TEST_FILES is not set"))
