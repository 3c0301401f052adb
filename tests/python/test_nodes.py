from pathlib import Path

import numpy as np
import pytest

import lucida
from lucida import Renderer
from lucida.values import as_numbers


def test_values_come_back_as_they_were_set(renderer: Renderer) -> None:
    texture = renderer.create("texture", "image", image=Path("木 材.png"))
    paint = renderer.create("material", "diffuse", name="røød", color=texture)
    ball = renderer.create("object", "sphere", center=(1, 2.5, 3), radius=2, material=paint)
    assert texture["image"] == "木 材.png"
    assert (paint.kind, paint.type, paint.name, paint["color"]) == ("material", "diffuse", "røød", texture)
    assert (ball["center"].tolist(), ball["radius"], ball["material"]) == ([1, 2.5, 3], 2, paint)
    assert renderer.find("material", "røød") == paint
    assert renderer.nodes("object") == [ball]

    ball.set(radius=None, material=None)
    assert (ball["radius"], ball["material"]) == (ball.schema.parameters["radius"].default, None)
    ball.remove()
    assert renderer.nodes("object") == []


def test_flags_bytes_and_lists(renderer: Renderer) -> None:
    film = renderer.film.set(denoise=True, passes=["depth", "normal"])
    assert film["denoise"] is True
    assert sorted(film["passes"]) == ["depth", "normal"]
    assert film.set(passes=[])["passes"] == []
    assert renderer.create("texture", "image", data=b"\0\1\2")["data"] == b"\0\1\2"

    paints = [renderer.create("material", "diffuse") for _ in range(2)]
    mesh = renderer.create("object", "mesh", materials=paints)
    assert mesh["materials"] == paints
    assert mesh.set(materials=[], positions=[], indices=())["materials"] == []


def test_a_transform_is_a_matrix_of_rows(renderer: Renderer) -> None:
    matrix = np.array([[0, -1, 0, 5], [1, 0, 0, 6], [0, 0, 2, 7], [0, 0, 0, 1]])
    ball = renderer.create("object", "sphere", name="ball")
    for given in (matrix, matrix[:3], matrix.tolist(), np.asfortranarray(matrix)):
        assert np.array_equal(ball.set(transform=given)["transform"], matrix)
    renderer.set_yaml("objects.ball.transform", "{translate: [5, 6, 7]}")
    assert ball["transform"][:, 3].tolist() == [5, 6, 7, 1]


@pytest.mark.parametrize("dtype", ["u1", "i2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", ">f4", ">i4"])
def test_arrays_of_any_type_and_layout(renderer: Renderer, dtype: str) -> None:
    random = np.random.default_rng(1)
    mesh = renderer.create("object", "mesh")
    for rows in (1, 7, 40_000):
        points = random.integers(0, 200, (rows, 6)).astype(dtype)[::-1, ::2]
        assert np.array_equal(mesh.set(positions=points)["positions"], points)


def test_an_array_that_the_library_can_read_is_not_copied() -> None:
    points = np.zeros((5, 3), np.float32)
    assert np.shares_memory(as_numbers("positions", points)[1], points)


def test_bad_values_are_refused_with_a_reason(renderer: Renderer) -> None:
    with pytest.raises(lucida.InputError, match="radius"):
        renderer.create("object", "sphere", radios=1)
    assert renderer.nodes("object") == []
    ball = renderer.create("object", "sphere")
    for bad in ({"x": 1}, [1, "two", 3], [[1, 2], [3]], 1j, 10**30, "far", (1, 2)):
        with pytest.raises(lucida.InputError, match="center"):
            ball["center"] = bad
    with pytest.raises(lucida.InputError, match="zero byte"):
        renderer.create("material", "diffuse", name="a\0b")
    ball.remove()
    with pytest.raises(lucida.HandleError, match="removed"):
        ball["radius"] = 1


def test_schemas(renderer: Renderer) -> None:
    assert renderer.kinds["camera"].single
    assert renderer.kinds["camera"].default_type == "perspective"
    assert renderer.kinds["material"].types["glass"].parameters["ior"].default == 1.5
    assert renderer.kinds["object"].types["sphere"].parameters["material"].target == "material"
    assert {"path", "whitted"} <= set(renderer.integrators)


def test_textbook_shapes_are_made_from_arrays_and_text(renderer: Renderer) -> None:
    grid = np.array([[x, y, 0] for y in range(4) for x in range(4)])
    renderer.create("object", "points", positions=grid, radius=0.5)
    renderer.create("object", "curves", positions=grid, basis="bspline", curve_sizes=[8, 8])
    renderer.create("object", "implicit", formula="sphere(x, y, z - 9, 1)", resolution=4)
    renderer.create("object", "bspline_surface", positions=grid, size=(4, 4), segments=2)
    renderer.create("object", "bezier_patches", positions=grid, segments=1, subdivision=2, displacement=-7)
    renderer.commit()
    contents = renderer.statistics["scene"]
    assert (contents["spheres"], contents["triangles"]) == (16, 8 + 32)
    assert [contents["bounds"][side][2] for side in ("lower", "upper")] == pytest.approx([-7, 10], abs=1e-3)
