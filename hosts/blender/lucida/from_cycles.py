"""The values that Lucida's settings have until the user sets them: those of the scene's Cycles settings."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import bpy

# Cycles' threshold is on another measure of noise. This factor makes a mid-grey pixel stop at about the same error.
_NOISE_PER_THRESHOLD = 4


def _filter(cycles: bpy.types.PropertyGroup) -> str:
    """Lucida's filters have fixed widths, so a narrow one stands in for a narrowed one."""
    if cycles.pixel_filter_type == "BOX" or cycles.filter_width < 0.75:
        return "box"
    return "tent" if cycles.filter_width < 1.25 else str(cycles.pixel_filter_type).lower()


# By group and parameter. Cycles does not count the bounce that gives direct light.
FROM_CYCLES: dict[str, dict[str, Callable[[bpy.types.PropertyGroup], Any]]] = {
    "render": {
        "samples": lambda cycles: cycles.samples,
        "seconds": lambda cycles: cycles.time_limit,
        "noise": lambda cycles: cycles.use_adaptive_sampling * cycles.adaptive_threshold * _NOISE_PER_THRESHOLD,
        "seed": lambda cycles: cycles.seed,
        "max_bounces": lambda cycles: cycles.max_bounces + 1,
        "max_diffuse_bounces": lambda cycles: cycles.diffuse_bounces + 1,
        "max_glossy_bounces": lambda cycles: cycles.glossy_bounces + 1,
        "max_transmission_bounces": lambda cycles: cycles.transmission_bounces + 1,
        "max_transparent_surfaces": lambda cycles: cycles.transparent_max_bounces,
        "clamp_direct": lambda cycles: cycles.sample_clamp_direct,
        "clamp_indirect": lambda cycles: cycles.sample_clamp_indirect,
        "exact_visibility": lambda _: False,
    },
    "film": {
        "filter": _filter,
        "denoise": lambda cycles: cycles.use_denoising,
        "exposure": lambda cycles: math.log2(max(cycles.film_exposure, 1e-30)),
    },
    "viewport": {
        "samples": lambda cycles: cycles.preview_samples or 2**24,
        "noise": lambda cycles: (
            cycles.use_preview_adaptive_sampling * cycles.preview_adaptive_threshold * _NOISE_PER_THRESHOLD
        ),
        "denoise": lambda cycles: cycles.use_preview_denoising,
    },
}
