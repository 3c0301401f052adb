"""The Sky Texture."""

from __future__ import annotations

import math

import numpy as np

from .. import versions
from ..graph import texture
from . import atmosphere, spectra
from . import values as v
from .setting import Sun
from .values import Value
from .vectors import texture_vector
from .walk import Use, translates

# Preetham et al. 1999. For Y, x and y: Perez's five coefficients, as a slope and an offset in the turbidity.
PEREZ = np.array(
    [
        [[0.1787, -1.4630], [-0.3554, 0.4275], [-0.0227, 5.3251], [0.1206, -2.5771], [-0.0670, 0.3703]],
        [[-0.0193, -0.2592], [-0.0665, 0.0008], [-0.0004, 0.2125], [-0.0641, -0.8989], [-0.0033, 0.0452]],
        [[-0.0167, -0.2608], [-0.0950, 0.0092], [-0.0079, 0.2102], [-0.0441, -1.6537], [-0.0109, 0.0529]],
    ]
)
# x and y at the zenith, by falling powers of the turbidity and of the sun's angle from there.
ZENITH = np.array(
    [
        [
            [0.00166, -0.00375, 0.00209, 0],
            [-0.02903, 0.06377, -0.03202, 0.00394],
            [0.11693, -0.21196, 0.06052, 0.25886],
        ],
        [
            [0.00275, -0.00610, 0.00317, 0],
            [-0.04214, 0.08970, -0.04153, 0.00516],
            [0.15346, -0.26756, 0.06670, 0.26688],
        ],
    ]
)
# The mean brightness of the sun's disc, over that of its centre.
LIMB_DARKENING = 0.8


def preetham(direction: Value, to_sun: v.Numbers, turbidity: float) -> Value:
    a, b, c, d, e = (PEREZ @ (turbidity, 1)).T

    def perez(height: Value, sun_cosine: Value) -> Value:
        near_sun: Value = 1 + v.exp(v.acos(sun_cosine) * d) * c + sun_cosine**2 * e
        return near_sun * v.value(1 + v.exp(b / height) * a)

    angle = math.acos(np.clip(to_sun[2], -1, 1))
    brightness = (4.0453 * turbidity - 4.9710) * math.tan((4 / 9 - turbidity / 120) * (math.pi - 2 * angle))
    chromaticity = ZENITH @ angle ** np.arange(3.0, -1, -1) @ turbidity ** np.arange(2.0, -1, -1)
    zenith = Value([0.06 * (brightness - 0.2155 * turbidity + 2.4192), *chromaticity]) / perez(
        Value(1), Value(to_sun[2])
    )
    here = zenith * perez(v.maximum(direction.component(2), 0.001), v.dot(direction, to_sun))
    luminance, x, y = here.components()
    xyz = v.combine(x, y, 1 - x - y) * (luminance / y)
    return v.maximum(v.combine(*(v.dot(xyz, row) for row in spectra.XYZ_TO_RGB)), 0)


def physical(use: Use, direction: Value) -> Value:
    node = use.node
    elevation = math.asin(math.sin(node.sun_elevation))
    bearing = node.sun_rotation + (math.pi if math.cos(node.sun_elevation) < 0 else 0)
    ahead = np.array([math.sin(bearing), math.cos(bearing), 0])
    air = atmosphere.Air(
        elevation, node.altitude / 1000, node.air_density, versions.aerosol_density(node), node.ozone_density
    )
    model = atmosphere.multiple_scattering if node.sky_type == "MULTIPLE_SCATTERING" else atmosphere.single_scattering
    sky = model(air)

    around = abs(v.atan2(v.dot(direction, np.cross(ahead, (0, 0, 1))), v.dot(direction, ahead))) / math.pi
    up = 1 - v.acos(direction.component(2)) * (2 / math.pi)
    uv = v.combine(v.sqrt(around), 0.5 + 0.5 * up / v.sqrt(abs(up)), 0)
    pixels = {"pixels": np.maximum(sky.radiance, 0).astype(np.float32).ravel(), "size": sky.radiance.shape[1::-1]}
    color = Value(texture("image", **pixels, coordinates=uv.as_texture(), wrap_u="clamp", wrap_v="clamp"))

    if model is atmosphere.single_scattering:
        use.setting.smooth_skies.add(color)

    risen = np.clip(0.5 + elevation / max(node.sun_size, 1e-6), 0, 1)
    if node.sun_disc and not use.setting.is_world:
        use.lacks("The sun's disc outside a world")
    elif node.sun_disc and risen > 0:
        to_sun = ahead * math.cos(elevation) + (0, 0, math.sin(elevation))
        irradiance = np.maximum(sky.sun_irradiance, 0) * (LIMB_DARKENING * node.sun_intensity * risen)
        use.setting.suns.append(Sun(color, to_sun, irradiance, node.sun_size))
    return color


@translates("TexSky")
def sky_texture(use: Use) -> Value:
    node, direction = use.node, v.normalize(texture_vector(use))
    if node.sky_type not in ("PREETHAM", "HOSEK_WILKIE"):
        return physical(use, direction)
    color = preetham(direction, np.array(node.sun_direction.normalized()), node.turbidity)
    if node.sky_type == "PREETHAM":
        return color
    use.lacks("The Hosek / Wilkie sky")
    return color * 0.3
