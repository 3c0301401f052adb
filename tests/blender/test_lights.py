import math
from typing import Any

import pytest
from harness import TOLERANCE, Blender

LIGHTS = {
    "point": ("POINT", {}, {"shadow_soft_size": 0}),
    "ball": ("POINT", {}, {"shadow_soft_size": 0.4}),
    "sun": ("SUN", {}, {"angle": 0}),
    "wide sun": ("SUN", {}, {"angle": 0.5}),
    "spot": ("SPOT", {}, {"shadow_soft_size": 0, "spot_size": 0.9, "spot_blend": 0.6}),
    "narrow spot": ("SPOT", {}, {"shadow_soft_size": 0, "spot_size": 0.45, "spot_blend": 0.5}),
    "hard spot": ("SPOT", {}, {"shadow_soft_size": 0, "spot_size": 0.7, "spot_blend": 0}),
    "soft spot": ("SPOT", {}, {"shadow_soft_size": 0.5, "spot_size": 0.8, "spot_blend": 0.2}),
    "wide soft spot": ("SPOT", {}, {"shadow_soft_size": 0.5, "spot_size": 2.6, "spot_blend": 1}),
    "scaled spot": ("SPOT", {"scale": (0.5, 1.5, 1)}, {"shadow_soft_size": 0.1, "spot_size": 0.8}),
    "square": ("AREA", {}, {"size": 1.5}),
    "scaled rectangle": ("AREA", {"scale": (2, 0.5, 3)}, {"shape": "RECTANGLE", "size": 2, "size_y": 0.4}),
    "disk": ("AREA", {}, {"shape": "DISK", "size": 2}),
    "ellipse": ("AREA", {}, {"shape": "ELLIPSE", "size": 4, "size_y": 0.3}),
    "spread": ("AREA", {}, {"size": 1, "spread": math.radians(70)}),
    "not for diffuse": ("AREA", {"visible_diffuse": False}, {}),
    "portal": ("AREA", {}, {"cycles__is_portal": True}),
    "ball on gloss": ("POINT", {}, {"shadow_soft_size": 0.3, "roughness": 0.3}),
    "not for glossy": ("POINT", {"visible_glossy": False}, {"shadow_soft_size": 0.3, "roughness": 0.8}),
}
LATER_LIGHTS = {
    "exposure and temperature": ("POINT", {"exposure": -1.5, "use_temperature": True, "temperature": 3000}),
    "ball by area": ("POINT", {"normalize": False, "shadow_soft_size": 0.4}),
    "point by area": ("POINT", {"normalize": False, "shadow_soft_size": 0}),
    "sun by area": ("SUN", {"normalize": False, "angle": 0.6}),
    "disk by area": ("AREA", {"normalize": False, "shape": "DISK", "size": 2}),
}


@pytest.mark.parametrize(("kind", "on_object", "values"), LIGHTS.values(), ids=LIGHTS)
def test_a_light_is_as_in_cycles(
    blender: Blender, kind: str, on_object: dict[str, Any], values: dict[str, Any]
) -> None:
    result = blender.compare("light_scenes.lit", kind, on_object, **values)
    assert result.difference < TOLERANCE
    assert not result.unsupported


@pytest.mark.parametrize(("kind", "values"), LATER_LIGHTS.values(), ids=LATER_LIGHTS)
def test_the_later_settings_of_a_light_are_as_in_cycles(blender: Blender, kind: str, values: dict[str, Any]) -> None:
    if blender.version < (4, 5):
        pytest.skip("they came with Blender 4.5")
    assert blender.compare("light_scenes.lit", kind, {}, **values).difference < TOLERANCE


@pytest.mark.parametrize(("kind", "values"), [("POINT", {"shadow_soft_size": 0.5}), ("AREA", {"size": 1})])
def test_the_camera_sees_a_light_where_cycles_does(blender: Blender, kind: str, values: dict[str, Any]) -> None:
    assert blender.compare("light_scenes.in_view", kind, **values).difference < TOLERANCE


@pytest.mark.parametrize("name", ["soft spot", "wide soft spot", "spread"])
def test_a_light_with_a_direction_is_the_same_for_paths_that_start_at_it(blender: Blender, name: str) -> None:
    kind, on_object, values = LIGHTS[name]
    blender.call("stage.reset")
    blender.call("light_scenes.lit", kind, on_object, **values)
    blender.call("stage.set_scene", lucida__render__integrator="vcm")
    assert blender.render_both().difference < TOLERANCE
