"""The Image Texture and the Environment Texture."""

from __future__ import annotations

import math

from ..graph import texture
from . import values as v
from .inputs import in_object_space
from .pictures import Picture, has_known_colors, has_straight_colors
from .setting import POSITION
from .values import Value
from .vectors import texture_vector
from .walk import Use, translates

MISSING = (1, 0, 1)
FILTERS = {"Linear": "bilinear", "Closest": "nearest", "Cubic": "cubic", "Smart": "cubic"}
WRAPS = {"REPEAT": "repeat", "EXTEND": "clamp", "CLIP": "black", "MIRROR": "mirror"}


def pictures_of(use: Use) -> list[Picture]:
    image = use.node.image
    pictures = use.setting.pictures.of(image, use.node.image_user) if image else []
    if not pictures:
        use.lacks(f'The image "{image.name}" is missing or damaged' if image else "It has no image")
    elif image.source == "MOVIE":
        use.lacks("Frames of a movie")
    elif not has_known_colors(image):
        use.lacks(f"The colour space {image.colorspace_settings.name}")
    return pictures


def read(use: Use, picture: Picture, uv: Value, wrap: str) -> Value:
    node = use.node
    common = {"same_as": picture.node, "coordinates": uv.as_texture(), "filter": FILTERS[node.interpolation]}

    def channel(name: str, wrap: str) -> Value:
        return Value(texture("image", channel=name, color_space="linear", wrap_u=wrap, wrap_v=wrap, **common))

    if use.output == "Alpha":
        return Value(1) if node.image.alpha_mode == "NONE" else channel("alpha", wrap)
    color = channel("color", wrap)
    # Cycles holds colours multiplied by alpha, and divides again only if the node's alpha is used.
    if has_straight_colors(node.image) and not any(out.is_linked for out in node.outputs if out.name == "Alpha"):
        color *= channel("alpha", "clamp" if wrap == "black" else wrap)
    # It also filters before it decodes.
    return v.compute("from_srgb", color) if picture.is_srgb else color


def look_up(use: Use, pictures: list[Picture], uv: Value, wrap: str) -> Value:
    result = Value(MISSING if use.output == "Color" else 1)
    for picture in pictures:
        if picture.corner is None:
            return read(use, picture, uv, wrap)
        on_tile = uv - (*picture.corner, 0)
        result = v.where(v.dot(abs(v.floor(on_tile)), (1, 1, 0)), result, read(use, picture, on_tile, wrap))
    return result


def box_weights(normal: Value, blend: float) -> Value:
    """How much the projection along each axis counts."""
    shares = abs(normal) / v.dot(abs(normal), 1)
    x, y, z = shares.components()
    if blend <= 0:
        return v.where(v.less(v.maximum(x, z), y), (0, 1, 0), v.where(v.less(v.maximum(x, y), z), (0, 0, 1), (1, 0, 0)))
    limit = (1 + blend) / 2
    # Near a corner all three count. Elsewhere the weakest drops out, and the other two blend.
    weights = ((2 - limit) * shares + (limit - 1)) / blend
    for axis, weakest in ((1, y), (0, x), (2, z)):
        others = [float(other != axis) for other in range(3)]
        pair = v.clamp((shares / (1 - weakest) - (1 - limit)) / blend) * others
        weights = v.where(v.less(weakest, (1 - limit) * (1 - weakest)), pair, weights)
    for axis, (own, first, second) in enumerate(((x, y, z), (y, x, z), (z, x, y))):
        is_alone = v.less(limit * (own + v.maximum(first, second)), own)
        weights = v.where(is_alone, [float(other == axis) for other in range(3)], weights)
    return weights


def box_projections(use: Use, point: Value) -> list[tuple[Value, Value]]:
    normal = in_object_space(use.setting, use.setting.normal)
    x, y, z = point.components()
    mirrored = v.less(0, normal * (-1, 1, 1)).components()
    uvs = [
        v.combine(v.where(flip, 1 - a, a), b, 0)
        for flip, (a, b) in zip(mirrored, ((y, z), (x, z), (y, x)), strict=True)
    ]
    return list(zip(uvs, box_weights(normal, use.node.projection_blend).components(), strict=True))


def round_projection(point: Value, kind: str) -> Value:
    x, y, z = (2 * point - 1).components()
    up = 1 - v.acos(z / v.length(2 * point - 1)) / math.pi if kind == "SPHERE" else (z + 1) / 2
    return v.combine(0.5 - v.atan2(x, y) / math.tau, up, 0)


@translates("TexImage")
def image_texture(use: Use) -> Value:
    pictures, point, kind = pictures_of(use), texture_vector(use, use.setting.uv), use.node.projection
    wrap = WRAPS[use.node.extension]
    if kind == "BOX":
        return sum((look_up(use, pictures, uv, wrap) * weight for uv, weight in box_projections(use, point)), Value(0))
    return look_up(use, pictures, point if kind == "FLAT" else round_projection(point, kind), wrap)


@translates("TexEnvironment")
def environment_texture(use: Use) -> Value:
    pictures, direction = pictures_of(use), texture_vector(use, lambda: POSITION)
    unit = v.normalize(direction)
    x, y, z = unit.components()
    if use.node.projection == "MIRROR_BALL":
        return look_up(use, pictures, 0.5 + v.combine(x, z, 0) / v.sqrt(8 * (1 - y)), "repeat")
    color = look_up(use, pictures, v.combine(0.5 - v.atan2(y, x) / math.tau, 1 - v.acos(z) / math.pi, 0), "repeat")
    if len(pictures) == 1 and use.node.interpolation == "Linear":
        use.setting.panoramas[color] = (pictures[0], direction)
    return color
