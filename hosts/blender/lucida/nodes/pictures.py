"""Blender's images, as the files, packed bytes or pixels that the renderer reads."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..graph import Node

LINEAR_SPACES = (
    "Raw",
    "Linear",
    "Linear Rec.709",
    "Linear BT.709 I-D65",
    "lin_rec709",
    "scene_linear",
    "Working Space",
)
FIRST_TILE = 1001
# Of the formats that the renderer is given to decode: PNG, JPEG, OpenEXR, Radiance, BMP, WebP, and in a file TIFF.
SIGNATURES = (b"\x89PNG", b"\xff\xd8", b"\x76\x2f\x31\x01", b"#?", b"BM", b"RIFF")
FILE_SIGNATURES = (*SIGNATURES, b"II*\0", b"MM\0*")


@dataclass(frozen=True)
class Picture:
    """`node` only holds the pixels, which each lookup shares. A tile of a UDIM image has its own `corner` in UV."""

    node: Node
    is_srgb: bool
    corner: tuple[int, int] | None = None


class Pictures:
    """Reads each image once."""

    def __init__(self) -> None:
        self._known: dict[str, dict[tuple[str, str], list[Picture]]] = {}

    def forget(self, image: bpy.types.Image) -> None:
        self._known.pop(image.name_full, None)

    def of(self, image: bpy.types.Image, user: bpy.types.ImageUser) -> list[Picture]:
        """The image, or its tiles. There are none if its file is missing."""
        image = image.original
        stored = image.filepath_from_user(image_user=user) if image.source == "SEQUENCE" else image.filepath_raw
        path = bpy.path.native_pathsep(bpy.path.abspath(stored, library=image.library))
        key = (path, image.colorspace_settings.name)
        if key not in self._known.get(image.name_full, {}):
            self._known[image.name_full] = {key: read(image, os.path.abspath(path))}
        return self._known[image.name_full][key]


def has_known_colors(image: bpy.types.Image) -> bool:
    space = image.colorspace_settings
    return bool(space.is_data or space.name in ("sRGB", *LINEAR_SPACES))


def read(image: bpy.types.Image, path: str) -> list[Picture]:
    space = image.colorspace_settings
    is_srgb = not space.is_data and "srgb" in space.name.lower() and "linear" not in space.name.lower()

    def picture(values: dict[str, Any], corner: tuple[int, int] | None = None) -> list[Picture]:
        # Blender decodes what it holds as floats.
        is_encoded = is_srgb and not ("pixels" in values and image.is_float)
        return [Picture(Node("texture", "image", values, image.name), is_encoded, corner)] if values else []

    if image.source == "TILED":
        packed = {file.tile_number: file.packed_file for file in image.packed_files}
        tiles = []
        for number in (tile.number for tile in image.tiles):
            row, column = divmod(number - FIRST_TILE, 10)
            name = path.replace("<UDIM>", str(number)).replace("<UVTILE>", f"u{column + 1}_v{row + 1}")
            tiles += picture(contents(packed.get(number), name), (column, row))
        return tiles
    if image.source in ("FILE", "SEQUENCE") and not image.is_dirty:
        encoded = contents(image.packed_file, path)
        # A Targa file has no signature.
        if image.source == "SEQUENCE" or path.lower().endswith(".tga") or is_for_the_renderer(encoded):
            return picture(encoded)
    return picture(pixels(image))


def is_for_the_renderer(encoded: dict[str, Any]) -> bool:
    """Anything else is left to Blender, which knows more formats, and has no pixels for what it cannot read."""
    if "image" not in encoded:
        return bool(encoded.get("data", b"").startswith(SIGNATURES))
    with suppress(OSError), open(encoded["image"], "rb") as file:
        return file.read(4).startswith(FILE_SIGNATURES)
    return False


def contents(packed: bpy.types.PackedFile | None, path: str) -> dict[str, Any]:
    if packed is not None:
        return {"data": bytes(packed.data)}
    return {"image": path} if os.path.isfile(path) else {}


def pixels(image: bpy.types.Image) -> dict[str, Any]:
    width, height = image.size
    if width * height == 0:
        return {}
    rows = np.empty((height, width, image.channels), np.float32)
    image.pixels.foreach_get(rows.reshape(-1))
    if image.channels == 4:
        alpha = rows[..., 3:]
        if (alpha == 1).all():
            rows = rows[..., :3]
        elif image.is_float and has_straight_colors(image):
            np.divide(rows[..., :3], alpha, out=rows[..., :3], where=alpha > 0)
    return {"pixels": np.nan_to_num(rows[::-1], posinf=65504, neginf=-65504).ravel(), "size": (width, height)}


def has_straight_colors(image: bpy.types.Image) -> bool:
    """Whether its alpha is a coverage, by which Cycles multiplies its colours."""
    return image.alpha_mode in ("STRAIGHT", "PREMUL") and not image.colorspace_settings.is_data
