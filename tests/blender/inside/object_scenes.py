import math
from pathlib import Path

import bpy
import numpy as np
import stage


def lit(scene: str, *arguments: object) -> None:
    stage.floor()
    stage.daylight()
    globals()[scene](*arguments)


def red() -> bpy.types.Material:
    return stage.matte((0.8, 0.1, 0.1), "Red")


def blue() -> bpy.types.Material:
    return stage.matte((0.1, 0.2, 0.8), "Blue")


def two_toned(**options: object) -> bpy.types.Object:
    made = stage.primitive("ico_sphere", red(), subdivisions=1, **options)
    made.data.materials.append(blue())
    made.data.polygons.foreach_set("material_index", [index % 2 for index in range(20)])
    return made


def modifiers() -> None:
    monkey = stage.primitive("monkey", red(), smooth=True, size=1.2, location=(-0.8, 0, 0.7))
    stage.set_all(monkey.modifiers.new("Smooth", "SUBSURF"), levels=0, render_levels=1)
    stage.set_all(monkey.modifiers.new("Only rendered", "ARRAY"), show_viewport=False)


def normals() -> None:
    partly = stage.primitive("cylinder", red(), vertices=6, radius=0.7, depth=1.4, location=(-1, 0, 0.7))
    partly.data.polygons.foreach_set("use_smooth", [len(face.vertices) == 4 for face in partly.data.polygons])
    custom = stage.primitive("plane", blue(), smooth=True, size=1.8, location=(1, 0, 0.3)).data
    if bpy.app.version < (4, 1):
        custom.use_auto_smooth = True
    custom.normals_split_custom_set([(-0.6, 0.3, 0.74)] * 2 + [(0.6, -0.3, 0.74)] * 2)


def slots() -> None:
    first = two_toned(radius=0.7, location=(-1.4, 0, 0.7))
    second = stage.add(first.data, location=(0.1, 0, 0.7))
    stage.set_all(second.material_slots[0], link="OBJECT", material=stage.matte((0.1, 0.8, 0.1)))
    stage.add(first.data, location=(1.5, 0, 0.7), scale=(-1, 1, 1))
    stage.primitive("cube", size=0.7, location=(0.5, -1.5, 0.4))


def editing() -> None:
    two_toned(location=(0, 0, 1))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.transform.translate(value=(1, 0, 0))


def curves_and_text() -> None:
    bpy.ops.curve.primitive_bezier_circle_add(location=(0.8, 0, 0.3), radius=0.7)
    stage.set_all(bpy.context.object.data, bevel_depth=0.2).materials.append(red())
    text = stage.set_all(bpy.data.curves.new("Text", "FONT"), body="Lu", extrude=0.1, size=2)
    text.materials.append(blue())
    stage.add(text, location=(-2, 0, 0.1), rotation_euler=(math.pi / 2, 0, 0))
    bpy.ops.object.metaball_add(radius=0.8, location=(0, -1.5, 0.4))


def collections() -> None:
    inner, outer = bpy.data.collections.new("Inner"), bpy.data.collections.new("Outer")
    for made in (
        two_toned(radius=0.4, location=(0, 0, 0.4)),
        stage.light("POINT", (0.6, 0, 0.3), energy=8, shadow_soft_size=0),
    ):
        made.users_collection[0].objects.unlink(made)
        inner.objects.link(made)
    for y in (-1, 1):
        made = stage.add(None, instance_type="COLLECTION", instance_collection=inner, location=(0, y, 0))
        bpy.context.scene.collection.objects.unlink(made)
        outer.objects.link(made)
    for x in (-1, 1):
        stage.add(None, instance_type="COLLECTION", instance_collection=outer, location=(x, 0, 0), visible_shadow=x > 0)


def particles() -> None:
    grain = stage.primitive("cone", red(), location=(0, 0, -5))
    emitter = stage.primitive("plane", blue(), size=3, location=(0, 0, 0.5))
    emitter.show_instancer_for_render = False
    settings = emitter.modifiers.new("Particles", "PARTICLE_SYSTEM").particle_system.settings
    stage.set_all(settings, count=25, frame_start=1, frame_end=1, physics_type="NO", particle_size=0.25)
    stage.set_all(settings, render_type="OBJECT", instance_object=grain, size_random=0.5)


