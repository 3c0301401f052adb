"""Follows links through groups, reroutes and muted nodes, and has each node that it reaches translated once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import bpy

from .. import versions
from ..unsupported import Unsupported
from .setting import Setting
from .shader import Shader
from .values import Operand, Value, average, floor, less, luminance, value, where

MOST_NODES = 3000

Result = Value | Shader
Translation = Callable[["Use"], Result]
TRANSLATIONS: dict[str, Translation] = {}
Function = TypeVar("Function", bound=Translation)


class TooLargeError(Exception):
    pass


def translates(*names: str) -> Callable[[Function], Function]:
    """Makes a function the translation of these types of node. ShaderNode is left out of their names."""

    def register(function: Function) -> Function:
        TRANSLATIONS.update({name if "Node" in name else f"ShaderNode{name}": function for name in names})
        return function

    return register


def with_identifier(sockets: Any, identifier: str) -> bpy.types.NodeSocket | None:
    return next((socket for socket in sockets if socket.identifier == identifier), None)


def only_hands_on(node: bpy.types.Node) -> bool:
    return bool(node.type == "REROUTE" or (node.mute and node.outputs))


def default_of(socket: bpy.types.NodeSocket) -> Result:
    if socket.type == "SHADER":
        return Shader()
    default: Any = 0 if only_hands_on(socket.node) else getattr(socket, "default_value", 0)
    if isinstance(default, float | int):
        return Value(default)
    return Value([*default, 0][:3] if socket.type in ("RGBA", "VECTOR", "ROTATION") else 0)


def converted(result: Result, source: str, target: str) -> Result:
    if source == target:
        return result
    if isinstance(result, Shader):
        return result if target == "SHADER" else Value(0)
    if target == "SHADER":
        return Shader(emission=result)
    if target not in ("VALUE", "INT", "BOOLEAN"):
        return result
    number = luminance(result) if source == "RGBA" else average(result) if source == "VECTOR" else result
    if target == "INT":
        return where(less(number, 0), -floor(-number), floor(number))
    return less(0, number) if target == "BOOLEAN" else number


class Scope:
    """A node tree where it is used: at the top, or by one group node."""

    def __init__(self, tree: bpy.types.NodeTree, setting: Setting, user: Use | None = None) -> None:
        self.tree, self.setting, self.user = tree, setting, user
        self.top: Scope = user.scope.top if user else self
        self.translated = 0
        self._feeds = {link.to_socket: link.from_socket for link in tree.links if link.is_valid and not link.is_muted}
        self._groups: dict[bpy.types.Node, Scope] = {}
        self._results: dict[bpy.types.NodeSocket, Result] = {}

    def route(self, socket: bpy.types.NodeSocket) -> tuple[Scope, list[bpy.types.NodeSocket]]:
        """The sockets from an input back to a node's own output, or else to the input whose default counts."""
        scope, sockets = self, [socket]
        while (output := scope._feeds.get(sockets[-1])) is not None and output.enabled:
            if len(sockets) > MOST_NODES:
                raise TooLargeError
            onward = scope._input_behind(output)
            if onward is None:
                return scope, [*sockets, output]
            if onward[1] is None:
                break
            scope = onward[0]
            sockets += [output, onward[1]]
        while versions.INLINES_NODE_TREES and only_hands_on(sockets[-1].node):
            del sockets[-2:]
        return scope, sockets

    def _input_behind(self, output: bpy.types.NodeSocket) -> tuple[Scope, bpy.types.NodeSocket | None] | None:
        """Where an output only hands on what an input gets: that input, or None for it if there is none."""
        node = output.node
        if node.mute:
            return self, next((link.from_socket for link in node.internal_links if link.to_socket == output), None)
        if node.type == "REROUTE":
            return self, node.inputs[0]
        if node.type == "GROUP_INPUT":
            user = self.user
            return (user.scope, with_identifier(user.node.inputs, output.identifier)) if user else (self, None)
        if not hasattr(node, "node_tree"):
            return None
        if node.node_tree is None:
            return self, None
        if node not in self._groups:
            self._count()
            self._groups[node] = Scope(node.node_tree, self.setting, Use(self, node))
        ends = (end for end in node.node_tree.nodes if end.type == "GROUP_OUTPUT" and end.is_active_output)
        return self._groups[node], next((with_identifier(end.inputs, output.identifier) for end in ends), None)

    def _count(self) -> None:
        self.top.translated += 1
        if self.top.translated > MOST_NODES:
            raise TooLargeError

    def result_at(self, socket: bpy.types.NodeSocket) -> Result:
        """What an input gets."""
        scope, sockets = self.route(socket)
        start = sockets.pop()
        if start.is_output and start not in scope._results:
            self._count()
            translation = TRANSLATIONS.get(start.node.bl_idname, stand_in)
            scope._results[start] = translation(Use(scope, start.node, start))
        result, kind = scope._results[start] if start.is_output else default_of(start), start.type
        if versions.INLINES_NODE_TREES and isinstance(result, Value) and result.known is None:
            del sockets[1:]
        for step in reversed(sockets):
            result, kind = converted(result, kind, step.type), step.type
        return result


@dataclass(frozen=True)
class Use:
    """A node, and the output of it that is wanted. Sockets go by their identifiers, which outlast their names."""

    scope: Scope
    node: Any
    socket: Any = None

    @property
    def output(self) -> str:
        return str(self.socket.identifier)

    @property
    def setting(self) -> Setting:
        return self.scope.setting

    def __getitem__(self, key: str | int) -> Value:
        result = self.scope.result_at(self._input(key))
        assert isinstance(result, Value)
        return result

    def shader(self, key: str | int) -> Shader:
        result = self.scope.result_at(self._input(key))
        assert isinstance(result, Shader)
        return result

    def get(self, identifier: str, otherwise: Operand) -> Value:
        """For an input that not every version of Blender has."""
        return value(otherwise) if self._input(identifier) is None else self[identifier]

    def source(self, identifier: str) -> Use | None:
        """The node that feeds an input."""
        if self._input(identifier) is None:
            return None
        scope, sockets = self.scope.route(self._input(identifier))
        return Use(scope, sockets[-1].node, sockets[-1]) if sockets[-1].is_output else None

    def linked(self, identifier: str) -> Value | None:
        """For an input whose own value does not count, such as a normal."""
        if self._input(identifier) is None:
            return None
        _, (*hops, start) = self.scope.route(own := self._input(identifier))
        is_blank = start.hide_value and own.name != "Vector"
        is_given = start.is_output or (versions.INLINES_NODE_TREES and hops and not is_blank)
        return self[identifier] if is_given else None

    def lacks(self, feature: str) -> None:
        """Lists something of this node as not supported."""
        names, use = [self.node.name], self
        while use.scope.user:
            use = use.scope.user
            names.insert(0, use.node.name)
        self.setting.unsupported.add(Unsupported(feature, " > ".join(names)))

    def lacks_unless_zero(self, identifier: str, feature: str) -> None:
        if not self.get(identifier, 0).equals(0):
            self.lacks(feature)

    def _input(self, key: str | int) -> Any:
        return self.node.inputs[key] if isinstance(key, int) else with_identifier(self.node.inputs, key)


def stand_in(use: Use) -> Result:
    """For a node that has no translation: it hands on an input of the same name, or gives zero."""
    use.lacks(f"The {use.node.bl_label} node")
    if use.socket.type == "SHADER":
        return Shader()
    return use.setting.normal if use.output == "Normal" else use.get(use.output, 0)
