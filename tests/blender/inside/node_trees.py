"""Node trees written as expressions, and scenes that show many of them side by side."""

from __future__ import annotations

import importlib
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import bpy
import numpy as np
import stage
from mathutils import Euler, Matrix

TILE = 20
# So that no two of the spaces of the world, the objects and the camera agree.
RIG = Matrix.Translation((0.3, -0.2, 0.5)) @ Euler((0.9, 0.2, 0.4)).to_matrix().to_4x4()


@dataclass(frozen=True, eq=False)
class Wire:
    """An output of a node that is yet to be made."""

    kind: str
    inputs: dict[int | str, Any] = field(default_factory=dict)
    properties: dict[str, Any] = field(default_factory=dict)
    edit: Callable[[Any], Any] | None = None
    output: int | str = 0

    def __getitem__(self, output: int | str) -> Wire:
        return replace(self, output=output)


def node(kind: str, /, *inputs: Any, edit: Callable[[Any], Any] | None = None, **values: Any) -> Wire:
    """A capital letter marks an input, whose spaces are written as underscores. A function gives a value late."""
    named = {name: value for name, value in values.items() if name[0].isupper()}
    properties = {name: value for name, value in values.items() if name not in named}
    return Wire(kind, {**dict(enumerate(inputs)), **named}, properties, edit)


def type_name(kind: str) -> str:
    return kind if "Node" in kind else f"ShaderNode{kind}"


def exists(kind: str) -> bool:
    return hasattr(bpy.types, type_name(kind))


def choices(kind: str, name: str) -> list[str]:
    """All that this Blender offers."""
    properties = getattr(bpy.types, type_name(kind)).bl_rna.properties if exists(kind) else {}
    return [item.identifier for item in properties[name].enum_items] if name in properties else []


def socket(sockets: Any, key: int | str) -> Any:
    if isinstance(key, int):
        return [each for each in sockets if each.enabled][key]
    return next(each for each in sockets if each.identifier in (key, key.replace("_", " ")))


def connect(tree: bpy.types.NodeTree, value: Any, target: bpy.types.NodeSocket) -> None:
    if isinstance(value, Wire):
        tree.links.new(socket(make(tree, value).outputs, value.output), target)
    elif value is not None:
        target.default_value = (*value, 1)[:4] if target.type == "RGBA" else value


def make(tree: bpy.types.NodeTree, wire: Wire) -> bpy.types.Node:
    made = tree.nodes.new(type_name(wire.kind))
    stage.set_all(made, **{name: value() if callable(value) else value for name, value in wire.properties.items()})
    for key, value in wire.inputs.items():
        connect(tree, value, socket(made.inputs, key))
    if wire.edit:
        wire.edit(made)
    return made


def group(inputs: dict[str, str], result: str, body: Callable[[Wire], Wire]) -> Callable[[], bpy.types.NodeTree]:
    """`inputs` names the types of the sockets, such as Float. `body` is given the Group Input."""

    def build() -> bpy.types.NodeTree:
        tree = bpy.data.node_groups.new("Group", "ShaderNodeTree")
        for way, name, kind in [("OUTPUT", "Result", result), *(("INPUT", *each) for each in inputs.items())]:
            if bpy.app.version >= (4, 0):
                tree.interface.new_socket(name, in_out=way, socket_type=f"NodeSocket{kind}")
            else:
                (tree.inputs if way == "INPUT" else tree.outputs).new(f"NodeSocket{kind}", name)
        make(tree, node("NodeGroupOutput", body(node("NodeGroupInput"))))
        return tree

    return build


def fill(owner: bpy.types.ID, output: Wire) -> Any:
    tree = stage.use_nodes(owner)
    tree.nodes.clear()
    make(tree, output)
    return owner


def material(name: str, wire: Wire) -> bpy.types.Material:
    return fill(bpy.data.materials.new(name), wire if wire.kind == "OutputMaterial" else node("OutputMaterial", wire))


def world(shader: Wire) -> None:
    bpy.context.scene.world = fill(bpy.data.worlds.new("World"), node("OutputWorld", shader))
    stage.set_all(bpy.context.scene.world.cycles, sampling_method="MANUAL", sample_map_resolution=128)


def vector_math(operation: str, *inputs: Any) -> Wire:
    return node("VectorMath", *inputs, operation=operation)


def raised(wire: Wire, scale: float = 0.5) -> Wire:
    """So that negative values show."""
    return vector_math("MULTIPLY_ADD", wire, (scale,) * 3, (0.5,) * 3)


def shape(kind: str) -> bpy.types.Mesh:
    """It has a second UV map and a colour attribute."""
    options = {"size": 2} if kind == "plane" else {"segments": 48, "ring_count": 24}
    made = stage.primitive(kind, smooth=kind != "plane", **options)
    mesh = made.data
    bpy.data.objects.remove(made)
    corners = np.array([mesh.vertices[loop.vertex_index].co for loop in mesh.loops], np.float32)
    mesh.uv_layers.new(name="Second").data.foreach_set("uv", (0.5 + 0.4 * corners[:, ::-1][:, 1:]).ravel())
    colors = 0.5 + 0.4 * np.hstack([corners[:, ::-1], -corners[:, :1]])
    mesh.color_attributes.new("Paint", "FLOAT_COLOR", "CORNER").data.foreach_set("color", colors.ravel())
    mesh.materials.append(None)
    return mesh


def tiles(source: str, kind: str, samples: int) -> list[str]:
    """One object in each square of the picture, for the materials of "module.function". Returns their names."""
    stage.reset()
    module, function = source.split(".")
    cases = getattr(importlib.import_module(module), function)()
    columns = math.ceil(math.sqrt(len(cases)))
    rows = math.ceil(len(cases) / columns)
    stage.make_comparable((columns * TILE, rows * TILE), samples)
    stage.set_scene(render__film_transparent=True, cycles__pixel_filter_type="BOX")
    distance = 10.0 * columns
    stage.set_all(bpy.context.scene.camera.data, sensor_fit="HORIZONTAL", lens=360, clip_end=2 * distance)
    bpy.context.scene.camera.matrix_world = RIG @ Matrix.Translation((0, 0, distance))

    mesh = shape(kind)
    size = (0.5, 0.5, 0.5) if kind == "plane" else (0.46, 0.42, 0.44)
    turn = Euler((0, 0, 0) if kind == "plane" else (-1.0, 0.3, 0.2))
    for index, (name, wire) in enumerate(cases.items()):
        row, column = divmod(index, columns)
        place = Matrix.LocRotScale((column - (columns - 1) / 2, row - (rows - 1) / 2, 0), turn, size)
        if name.endswith("from behind"):
            place @= Matrix.Rotation(math.pi, 4, "X")
        made = stage.add(mesh, name, matrix_world=RIG @ place, color=(0.2, 0.5, 0.7, 0.6), pass_index=3)
        stage.set_all(made.material_slots[0], link="OBJECT", material=stage.set_all(material(name, wire), pass_index=2))
    return list(cases)


def glowing(cases: dict[str, Wire]) -> dict[str, Wire]:
    return {name: node("Emission", wire) for name, wire in cases.items()}
