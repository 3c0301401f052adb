"""The parts from which the tests build scenes."""

from collections.abc import Sequence
from typing import Any

import bpy
from mathutils import Vector

Triple = Sequence[float]


def set_all(target: Any, **values: Any) -> Any:
    """Two underscores in a name stand for a dot."""
    for name, value in values.items():
        *path, last = name.split("__")
        owner = target
        for step in path:
            owner = getattr(owner, step)
        setattr(owner, last, value)
    return target


def set_scene(**values: Any) -> None:
    set_all(bpy.context.scene, **values)


def reset() -> None:
    """An empty, small scene with a black world, and a camera that looks down at the origin from the front."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = bpy.context.scene
    scene.camera = add(bpy.data.cameras.new("Camera"), location=(1, -5, 3))
    aim(scene.camera, (0, 0, 0.4))
    make_comparable((64, 48), samples=32)


def make_comparable(size: tuple[int, int], samples: int) -> None:
    """Turns off what biases Cycles. Lucida follows Cycles' settings."""
    scene = bpy.context.scene
    set_all(scene.render, resolution_x=size[0], resolution_y=size[1], resolution_percentage=100, use_compositing=False)
    set_all(scene.cycles, samples=samples, use_adaptive_sampling=False, use_denoising=False, device="CPU")
    set_all(scene.cycles, sample_clamp_direct=0, sample_clamp_indirect=0, blur_glossy=0)


def add(data: bpy.types.ID | None, name: str = "", **values: Any) -> bpy.types.Object:
    made = bpy.data.objects.new(name or (data.name if data else "Empty"), data)
    bpy.context.scene.collection.objects.link(made)
    return set_all(made, **values)


def aim(what: bpy.types.Object, target: Triple) -> None:
    what.rotation_euler = (Vector(target) - what.location).to_track_quat("-Z", "Y").to_euler()


def primitive(
    kind: str, material: bpy.types.Material | None = None, smooth: bool = False, **options: Any
) -> bpy.types.Object:
    """Such as "cube" or "uv_sphere", with the options of its operator."""
    getattr(bpy.ops.mesh, f"primitive_{kind}_add")(**options)
    made = bpy.context.object
    made.data.polygons.foreach_set("use_smooth", [smooth] * len(made.data.polygons))
    if material:
        made.data.materials.append(material)
    return made


def use_nodes(owner: bpy.types.ID) -> bpy.types.NodeTree:
    if bpy.app.version < (5, 0):
        owner.use_nodes = True
    return owner.node_tree


def shader(node_type: str, name: str = "Material", **inputs: Any) -> bpy.types.Material:
    """A material of one node, such as "BsdfDiffuse", which is called "Shader"."""
    material = bpy.data.materials.new(name)
    tree = use_nodes(material)
    tree.nodes.clear()
    node = set_all(tree.nodes.new(f"ShaderNode{node_type}"), name="Shader")
    for socket, value in inputs.items():
        node.inputs[socket].default_value = value
    tree.links.new(node.outputs[0], tree.nodes.new("ShaderNodeOutputMaterial").inputs["Surface"])
    return material


def matte(color: Triple, name: str = "Matte") -> bpy.types.Material:
    return set_all(shader("BsdfDiffuse", name, Color=(*color, 1)), diffuse_color=(*color, 1))


def world(color: Triple) -> bpy.types.World:
    made = bpy.context.scene.world = set_all(bpy.data.worlds.new("World"), color=color)
    use_nodes(made).nodes["Background"].inputs["Color"].default_value = (*color, 1)
    return made


def light(kind: str, location: Triple = (2, -1.5, 3), **values: Any) -> bpy.types.Object:
    """It is aimed at the origin."""
    made = add(set_all(bpy.data.lights.new(kind.title(), kind), **values), location=location)
    aim(made, (0, 0, 0))
    return made


def floor() -> bpy.types.Object:
    return set_all(primitive("plane", matte((0.6, 0.6, 0.6), "Floor"), size=12), name="Floor")


def daylight() -> None:
    world((0.3, 0.35, 0.4))
    light("SUN", energy=2, angle=0.1)
