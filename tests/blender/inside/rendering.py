"""Renders, and reads the result without adding to Blender's data."""

import struct
import tempfile
from pathlib import Path

import bpy
import numpy as np


def render(engine: str) -> np.ndarray:
    """RGBA, with the bottom row first."""
    return render_passes(engine)["Combined"]


def render_passes(engine: str) -> dict[str, np.ndarray]:
    bpy.context.scene.render.engine = engine
    bpy.ops.render.render()
    return last_result()


def use_plain_exr() -> None:
    settings = bpy.context.scene.render.image_settings
    if bpy.app.version >= (5, 0):
        settings.media_type, settings.use_exr_interleave = "MULTI_LAYER_IMAGE", True
    settings.file_format, settings.color_depth, settings.exr_codec = "OPEN_EXR_MULTILAYER", "32", "NONE"


def last_result(layer: str = "") -> dict[str, np.ndarray]:
    use_plain_exr()
    with tempfile.TemporaryDirectory() as folder:
        bpy.data.images["Render Result"].save_render(f"{folder}/result.exr")
        return read_plain_exr(f"{folder}/result.exr", layer)


def read_plain_exr(path: str, layer: str = "") -> dict[str, np.ndarray]:
    """The passes of an uncompressed file of one part, by name."""
    contents = Path(path).read_bytes()
    attributes, at = {}, 8
    while contents[at]:
        name, kind, _ = contents[at : at + 512].split(b"\0", 2)
        at += len(name) + len(kind) + 6
        (size,) = struct.unpack_from("<i", contents, at - 4)
        attributes[name] = contents[at : at + size]
        at += size
    channels, rest = [], attributes[b"channels"]
    while rest[0]:
        name, rest = rest.split(b"\0", 1)
        channels.append(name.decode().rsplit(".", 1))
        rest = rest[16:]
    left, top, right, bottom = struct.unpack("<4i", attributes[b"dataWindow"])
    width, height = right - left + 1, bottom - top + 1
    rows = np.frombuffer(
        contents, [("place", "<i8"), ("planes", "<f4", (len(channels), width))], height, at + 1 + 8 * height
    )
    passes: dict[str, list[np.ndarray]] = {}
    for index, (name, _) in sorted(enumerate(channels), key=lambda each: "RGBAXYZW".index(each[1][1])):
        if name.startswith(layer):
            passes.setdefault(name.split(".")[-1], []).append(rows["planes"][::-1, index])
    return {name: np.stack(planes, axis=-1) for name, planes in passes.items()}