def geometry_nodes(points: bool = False) -> None:
    """The corners of a plane get cubes that exist only in the node tree, or become a point cloud."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    if bpy.app.version >= (4, 0):
        for side in ("INPUT", "OUTPUT"):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    else:
        tree.inputs.new("NodeSocketGeometry", "Geometry")
        tree.outputs.new("NodeSocketGeometry", "Geometry")
    new, link = tree.nodes.new, tree.links.new
    source, join = new("NodeGroupInput"), new("GeometryNodeJoinGeometry")
    link(join.outputs[0], new("NodeGroupOutput").inputs[0])
    for kind, material in (("MeshCube", red()), ("MeshCone", blue())):
        paint = new("GeometryNodeSetMaterial")
        paint.inputs["Material"].default_value = material
        scatter = new("GeometryNodeMeshToPoints" if points else "GeometryNodeInstanceOnPoints")
        link(source.outputs[0], scatter.inputs[0])
        if points:
            scatter.inputs["Radius"].default_value = 0.5
            link(scatter.outputs[0], paint.inputs[0])
            link(paint.outputs[0], join.inputs[0])
            break
        scatter.inputs["Scale"].default_value = (0.5, 0.5, 0.5)
        link(new(f"GeometryNode{kind}").outputs[0], paint.inputs[0])
        link(paint.outputs[0], scatter.inputs["Instance"])
        link(scatter.outputs[0], join.inputs[0])
    stage.primitive("plane", size=1.8, location=(0, 0, 0.5)).modifiers.new("Nodes", "NODES").node_group = tree


def hidden() -> None:
    for x, flag in ((-1.5, "hide_render"), (-0.5, "hide_viewport"), (0.5, "visible_camera"), (1.5, "visible_shadow")):
        setattr(stage.primitive("cube", red(), size=0.7, location=(x, 0, 0.6)), flag, flag.startswith("hide"))
    indirect = bpy.data.collections.new("Indirect")
    bpy.context.scene.collection.children.link(indirect)
    bpy.context.view_layer.layer_collection.children["Indirect"].indirect_only = True
    made = stage.primitive("cube", blue(), size=0.7, location=(0.5, -1.5, 0.6))
    made.users_collection[0].objects.unlink(made)
    indirect.objects.link(made)


def behind_unseen_layers() -> None:
    """There are more of them than Cycles' limit of transparent surfaces, which they do not count towards."""
    two_toned(location=(0, 0, 1))
    screen = stage.primitive("plane", size=1, location=(0.8, -4, 2.4), rotation=(math.pi / 2, 0, 0))
    stage.set_all(screen.modifiers.new("Layers", "ARRAY"), count=12, use_relative_offset=False)
    stage.set_all(screen.modifiers[0], use_constant_offset=True, constant_offset_displace=(0, 0, 0.01))
    screen.visible_camera = False


def overridden() -> None:
    slots()
    bpy.context.view_layer.material_override = stage.matte((0.2, 0.7, 0.7))


def unseen_world() -> None:
    bpy.context.scene.world.cycles_visibility.camera = False
    bpy.data.objects["Floor"].scale = (0.2, 0.2, 0.2)


def degenerate() -> None:
    two_toned(location=(0, 0, 1))
    stage.primitive("cube", red()).scale = (0, 0, 0)
    stage.add(bpy.data.meshes.new("Nothing"))
    stage.primitive("circle")
    stage.light("AREA", size=0).scale = (0, 1, 0)
    stage.light("SPOT").scale = (0, 0, 0)
    stage.primitive("cube", blue(), size=0.1, location=(0, 0, -1)).data.vertices[0].co.x = math.nan


def linked_twins() -> None:
    """Two files give an object, a mesh and a material of the same names."""
    for x, color in ((-1, (0.8, 0.1, 0.1)), (1, (0.1, 0.8, 0.1))):
        made = stage.primitive("cube", stage.matte(color, "Twin"), size=1 + x / 4, location=(x, 0, 0.7))
        made.name = made.data.name = "Twin"
        path = str(Path.home() / f"twin{x}.blend")
        bpy.data.libraries.write(path, {made})
        bpy.data.batch_remove([made.data.materials[0], made.data, made])
        with bpy.data.libraries.load(path, link=True) as (_, wanted):
            wanted.objects = ["Twin"]
        bpy.context.scene.collection.objects.link(wanted.objects[0])


