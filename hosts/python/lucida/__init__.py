"""The Lucida ray tracer, from Python.

    with lucida.Renderer() as renderer:
        renderer.load("scenes/cornell.yaml")
        pixels = renderer.render(samples=64)
        renderer.save("cornell.png")

Imports are relative, so that the package also works under another name or inside another package.
"""

from .errors import (
    CancelledError,
    EngineLostError,
    HandleError,
    InputError,
    LucidaError,
    OutOfMemoryError,
    SceneWarning,
    StateError,
)
from .library import find_library
from .node import Node
from .renderer import Renderer
from .schema import Kind, Parameter, Type

__all__ = [
    "CancelledError",
    "EngineLostError",
    "HandleError",
    "InputError",
    "Kind",
    "LucidaError",
    "Node",
    "OutOfMemoryError",
    "Parameter",
    "Renderer",
    "SceneWarning",
    "StateError",
    "Type",
    "find_library",
]
