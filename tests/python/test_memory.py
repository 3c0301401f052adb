"""100,000 instances of one mesh add less than 100 MB, however they are written."""

from __future__ import annotations

import base64
import json
import os
import struct
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

import lucida

LOAD = "renderer.load(sys.argv[1])"
CREATE = """
mesh = renderer.create("object", "mesh", file="triangle.obj", enabled=False)
paint = renderer.create("material", "diffuse")
for i in range(int(sys.argv[1])):
    rows = [[1, 0, 0, i % 317], [0, 1, 0, 0], [0, 0, 1, i // 317]]
    renderer.create("object", "instance", f"Tree.{i}", object=mesh, material=paint, transform=rows)
"""


def position(index: int) -> list[float]:
    return [index % 317 + 0.123, 0.25, index // 317 + 0.456]


def scene(lines: list[str]) -> list[str]:
    head = (
        "materials: {paint: {type: diffuse}}\nobjects:\n- {type: mesh, name: one, file: triangle.obj, enabled: false}\n"
    )
    Path("scene.yaml").write_text(head + "".join(lines))
    return [LOAD, "scene.yaml"]


def objects(keys: str, count: int) -> list[str]:
    steps = "{scale: 0.75}, {rotate: {axis: [0, 1, 0], angle: 30}}"
    line = "- {{{}, material: paint, transform: [{}, {{translate: {}}}]}}\n"
    return scene([line.format(keys, steps, position(i)) for i in range(count)])


def as_instances(count: int) -> list[str]:
    return objects("type: instance, object: one", count)


def as_files(count: int) -> list[str]:
    return objects("type: mesh, file: triangle.obj", count)


def as_transforms(count: int) -> list[str]:
    rows = ["  - [1, 0, 0, {}, 0, 1, 0, {}, 0, 0, 1, {}]\n".format(*position(i)) for i in range(count)]
    return scene(["- type: instance\n  object: one\n  transforms:\n", *rows])


def as_gltf_nodes(count: int) -> list[str]:
    corners = base64.b64encode(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
    pose = {"rotation": [0, 0.258819043636322, 0, 0.9659258127212524], "scale": [0.75, 0.75, 0.75]}
    gltf = {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64," + corners}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0, "name": f"Tree.{i:03}", **pose, "translation": position(i)} for i in range(count)],
        "scenes": [{"nodes": list(range(count))}],
    }
    Path("model.gltf").write_text(json.dumps(gltf))
    return [LOAD, "model.gltf"]


def through_the_abi(count: int) -> list[str]:
    return [CREATE, str(count)]


def peak_bytes(fill: str, argument: str) -> int:
    """Of a new process that fills a scene and commits it."""
    program = f"""
import sys, lucida
renderer = lucida.Renderer(isolated=False, threads=2)
{fill}
renderer.commit()
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
    environment = {**os.environ, "PYTHONPATH": str(Path(lucida.__file__).parents[1])}
    return 1024 * int(subprocess.check_output([sys.executable, "-c", program, argument], env=environment))


@pytest.mark.parametrize("write", [as_instances, as_files, as_transforms, as_gltf_nodes, through_the_abi])
def test_instances_are_small(
    write: Callable[[int], list[str]], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    Path("triangle.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    one = peak_bytes(*write(1))
    added = peak_bytes(*write(100_000)) - one
    print(f"{write.__name__}: {added / 1e6:.0f} MB")
    assert added < 100e6
