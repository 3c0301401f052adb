"""The two physical skies of Blender, as tables of linear colours. Lengths are in kilometres, and +Z is up.

Their constants and step counts are Blender's, since the colours near the horizon depend on both.
"""

from __future__ import annotations

import functools
import math
from dataclasses import dataclass

import numpy as np

from . import spectra
from .values import Numbers

# A table's rows and columns are evenly spaced in the signed square roots of the elevation and of the angle around.
ROWS, COLUMNS = 128, 32


@dataclass(frozen=True)
class Air:
    """The densities are 1 on a clear day. The sun is towards +X."""

    sun_elevation: float
    altitude: float
    density: float
    aerosols: float
    ozone: float

    @property
    def to_sun(self) -> Numbers:
        return np.array([math.cos(self.sun_elevation), 0, math.sin(self.sun_elevation)])


@dataclass(frozen=True)
class Sky:
    radiance: Numbers
    sun_irradiance: Numbers


def directions() -> Numbers:
    rows = 1 - 2 * (np.arange(ROWS) + 0.5) / ROWS
    around, up = np.meshgrid(math.pi * ((np.arange(COLUMNS) + 0.5) / COLUMNS) ** 2, math.pi / 2 * rows * abs(rows))
    return np.stack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)], -1)


def to_sphere(radius: Numbers | float, cosine: Numbers | float, sphere: float, side: int = 1) -> Numbers:
    """How far a ray goes to the far or the near side of a sphere about the Earth's centre. NaN if it misses."""
    with np.errstate(invalid="ignore"):
        return np.asarray(side * np.sqrt(sphere**2 - radius**2 * (1 - cosine**2)) - radius * cosine)


def radius_along(radius: Numbers | float, cosine: Numbers | float, distance: Numbers) -> Numbers:
    return np.asarray(np.sqrt(radius**2 + distance * (distance + 2 * radius * cosine)))


def rayleigh_phase(cosine: Numbers) -> Numbers:
    return 3 / (16 * math.pi) * (1 + cosine**2)