ODD_NAMES = ('"}]\n- {x: *y', "../../etc/日本", "%s %n {0}", "1", "__import__('os')", "a\\b\t#", "null", " ")


def odd_names() -> None:
    for index, name in enumerate(ODD_NAMES):
        material = stage.matte((index / 8, 0.3, 1 - index / 8), name)
        stage.primitive("cube", material, size=0.4, location=(index / 2 - 2, 0, 0.4)).name = name


def unsupported() -> None:
    stage.add(bpy.data.volumes.new("Smoke"))
    hairy = stage.set_all(stage.primitive("plane", size=1), name="Rug")
    stage.set_all(hairy.modifiers.new("Hair", "PARTICLE_SYSTEM").particle_system.settings, type="HAIR", count=1)
    stage.light("POINT", energy=-5).name = "Dark"
    bpy.context.view_layer.use_pass_mist = True


def catcher() -> None:
    two_toned(location=(0, 0, 1))
    bpy.data.objects["Floor"].is_shadow_catcher = True
    bpy.context.scene.render.film_transparent = True


def indexed() -> None:
    bpy.data.objects["Floor"].scale = (0.25, 0.25, 0.25)
    stage.set_all(two_toned(location=(0, 0, 1), radius=0.8), pass_index=7).data.materials[1].pass_index = 3
    stage.primitive("cube", stage.shader("Emission", Strength=2), size=0.7, location=(1.2, -1, 0.5))
    layer = bpy.context.view_layer
    for name in ("z", "normal", "object_index", "material_index", "diffuse_color", "emit"):
        setattr(layer, f"use_pass_{name}", True)
    stage.set_all(layer.lucida, direct=True, indirect=True, variance=True)
    bpy.context.scene.render.film_transparent = True


def images() -> None:
    """A generated image, one of floats with alpha, a packed one and a file."""
    for index in range(4):
        image = bpy.data.images.new(f"Image {index}", 12, 8, alpha=True, float_buffer=index == 1)
        pixels = np.random.default_rng(index).uniform(0.1, 1, (96, 4)).astype(np.float32)
        image.pixels.foreach_set(pixels.ravel())
        if index >= 2:
            stage.set_all(image, filepath_raw=str(Path.home() / f"{index}.png"), file_format="PNG").save()
            image = bpy.data.images.load(image.filepath_raw)
        if index == 2:
            image.pack()
        material = red()
        node = stage.set_all(material.node_tree.nodes.new("ShaderNodeTexImage"), image=image)
        material.node_tree.links.new(node.outputs["Color"], material.node_tree.nodes["Shader"].inputs["Color"])
        stage.primitive("plane", material, size=1.3, location=(index % 2 * 1.4 - 0.7, index // 2 * 1.4 - 0.7, 0.3))


def attributes() -> None:
    """A second UV map, colours on corners, and a number on faces."""
    rng = np.random.default_rng(1)
    for x, node_type, values in (
        (-1.3, "UVMap", {"uv_map": "Second"}),
        (0, "VertexColor", {"layer_name": "Paint"}),
        (1.3, "Attribute", {"attribute_name": "Wear"}),
    ):
        material = red()
        node = stage.set_all(material.node_tree.nodes.new(f"ShaderNode{node_type}"), **values)
        material.node_tree.links.new(node.outputs[0], material.node_tree.nodes["Shader"].inputs["Color"])
        mesh = stage.primitive("cube", material, size=1, location=(x, 0, 0.6)).data
        mesh.uv_layers.new(name="Second").data.foreach_set("uv", rng.random(48, np.float32))
        mesh.color_attributes.new("Paint", "BYTE_COLOR", "CORNER").data.foreach_set("color", rng.random(96, np.float32))
        mesh.attributes.new("Wear", "FLOAT", "FACE").data.foreach_set("value", rng.random(6, np.float32))


def random_colors() -> None:
    """Each particle and each copy of an object has its own."""
    particles()
    tree = bpy.data.materials["Red"].node_tree
    tree.links.new(tree.nodes.new("ShaderNodeObjectInfo").outputs["Random"], tree.nodes["Shader"].inputs["Color"])
    for x in (-2, 2):
        stage.add(bpy.data.objects["Cone"].data, location=(x, 1, 0.5), scale=(0.7, 0.7, 0.7))
