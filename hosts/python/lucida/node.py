"""One thing in a scene."""

from __future__ import annotations

import os
import struct
from typing import TYPE_CHECKING, Any

import numpy as np

from . import abi
from .abi import Element
from .schema import Type
from .values import as_numbers, copy_of, decode, encode

if TYPE_CHECKING:
    from .renderer import Renderer

_EMPTY = {"references": Element.NODE, "choices": Element.TEXT, "bytes": Element.BYTE}


class Node:
    """A camera, material, object or the like, whose parameters are its items: `ball["radius"] = 2`.

    A value is a bool, a number, text, a path, bytes, a node, a list of nodes or names, or anything that NumPy takes
    for an array of numbers. A transform is a 4 x 4 or 3 x 4 matrix with the translation in its last column.
    None stands for the default.
    """

    __slots__ = ("handle", "renderer")

    def __init__(self, renderer: Renderer, handle: int) -> None:
        self.renderer = renderer
        self.handle = handle

    def set(self, /, **parameters: object) -> Node:
        for parameter, value in parameters.items():
            self[parameter] = value
        return self

    def remove(self) -> None:
        self.renderer._call("remove_node", self.handle)

    @property
    def kind(self) -> str:
        return decode(self._describe().kind)

    @property
    def type(self) -> str:
        return decode(self._describe().type)

    @property
    def name(self) -> str:
        return decode(self._describe().name)

    @property
    def schema(self) -> Type:
        return self.renderer.kinds[self.kind].types[self.type]

    def __setitem__(self, parameter: str, value: object) -> None:
        if value is None:
            del self[parameter]
        elif isinstance(value, Node):
            self._store(parameter, Element.NODE, struct.pack("Q", value.handle), 1)
        elif isinstance(value, float):
            self._store(parameter, Element.FLOAT64, struct.pack("d", value), 1)
        elif isinstance(value, bytes | bytearray):
            self._store(parameter, Element.BYTE, bytes(value), len(value))
        elif isinstance(value, list | tuple) and not value:
            known = self.schema.parameters.get(parameter)
            self._store(parameter, _EMPTY.get(known.type if known else "", Element.INT64), None, 0)
        elif isinstance(value, list | tuple) and all(isinstance(item, Node) for item in value):
            handles = struct.pack(f"{len(value)}Q", *(node.handle for node in value))
            self._store(parameter, Element.NODE, handles, len(value))
        elif isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
            self[parameter] = ",".join(value)
        elif isinstance(value, str | os.PathLike):
            text = encode(value)
            self._store(parameter, Element.TEXT, text, len(text))
        else:
            element, array = as_numbers(parameter, value)
            self._store(parameter, element, array.ctypes.data, array.size)

    def __getitem__(self, parameter: str) -> Any:
        """The value that was set, or else the default. Several numbers come as a NumPy array of the caller's own."""
        lent = abi.Array()
        self.renderer._call("get_value", self.handle, encode(parameter), lent)
        if lent.element == Element.NONE:
            return None
        array = copy_of(lent)
        schema = self.schema.parameters[parameter]
        if lent.element == Element.NODE:
            nodes = [Node(self.renderer, handle) for handle in array.tolist()]
            return nodes if schema.type == "references" else nodes[0]
        match schema.type:
            case "boolean" | "integer" | "number":
                return array.item()
            case "choice" | "path" | "text":
                return decode(array.tobytes())
            case "choices":
                return [name.strip() for name in decode(array.tobytes()).split(",") if name]
            case "bytes":
                return array.tobytes()
            case "transform":
                return np.append(array, (0, 0, 0, 1)).reshape(4, 4)
            case "floats" if schema.components and schema.components > 1:
                return array.reshape(-1, schema.components)
        return array

    def __delitem__(self, parameter: str) -> None:
        self.renderer._call("unset_value", self.handle, encode(parameter))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.renderer is other.renderer and self.handle == other.handle

    def __hash__(self) -> int:
        return hash(self.handle)

    def __repr__(self) -> str:
        return f"<lucida.Node {self.handle}>"

    def _store(self, parameter: str, element: int, data: bytes | int | None, count: int) -> None:
        self.renderer._call("set_value", self.handle, encode(parameter), element, data, count)

    def _describe(self) -> abi.NodeInfo:
        info = abi.NodeInfo()
        self.renderer._call("describe_node", self.handle, info)
        return info
