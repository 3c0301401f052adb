"""Cycles' nodes, against Cycles in the same Blender. Most are tiles of one picture, each compared by itself."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import BUILD, ROOT, TOLERANCE, Blender, difference

TILE = 20
MARGIN = 2


def tile_difference(ours: np.ndarray, theirs: np.ndarray, side: int) -> float:
    """The mean relative difference of square blocks, apart from those on an outline."""

    def blocks(tile: np.ndarray) -> np.ndarray:
        inner = tile[MARGIN:-MARGIN, MARGIN:-MARGIN].clip(0)
        return inner.reshape(len(inner) // side, side, -1, side, 4).mean(axis=(1, 3))

    ours, theirs = blocks(ours), blocks(theirs)
    covered = theirs[..., 3] > 0.9 * theirs[..., 3].max()
    ours, theirs = ours[covered][:, :3], theirs[covered][:, :3]
    assert theirs.mean() > 1e-3, "the reference is black"
    return float(np.mean(np.abs(ours - theirs) / np.maximum(theirs, 0.1 * theirs.mean())))


def check_tiles(blender: Blender, cases: str, shape: str, samples: int, side: int) -> None:
    names = blender.call("node_trees.tiles", cases, shape, samples)
    result = blender.render_both()
    differences = {}
    for index, name in enumerate(names):
        row, column = divmod(index, result.cycles.shape[1] // TILE)
        place = np.s_[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE]
        differences[name] = tile_difference(result.lucida[place], result.cycles[place], side)
    print(*(f"{value:6.2%} {name}" for name, value in sorted(differences.items(), key=lambda item: -item[1])), sep="\n")
    assert {name: value for name, value in differences.items() if not value < TOLERANCE} == {}
    assert result.unsupported == []


def check_scene(blender: Blender, scene: str, *arguments: object) -> None:
    result = blender.compare(scene, *arguments)
    print(f"{result.difference:6.2%} {scene} {arguments}")
    found = result.difference
    assert found < TOLERANCE
    assert result.unsupported == []


@pytest.mark.parametrize(
    ("cases", "shape"),
    [
        ("node_values.arithmetic", "plane"),
        ("node_values.colors", "plane"),
        ("node_values.wiring", "plane"),
        ("node_values.surfaces", "uv_sphere"),
        ("node_textures.patterns", "plane"),
        ("node_textures.images", "plane"),
        ("node_textures.projections", "uv_sphere"),
    ],
)
def test_values_match_cycles(blender: Blender, cases: str, shape: str) -> None:
    check_tiles(blender, cases, shape, samples=16, side=2)


@pytest.mark.parametrize("cases", ["node_shaders.bsdfs", "node_shaders.principleds"])
def test_shaders_match_cycles(blender: Blender, cases: str) -> None:
    check_tiles(blender, cases, "uv_sphere", samples=128, side=4)


@pytest.mark.parametrize(
    "name",
    [
        "colour",
        "image",
        "packed image",
        "adjusted image",
        "noise",
        "window",
        "backdrop",
        "sky",
        "single scattering",
        "Preetham",
    ],
)
def test_worlds_match_cycles(blender: Blender, name: str) -> None:
    check_scene(blender, "node_shaders.world", name)


@pytest.mark.parametrize("output", ["Is Camera Ray", "Is Diffuse Ray", "Is Glossy Ray"])
def test_light_path_matches_cycles(blender: Blender, output: str) -> None:
    check_scene(blender, "node_shaders.light_path", output)


@pytest.mark.parametrize("scene", ["lamp", "pane", "green_shadow"])
def test_scenes_match_cycles(blender: Blender, scene: str) -> None:
    check_scene(blender, f"node_shaders.{scene}")


NOISY = pytest.mark.skipif(not os.environ.get("LUCIDA_SLOW_TESTS"), reason="it takes a minute; set LUCIDA_SLOW_TESTS")


@pytest.mark.parametrize(
    ("name", "samples"),
    [
        ("box", 16),
        ("lights", 256),
        pytest.param("normalmap", 4096, marks=NOISY),
        pytest.param("roughness", 4096, marks=NOISY),
        ("sun", 32),
        ("tex", 16),
    ],
)
def test_files_match_cycles(blender: Blender, shared_files: Path, name: str, samples: int) -> None:
    check_scene(
        blender, "node_shaders.open_file", str(shared_files / f"blend/evaluation/blender/{name}.blend"), samples
    )


def test_a_file_with_fireflies_matches_cycles_in_the_median(blender: Blender, shared_files: Path) -> None:
    """One sample of its point light's caustic can hold a sixth of the light of a picture with 256."""
    blender.call("node_shaders.open_file", str(shared_files / "blend/evaluation/blender/roughness.blend"), 128)
    results = []
    for seed in range(3):
        blender.call("stage.set_scene", cycles__seed=seed)
        results.append(blender.render_both())
    ours, theirs = np.median([(each.lucida, each.cycles) for each in results], axis=0)
    print(f"{difference(ours, theirs):6.2%} roughness.blend")
    assert difference(ours, theirs) < TOLERANCE


@pytest.mark.parametrize("cases", ["node_values.surfaces", "node_values.colors", "node_shaders.principleds"])
def test_exported_nodes_draw_the_same(blender: Blender, tmp_path: Path, cases: str) -> None:
    blender.call("node_trees.tiles", cases, "uv_sphere", 1)
    picture = blender.call("rendering.render", "LUCIDA")
    blender.call("workflow.export", str(tmp_path / "tiles.yaml"))
    subprocess.run([BUILD / "bin/lucida", "render", tmp_path / "tiles.yaml", "-o", tmp_path / "tiles.exr"], check=True)
    assert np.allclose(blender.call("workflow.read_image", str(tmp_path / "tiles.exr")), picture, atol=1e-3, rtol=1e-3)


def test_what_is_not_supported_is_listed_by_object_material_and_node(blender: Blender) -> None:
    blender.call("stage.reset")
    blender.call("node_shaders.unsupported_things")
    blender.call("rendering.render", "LUCIDA")
    assert blender.call("addon.unsupported") == [
        "Endless > Endless material: More than 3000 nodes, or a chain of hundreds",
        "Head > Head material > Flesh > Skin: Subsurface Scattering",
        "Many > Many material > Last: More than 31 lobes in one material",
        'Poster > Poster material > Photo: The image "Lost" is missing or damaged',
        "Smoke > Smoke material > Scatter: Volumes",
    ]


def letters(text: str) -> str:
    """The labels of nodes change a little from one version to the next."""
    return "".join(filter(str.isalpha, text.replace("(Legacy)", "").replace("Brightness", "Bright")))


def test_every_node_renders_and_is_in_the_docs(blender: Blender) -> None:
    blender.call("stage.reset")
    labels = blender.call("node_shaders.every_node")
    assert np.isfinite(blender.call("rendering.render", "LUCIDA")).all()
    page = letters((ROOT / "docs/blender-nodes.md").read_text())
    listed = {entry.split(" > ")[1].split(".")[0] for entry in blender.call("addon.unsupported")}
    missing = [kind for kind, label in labels.items() if kind not in listed and letters(label) not in page]
    assert not missing, missing
