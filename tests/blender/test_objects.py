import pytest
from harness import TOLERANCE, Blender, difference

SCENES = [
    ("modifiers",),
    ("normals",),
    ("slots",),
    ("editing",),
    ("curves_and_text",),
    ("collections",),
    ("particles",),
    ("geometry_nodes",),
    ("geometry_nodes", "points"),
    ("hidden",),
    ("behind_unseen_layers",),
    ("overridden",),
    ("unseen_world",),
    ("degenerate",),
    ("linked_twins",),
    ("odd_names",),
    ("attributes",),
    ("random_colors",),
]


@pytest.mark.parametrize("scene", SCENES, ids=" ".join)
def test_objects_are_as_in_cycles(blender: Blender, scene: tuple[str, ...]) -> None:
    result = blender.compare("object_scenes.lit", *scene)
    assert result.difference < TOLERANCE
    assert not result.unsupported


def test_a_shadow_catcher_is_as_in_cycles(blender: Blender) -> None:
    result = blender.compare("object_scenes.lit", "catcher")
    assert result.difference < TOLERANCE
    assert difference(1 - result.lucida[..., 3:] / 2, 1 - result.cycles[..., 3:] / 2) < TOLERANCE


def test_what_is_not_supported_is_listed_by_object(blender: Blender) -> None:
    blender.call("stage.reset")
    blender.call("object_scenes.lit", "unsupported")
    blender.call("rendering.render", "LUCIDA")
    expected = ["The pass Mist", "Dark: Negative light", "Rug: Particle hair", "Smoke: Volumes"]
    assert blender.call("addon.unsupported") == expected
