"""From spectra to colours. Wavelengths are in nanometres."""

from __future__ import annotations

import numpy as np

from .values import Numbers

VISIBLE = np.linspace(380.0, 780.0, 81)
XYZ_TO_RGB = np.array(
    [[3.240970, -1.537383, -0.498611], [-0.969244, 1.875968, 0.041555], [0.055630, -0.203977, 1.056972]]
)


def color_matching(wavelengths: Numbers) -> Numbers:
    """A row of X, Y and Z for each: the CIE 1931 observer, as fitted by Wyman, Sloan and Shirley 2013."""

    def bell(peak: float, below: float, above: float) -> Numbers:
        return np.asarray(np.exp(-0.5 * ((wavelengths - peak) / np.where(wavelengths < peak, below, above)) ** 2))

    x = 1.056 * bell(599.8, 37.9, 31.0) + 0.362 * bell(442.0, 16.0, 26.7) - 0.065 * bell(501.1, 20.4, 26.2)
    y = 0.821 * bell(568.8, 46.9, 40.5) + 0.286 * bell(530.9, 16.3, 31.1)
    z = 1.217 * bell(437.0, 11.8, 36.0) + 0.681 * bell(459.0, 26.0, 13.8)
    return np.stack([x, y, z], -1)


def planck(wavelengths: Numbers, kelvins: Numbers | float) -> Numbers:
    """The watts that a square metre of a black body gives in each nanometre."""
    return np.asarray(3.741772e20 / (wavelengths**5 * np.expm1(1.438777e7 / (wavelengths * kelvins))))


def to_rgb(xyz: Numbers) -> Numbers:
    return np.asarray(xyz @ XYZ_TO_RGB.T)
