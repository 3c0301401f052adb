"""A Lucida scene as plain data. The export makes it, and a writer hands it to a renderer or to a YAML file."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Color = tuple[float, float, float]


@dataclass(frozen=True, eq=False)
class Node:
    """One node with the parameters of docs/reference.md. Neither it nor its arrays change once it is made.

    A value is a bool, a number, a str (a choice or an absolute path), bytes, a tuple of numbers, a NumPy array,
    a Node or a tuple of Nodes. A transform is an array of 3x4 or 4x4. A value of None is left at its default.
    A Node that is used in several places is written once.

    A node with a key takes the place of the earlier one with that key, and only the values that differ are sent.
    The name is for messages and files, and need not be unique.
    """

    kind: str
    type: str
    values: Mapping[str, Any] = field(default_factory=dict)
    name: str = ""
    key: Hashable = None

    def references(self) -> Iterator[Node]:
        for value in self.values.values():
            yield from nodes_in(value)


def nodes_in(value: object) -> tuple[Node, ...]:
    if isinstance(value, Node):
        return (value,)
    return value if isinstance(value, tuple) and value and isinstance(value[0], Node) else ()


def texture(type_name: str, /, **values: Any) -> Node:
    return Node("texture", type_name, values)


def material(type_name: str, /, **values: Any) -> Node:
    return Node("material", type_name, values)


def in_order(roots: Iterable[Node]) -> Iterator[Node]:
    """The nodes and all that they refer to, each once and after what it refers to. Chains may be of any length."""
    seen: set[Node] = set()
    stack: list[tuple[Node | None, Iterator[Node]]] = [(None, iter(roots))]
    while stack:
        owner, references = stack[-1]
        node = next(references, None)
        if node is None:
            stack.pop()
            if owner:
                yield owner
        elif node not in seen:
            seen.add(node)
            stack.append((node, node.references()))


class UniqueNames:
    """Lucida wants the names within a kind to differ, and Blender's need not: they may come from two files."""

    def __init__(self) -> None:
        self._uses: Counter[tuple[str, str]] = Counter()

    def take(self, kind: str, wanted: str) -> str:
        name = wanted
        while self._uses[kind, name]:
            self._uses[kind, wanted] += 1
            name = f"{wanted} ({self._uses[kind, wanted]})"
        self._uses[kind, name] = 1
        return name
