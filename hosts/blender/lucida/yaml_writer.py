"""Writes a graph as a scene file. Meshes, and images that Blender holds in memory, go into a folder beside it."""

from __future__ import annotations

import json
import os
import struct
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .binding import Kind
from .graph import Floats, Node, UniqueNames, in_order, nodes_in

_LISTED = ("light", "object")


def write_yaml(roots: Iterable[Node], kinds: Mapping[str, Kind], path: Path) -> None:
    """Nothing that is there is touched until every file has been written."""
    with tempfile.TemporaryDirectory(dir=path.parent) as draft:
        writer = _Writer(kinds, Path(draft), f"{path.stem}_files")
        for node in in_order(roots):
            writer.add(node)
        for name in writer.finish(path.name):
            (path.parent / name).parent.mkdir(exist_ok=True)
            os.replace(Path(draft, name), path.parent / name)


class _Writer:
    def __init__(self, kinds: Mapping[str, Kind], folder: Path, subfolder: str) -> None:
        self._kinds = kinds
        self._folder = folder
        self._subfolder = subfolder
        self._files: list[str] = []
        self._images: dict[int, str] = {}
        self._unique = UniqueNames()
        self._names: dict[Node, str] = {}
        self._singles: list[str] = []
        self._sections: dict[str, list[str]] = defaultdict(list)

    def add(self, node: Node) -> None:
        wanted = node.type if node.kind == "integrator" else node.name or node.type
        name = self._names[node] = _quoted(self._unique.take(node.kind, wanted))
        entries = [] if node.kind == "integrator" else [f"type: {node.type}"]
        if node.kind in _LISTED:
            entries.append(f"name: {name}")
        schema = self._kinds[node.kind].types[node.type].parameters
        for parameter, value in self._with_image_as_file(node.values).items():
            if value is not None:
                entries.append(f"{parameter}: {self._text(value, schema[parameter].type)}")
        definition = "{" + ", ".join(entries) + "}"

        if self._kinds[node.kind].single:
            self._singles.append(f"{node.kind}: {definition}")
        elif node.kind == "object" and node.type == "mesh":
            file = self._add_file("mesh", ".yaml", f"objects:\n  - {definition}\n".encode())
            self._sections["include"].append(f"  - {_quoted(file)}")
        else:
            self._sections[f"{node.kind}s"].append(f"  {'-' if node.kind in _LISTED else name + ':'} {definition}")

    def finish(self, name: str) -> list[str]:
        """Writes the scene itself, and returns all the files."""
        lines = ["version: 1", *self._singles]
        for section, entries in self._sections.items():
            lines += [f"{section}:", *entries]
        (self._folder / name).write_bytes("\n".join([*lines, ""]).encode("utf-8", "surrogateescape"))
        return [*self._files, name]

    def _text(self, value: Any, value_type: str) -> str:
        if isinstance(value, Node):
            return self._names[value]
        if nodes_in(value):
            return "[" + ", ".join(self._names[node] for node in value) + "]"
        if isinstance(value, str):
            return _quoted(value)
        array = np.asarray(value)
        if value_type == "transform":
            return f"{{matrix: {json.dumps(array.reshape(-1, 4)[:3].tolist())}}}"
        if array.ndim and array.dtype == np.float32:
            # Nine digits bring back every single-precision number.
            return "[" + ",".join(map("{:.9g}".format, array.ravel().tolist())) + "]"
        if array.size > 4:
            return json.dumps(array.ravel().tolist(), separators=(",", ":"))
        return json.dumps(array.ravel().tolist() if array.ndim else array.item())

    def _with_image_as_file(self, values: Mapping[str, Any]) -> Mapping[str, Any]:
        data, pixels = values.get("data"), values.get("pixels")
        source = pixels if data is None else data
        if source is None:
            return values
        if id(source) not in self._images:
            if data is None:
                width, height = values["size"]
                file = self._add_file("image", ".exr", _exr(np.asarray(pixels, np.float32).reshape(height, width, -1)))
            else:
                file = self._add_file("image", "", data)
            self._images[id(source)] = file
        return {**values, "data": None, "pixels": None, "size": None, "image": self._images[id(source)]}

    def _add_file(self, stem: str, suffix: str, contents: bytes) -> str:
        """Files are numbered, so that no name from the scene becomes part of a path."""
        name = f"{self._subfolder}/{stem}-{len(self._files) + 1}{suffix}"
        (self._folder / self._subfolder).mkdir(exist_ok=True)
        (self._folder / name).write_bytes(contents)
        self._files.append(name)
        return name


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _exr(pixels: Floats) -> bytes:
    """An uncompressed OpenEXR file. Blender saves only images that are added to the user's data."""
    height, width, count = pixels.shape
    if count % 2 == 0:
        # The format's colours are multiplied by alpha, and the library divides by it unless it is zero.
        pixels = pixels.copy()
        pixels[..., :-1] *= np.where(pixels[..., -1:] > 0, pixels[..., -1:], 1)
    channels = sorted(zip(("Y", "YA", "RGB", "RGBA")[count - 1], range(count), strict=True))
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    attributes = {
        "channels\0chlist": b"".join(struct.pack("<2s4i", name.encode(), 2, 0, 1, 1) for name, _ in channels) + b"\0",
        "compression\0compression": b"\0",
        "dataWindow\0box2i": window,
        "displayWindow\0box2i": window,
        "lineOrder\0lineOrder": b"\0",
        "pixelAspectRatio\0float": struct.pack("<f", 1),
        "screenWindowCenter\0v2f": struct.pack("<2f", 0, 0),
        "screenWindowWidth\0float": struct.pack("<f", 1),
    }
    header = struct.pack("<2i", 20000630, 2)
    header += b"".join(f"{name}\0".encode() + struct.pack("<i", len(data)) + data for name, data in attributes.items())
    header += b"\0"
    rows = np.empty(height, [("y", "<i4"), ("size", "<i4"), ("planes", "<f4", (count, width))])
    rows["y"], rows["size"] = np.arange(height), 4 * count * width
    rows["planes"] = pixels[..., [index for _, index in channels]].transpose(0, 2, 1)
    offsets = len(header) + 8 * height + rows.itemsize * np.arange(height, dtype="<u8")
    return b"".join([header, offsets.tobytes(), rows.tobytes()])