@functools.lru_cache(maxsize=4)
def single_scattering(air: Air) -> Sky:
    """Nishita et al. 1993, at 21 wavelengths."""
    ground, top, steps, forward = 6360.0, 6420.0, 32, 0.76
    wavelengths = np.linspace(380.0, 780.0, 21)
    sunlight = spectra.planck(wavelengths, 5778.0) * (695_500 / 149.6e6) ** 2
    to_color = spectra.to_rgb(spectra.color_matching(wavelengths)) * (20 * sunlight)[:, None]
    ozone = [3, 6, 20, 73, 201, 404, 636, 967, 1548, 2090, 2461, 2736, 2151, 1591, 1124, 735, 465, 331, 225, 149, 168]
    scattering = np.stack([0.054248 * (380 / wavelengths) ** 4 * air.density, np.full(21, 0.02 * air.aerosols)])
    extinction = np.stack([scattering[0], 1.11 * scattering[1], np.array(ozone) * 1e-6 * air.ozone])

    def densities(radius: Numbers) -> Numbers:
        height = np.maximum(radius - ground, 0)
        return np.stack([np.exp(-height / 8), np.exp(-height / 1.2), np.maximum(1 - abs(height - 25) / 15, 0)], -1)

    def depth_to_sun(radius: Numbers | float, cosine: Numbers | float) -> Numbers:
        reach = to_sphere(radius, cosine, top) / 25
        nodes, weights = np.polynomial.laguerre.laggauss(8)
        parts = (densities(radius_along(radius, cosine, reach * node)) for node in nodes)
        return np.asarray(reach[..., None] * sum(map(np.multiply, parts, weights * np.exp(nodes))))

    eye, rays = ground + np.clip(air.altitude, 0.001, 59.999), directions()[: ROWS // 2]
    sun_cosine = (rays @ air.to_sun)[..., None]
    step = to_sphere(eye, rays[..., 2:], top) / steps
    distance = step * (np.arange(steps) + 0.5)
    radius = radius_along(eye, rays[..., 2:], distance)
    sun_height = (eye * air.to_sun[2] + distance * sun_cosine) / radius
    is_lit = ~(to_sphere(radius, sun_height, ground) > 0)
    amounts = densities(radius) * step[..., None]
    depth = np.cumsum(amounts, -2) + depth_to_sun(radius, sun_height)
    haze = 2 * (1 - forward**2) / (2 + forward**2) * (1 + forward**2 - 2 * forward * sun_cosine) ** -1.5
    phases = rayleigh_phase(sun_cosine)[..., None] * np.stack([np.ones_like(haze), haze], -1)
    scattered = (amounts[..., :2] * phases * is_lit[..., None]).reshape(-1, 2) @ scattering
    spectrum = (scattered * np.exp(-depth.reshape(-1, 3) @ extinction)).reshape(*radius.shape, -1).sum(-2)
    above = spectrum @ to_color
    below = above[-1] * np.maximum(1 - 2.5 * rays[::-1, :, 2:], 0) ** 3
    # Blender's sun is not dimmed by ozone.
    sun = np.exp(-depth_to_sun(eye, max(air.to_sun[2], 0))[:2] @ extinction[:2]) @ to_color
    return Sky(np.concatenate([above, below]), sun)


@functools.lru_cache(maxsize=4)
def multiple_scattering(air: Air) -> Sky:
    """García Liñán's spectral sky, at 630, 560, 490 and 430 nm, with its fit to the light that is scattered again."""
    ground, thickness, steps, forward = 6371.0, 100.0, 64, 0.8
    xyz = np.array([[53.387, 22.981, 0], [43.905, 71.348, 0.1025], [1.6137, 18.423, 31.743], [20.763, 2.3614, 110.48]])
    to_color = spectra.to_rgb(xyz) * np.array([1.679, 1.828, 1.986, 1.307])[:, None]
    molecules = np.array([6.605e-3, 1.067e-2, 1.842e-2, 3.156e-2]) * air.density
    aerosols = np.array([0.021764, 0.024230, 0.028651, 0.032880]) * air.aerosols
    absorbed = np.array([3.9295e-4, 6.3162e-4, 1.0905e-3, 1.8576e-3]) * air.aerosols
    extinction = np.stack(
        [molecules, aerosols + absorbed, np.array([0.043964, 0.049561, 0.017082, 0.001397]) * air.ozone]
    )

    def densities(radius: Numbers) -> Numbers:
        height = np.maximum(radius - ground, 1e-4)
        ozone = np.exp(-((np.log(height) - 3.22261) ** 2) / 0.18) / height
        return np.stack([np.exp(-0.07771971 * height**1.16364243), np.exp(-height / 0.73), ozone], -1)

    def transmittance(radius: Numbers, cosine: Numbers) -> Numbers:
        step = np.nan_to_num(to_sphere(radius, cosine, ground + thickness))[..., None] / steps
        along = radius_along(radius[..., None], cosine[..., None], step * (np.arange(steps) + 0.5))
        return np.asarray(np.exp(-(densities(along).sum(-2) * step) @ extinction))

    grid = transmittance(*np.meshgrid(ground + np.linspace(0, thickness, 64), np.linspace(-1, 1, 256), indexing="ij"))

    def to_sun(height: Numbers | float, cosine: Numbers | float) -> Numbers:
        y, x = np.clip(height / thickness * 63, 0, 62.999), np.clip((cosine + 1) * 127.5, 0, 254.999)
        row, column, up, right = y.astype(int), x.astype(int), (y % 1)[..., None], (x % 1)[..., None]
        lower, upper = (grid[r, column] * (1 - right) + grid[r, column + 1] * right for r in (row, row + 1))
        return np.asarray(lower * (1 - up) + upper * up)

    eye, rays = ground + np.clip(air.altitude, 0.001, 99.999), directions()
    rise, sun_cosine = rays[:, :1, 2:], (rays @ air.to_sun)[..., None]
    to_ground = to_sphere(eye, rise, ground, -1)
    step = np.where(to_ground > 0, to_ground, to_sphere(eye, rise, ground + thickness)) / steps
    distance = step * (np.arange(steps) + 0.5)
    radius = np.maximum(radius_along(eye, rise, distance), ground)
    sun_height = (eye * air.to_sun[2] + distance * sun_cosine) / radius

    direct = to_sun(radius - ground, sun_height)
    ground_share = (1 - np.sqrt(1 - (ground / radius) ** 2)) * 0.15 / math.pi * sun_height
    indirect = ground_share[..., None] * to_sun(0.0, sun_height) * to_sun(0.0, 1.0) / to_sun(radius - ground, 1.0)
    indirect += np.array([0.217, 0.347, 0.594, 1]) * (0.02 / (1 + 5 * np.exp(-17.92 * sun_height)))[..., None]
    haze = (1 - forward**2) / (4 * math.pi * (1 + forward**2 - 2 * forward * sun_cosine) ** 1.5)
    amounts = densities(radius)
    source = amounts[..., :1] * molecules * (rayleigh_phase(sun_cosine)[..., None] * direct + indirect)
    source += amounts[..., 1:2] * aerosols * (haze[..., None] * direct + indirect)
    loss = np.maximum(amounts @ extinction, 1e-12)
    depth = loss * step[..., None]
    spectrum = (source * np.exp(depth - np.cumsum(depth, -2)) * -np.expm1(-depth) / loss).sum(-2)
    return Sky(spectrum @ to_color, transmittance(np.array(eye), air.to_sun[2:].reshape(())) @ to_color)
