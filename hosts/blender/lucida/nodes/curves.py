"""The nodes that look a number up in a ramp, a curve or a spectrum."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from ..graph import texture
from . import spectra
from . import values as v
from .values import Value
from .walk import Use, translates

STEPS = 256
# Cycles' colours change no further beyond these.
COLDEST, HOTTEST = 800.0, 12000.0


@translates("ValToRGB")
def color_ramp(use: Use) -> Value:
    ramp, factor = use.node.color_ramp, use["Fac"]
    channels = [0, 1, 2] if use.output == "Color" else [3, 3, 3]
    if factor.known is not None:
        return Value(np.array(ramp.evaluate(float(np.clip(factor.known[0], 0, 1))))[channels])
    blend = {"LINEAR": "linear", "EASE": "smooth", "CONSTANT": "constant"}.get(ramp.interpolation)
    if blend and ramp.color_mode == "RGB" and len(ramp.elements) > 1:
        stops = sorted(ramp.elements, key=lambda stop: stop.position)
        colors = np.array([stop.color for stop in stops], np.float32)[:, channels]
        positions = np.array([stop.position for stop in stops], np.float32)
        return Value(texture("ramp", factor=factor.node, colors=colors.ravel(), positions=positions, blend=blend))
    return v.table(np.array([ramp.evaluate(step / STEPS) for step in range(STEPS + 1)])[:, channels])(factor)


def sampled(function: Callable[[float], float], start: float, end: float, extrapolates: bool, at: Value) -> Value:
    samples = np.array([function(x) for x in np.linspace(start, end, STEPS + 1)])
    place = (at - start) / (end - start)
    result = v.table(samples)(place)
    if extrapolates:
        result += v.minimum(place, 0) * (STEPS * (samples[1] - samples[0]))
        result += v.maximum(place - 1, 0) * (STEPS * (samples[-1] - samples[-2]))
    return result


@translates("RGBCurve", "VectorCurve", "FloatCurve")
def curves(use: Use) -> Value:
    mapping, given = use.node.mapping, use[1]
    mapping.initialize()
    lines = list(mapping.curves)
    start = min(line.points[0].location.x for line in lines)
    end = max(line.points[-1].location.x for line in lines)

    def channel(index: int, at: Value) -> Value:
        def function(x: float) -> float:
            # The fourth curve, of all colours together, acts first.
            return float(mapping.evaluate(lines[index], mapping.evaluate(lines[3], x) if len(lines) == 4 else x))

        return sampled(function, start, end, mapping.extend == "EXTRAPOLATED", at)

    if len(lines) == 1:
        return v.mix(given, channel(0, given), use[0])
    return v.mix(given, v.combine(*map(channel, range(3), given.components())), use[0])


@translates("Blackbody")
def blackbody(use: Use) -> Value:
    # Colours change evenly with the inverse of the temperature.
    kelvins = 1 / np.linspace(1 / HOTTEST, 1 / COLDEST, STEPS + 1)
    colors = spectra.to_rgb(spectra.planck(spectra.VISIBLE, kelvins[:, None]) @ spectra.color_matching(spectra.VISIBLE))
    place = (1 / v.maximum(use["Temperature"], COLDEST) - 1 / HOTTEST) / (1 / COLDEST - 1 / HOTTEST)
    return v.table(np.maximum(colors / (colors @ v.LUMINANCE)[:, None], 0))(place)


@translates("Wavelength")
def wavelength(use: Use) -> Value:
    place = (use["Wavelength"] - spectra.VISIBLE[0]) / np.ptp(spectra.VISIBLE)
    colors = spectra.to_rgb(spectra.color_matching(spectra.VISIBLE)) / 2.52
    return v.maximum(v.table(colors)(place), 0) * v.less(abs(place - 0.5), 0.5)
