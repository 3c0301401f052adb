"""Habits that real files have. Each function adds to an empty stage."""

from pathlib import Path

import bpy
import node_trees
import stage
from node_shaders import DIRECTION, ORANGE, principled
from node_trees import Wire, material, node, raised


def ball(shader: Wire, **options: object) -> bpy.types.Object:
    return stage.primitive("uv_sphere", material("Ball", shader), smooth=True, **{"location": (0, 0, 1), **options})


def checked() -> bpy.types.Material:
    return material("Checked", node("Emission", node("TexChecker", Scale=3.3, Color2=(1, 0.2, 0.2))))


def twisted() -> None:
    """Its generated coordinates are those from before the modifier."""
    stage.primitive("grid", checked(), size=4).modifiers.new("Twist", "SIMPLE_DEFORM").angle = 2


def shape_key() -> None:
    made = stage.primitive("grid", checked(), size=3)
    made.shape_key_add()
    key = stage.set_all(made.shape_key_add(), value=1)
    for point in key.data:
        point.co.x += point.co.y**2 / 2


def worn_edges() -> None:
    """The split edges must not count as edges."""
    wear = node("MapRange", node("NewGeometry")["Pointiness"], 0.4, 0.65)
    monkey = stage.primitive("monkey", material("Worn", node("Emission", wear)), size=3, location=(0, 0, 0.4))
    monkey.modifiers.new("Split", "EDGE_SPLIT")


def planks() -> None:
    color = node("NewGeometry")["Random Per Island"]
    plank = stage.primitive("cube", material("Planks", node("Emission", color)), size=0.8, location=(-2, 0, 0.4))
    stage.set_all(plank.modifiers.new("Row", "ARRAY"), count=5, relative_offset_displace=(1.2, 0, 0))


def bare() -> None:
    stage.primitive("plane", size=12)
    stage.light("POINT", (-1, 5, 3), energy=300, shadow_soft_size=0)


def bumpy_bricks() -> None:
    """Their height is a step, whose slope depends on the size of the pixels."""
    bump = node("Bump", Height=node("TexBrick", Mortar_Smooth=0, Scale=8)["Fac"], Strength=1, Distance=1)
    stage.primitive("plane", material("Bricks", node("BsdfDiffuse", ORANGE, Normal=bump)), size=7)
    stage.light("SUN", (0, 0, 1), energy=3)


def shadowless() -> None:
    """One such object must not make the reflections noisy."""
    node_trees.world(node("Background", raised(DIRECTION)))
    ball(principled(Metallic=1, Roughness=0.08), radius=1.5)
    stage.primitive("plane", stage.matte(ORANGE), size=0.2, location=(2, 0, 1)).visible_shadow = False


def holdout() -> None:
    stage.floor()
    stage.daylight()
    ball(node("BsdfDiffuse", ORANGE)).is_holdout = True
    stage.set_scene(render__film_transparent=True)


def backdrop() -> None:
    """The camera sees a gradient over the picture, and the ball another sky."""
    gradient, sky = node("Background", raised(node("TexCoord")["Window"])), node("Background", raised(DIRECTION))
    node_trees.world(node("MixShader", node("LightPath")["Is Camera Ray"], sky, gradient))
    ball(principled(Metallic=1, Roughness=0))


def tinted_glass() -> None:
    stage.world((1, 1, 1))
    glass = principled(Base_Color=(1, 1, 1), Transmission=1, Roughness=0)
    ball(node("OutputMaterial", glass, node("VolumeAbsorption", ORANGE, 1)), radius=1.5)


def picture(file_format: str, state: str) -> None:
    """`state` is "file", "packed" or "damaged"."""
    path = Path.home() / f"picture {state}.{file_format}"
    made = stage.set_all(bpy.data.images.new("Grid", 16, 16), generated_type="COLOR_GRID")
    stage.set_all(made, filepath_raw=str(path), file_format=file_format).save()
    if state == "damaged":
        path.write_text("Not found")
    image = bpy.data.images.load(str(path))
    if state == "packed":
        image.pack()
    stage.primitive("plane", material("Poster", node("Emission", node("TexImage", image=image))), size=4)
