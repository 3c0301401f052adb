import sys
from collections.abc import Iterator
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "hosts/python"))

import lucida


@pytest.fixture(params=[False, True], ids=["in_process", "isolated"])
def renderer(request: pytest.FixtureRequest) -> Iterator[lucida.Renderer]:
    with lucida.Renderer(isolated=request.param) as opened:
        opened.film["size"] = (12, 8)
        opened.settings["samples"] = 2
        yield opened
