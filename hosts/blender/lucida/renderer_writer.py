"""Keeps a renderer's scene equal to a graph, by sending what has changed."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import binding
from .graph import Node, UniqueNames, in_order, nodes_in


@dataclass
class _Sent:
    target: binding.Node
    removable: bool
    values: dict[str, Any] = field(default_factory=dict)


class RendererWriter:
    """Each writer looks after its own nodes, so what changes often can have one to itself."""

    def __init__(self, renderer: binding.Renderer, kinds: Mapping[str, binding.Kind]) -> None:
        self._renderer = renderer
        self._kinds = kinds
        self._sent: dict[Hashable, _Sent] = {}
        self._names = UniqueNames()

    def write(self, roots: Iterable[Node]) -> Edits:
        edits = Edits()
        earlier, self._sent = self._sent, {}
        targets: dict[Node, binding.Node] = {}
        for node in in_order(roots):
            key = (node.kind, node.type, node if node.key is None else node.key)
            sent = self._sent[key] = earlier.pop(key) if key in earlier else self._create(node, edits)
            targets[node] = sent.target
            values = {name: _resolved(value, targets) for name, value in node.values.items() if value is not None}
            _update(sent, values, edits)
        for sent in earlier.values():
            if sent.removable:
                sent.target.remove()
                edits.count += 1
        return edits

    def _create(self, node: Node, edits: Edits) -> _Sent:
        edits.count += 1
        if node.kind == "integrator":
            return _Sent(self._renderer.find(node.kind, node.type), removable=False)
        name = self._names.take(node.kind, node.name) if node.name else None
        target = self._renderer.create(node.kind, node.type, name)
        return _Sent(target, removable=not self._kinds[node.kind].single)


@dataclass
class Edits:
    """What a write did. A value that the library refuses stays as it was, so that it does not cost the picture."""

    count: int = 0
    refusals: list[str] = field(default_factory=list)


def _update(sent: _Sent, values: dict[str, Any], edits: Edits) -> None:
    for name in {**sent.values, **values}:
        if not _same(sent.values.get(name), values.get(name)):
            edits.count += 1
            try:
                sent.target[name] = values.get(name)
            except binding.InputError as error:
                edits.refusals.append(str(error))
    sent.values = values


def _resolved(value: Any, targets: dict[Node, binding.Node]) -> Any:
    if isinstance(value, Node):
        return targets[value]
    return tuple(targets[node] for node in nodes_in(value)) or value


def _same(old: Any, new: Any) -> bool:
    if old is new or old is None or new is None:
        return old is new
    if isinstance(old, np.ndarray) or isinstance(new, np.ndarray):
        return np.array_equal(old, new)
    return bool(old == new)
