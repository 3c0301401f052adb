import numpy as np
import pytest
from harness import TOLERANCE, Blender

SCENES = [
    ("twisted",),
    ("shape_key",),
    ("worn_edges",),
    ("planks",),
    ("bare",),
    ("bumpy_bricks",),
    ("shadowless",),
    ("holdout",),
    ("backdrop",),
    ("tinted_glass",),
    ("picture", "TIFF", "packed"),
    ("picture", "IRIS", "file"),
]


@pytest.mark.parametrize("scene", SCENES, ids=" ".join)
def test_habits_are_as_in_cycles(blender: Blender, scene: tuple[str, ...]) -> None:
    result = blender.compare(f"artist_scenes.{scene[0]}", *scene[1:])
    print(f"{result.difference:6.2%}", *scene)
    assert result.difference < TOLERANCE
    assert np.abs(result.lucida[..., 3] - result.cycles[..., 3]).mean() < 0.01
    assert not result.unsupported


def test_a_damaged_image_is_magenta_and_listed(blender: Blender) -> None:
    result = blender.compare("artist_scenes.picture", "PNG", "damaged")
    assert result.difference < TOLERANCE
    assert ["damaged" in entry for entry in result.unsupported] == [True]
