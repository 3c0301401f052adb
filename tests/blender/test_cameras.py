from typing import Any

import pytest
from harness import TOLERANCE, Blender

PORTRAIT = {"resolution_x": 40, "resolution_y": 64}
SHIFT = {"shift_x": 0.15, "shift_y": -0.1}
PANORAMA = {"type": "PANO", "panorama_type": "EQUIRECTANGULAR"}
CAMERAS = {
    "wide and shifted": ({}, {"lens": 20, **SHIFT}),
    "portrait": (PORTRAIT, SHIFT),
    "portrait, fit across": (PORTRAIT, {"sensor_fit": "HORIZONTAL", **SHIFT}),
    "fit upright": ({}, {"sensor_fit": "VERTICAL", "sensor_height": 40, **SHIFT}),
    "wide pixels": ({"pixel_aspect_x": 2}, SHIFT),
    "tall pixels": ({"pixel_aspect_y": 1.8}, SHIFT),
    "half size": ({"resolution_x": 128, "resolution_y": 96, "resolution_percentage": 50}, {}),
    "orthographic": (PORTRAIT, {"type": "ORTHO", "ortho_scale": 9, **SHIFT}),
    "clipped": ({}, {"clip_start": 4.6, "clip_end": 7, "lens": 25}),
    "panorama": ({}, PANORAMA),
    "part of a panorama": (
        {},
        {**PANORAMA, "longitude_min": -0.4, "longitude_max": 1.3, "latitude_min": -0.6, "latitude_max": 0.6},
    ),
    "depth of field": ({}, {"dof__use_dof": True, "dof__focus_distance": 3, "dof__aperture_fstop": 0.1}),
    "focus on an object": ({}, {"dof__use_dof": True, "focus_on": (3, -2, 1), "dof__aperture_fstop": 0.1}),
}


@pytest.mark.parametrize(("on_render", "values"), CAMERAS.values(), ids=CAMERAS)
def test_a_camera_is_as_in_cycles(blender: Blender, on_render: dict[str, Any], values: dict[str, Any]) -> None:
    result = blender.compare("camera_scenes.through", on_render, **values)
    assert result.difference < TOLERANCE
    assert not result.unsupported


def test_an_apertures_blades_are_as_in_cycles(blender: Blender) -> None:
    assert blender.compare("camera_scenes.bokeh").difference < TOLERANCE


@pytest.mark.parametrize(
    ("what", "position"),
    [
        ("object", "START"),
        ("object", "END"),
        *((what, "CENTER") for what in ("camera", "turning", "shape", "instances", "exempt")),
    ],
)
def test_motion_is_blurred_as_in_cycles(blender: Blender, what: str, position: str) -> None:
    assert blender.compare("camera_scenes.moving", what, position).difference < TOLERANCE
