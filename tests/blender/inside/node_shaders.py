"""A case for each BSDF, and the worlds and lights that nodes make."""

from dataclasses import replace
from functools import partial
from typing import Any

import bpy
import node_trees
import stage
from mathutils import Euler
from node_textures import picture
from node_trees import RIG, Wire, choices, exists, node, raised, vector_math
from node_values import COLOR, U, V, between

DIRECTION = node("TexCoord")["Generated"]
ORANGE = (0.8, 0.45, 0.2)
NEW_NAMES = {
    "Specular": "Specular IOR Level",
    "Transmission": "Transmission Weight",
    "Clearcoat": "Coat Weight",
    "Clearcoat_Roughness": "Coat Roughness",
    "Sheen": "Sheen Weight",
    "Emission": "Emission Color",
}


def studio() -> None:
    """A coloured sky with a soft lamp in it, to the camera's upper left."""
    lamp = RIG.to_3x3() @ Euler((-0.6, -0.7, 0)).to_matrix().col[2]
    spot = node(
        "Math", node("Math", vector_math("DOT_PRODUCT", DIRECTION, lamp), 0, operation="MAXIMUM"), 12, operation="POWER"
    )
    node_trees.world(node("AddShader", node("Background", raised(DIRECTION, 0.4), 0.5), node("Background", spot, 6)))


def principled(**values: Any) -> Wire:
    names = NEW_NAMES if bpy.app.version >= (4, 0) else {}
    return node(
        "BsdfPrincipled", **{"Base_Color": ORANGE} | {names.get(name, name): value for name, value in values.items()}
    )


def principleds() -> dict[str, Wire]:
    studio()
    waves = node("TexWave", Scale=0.3)
    cases = {
        "Principled": principled(),
        "Principled, black": principled(Base_Color=(0.01, 0.01, 0.01), Roughness=0.3, Specular=0.8),
        "Principled, textured": principled(Base_Color=COLOR, Roughness=U, Metallic=V, Specular=U),
        "Principled, anisotropic": principled(Metallic=1, Anisotropic=0.8, Anisotropic_Rotation=0.1),
        "Principled with a coat": principled(Clearcoat=1, Clearcoat_Roughness=0.2),
        "Principled with a sheen": principled(Base_Color=(0.1, 0.1, 0.3), Sheen=1),
        "Principled with emission and alpha": principled(Emission=(0.1, 0.3, 0.5), Emission_Strength=2, Alpha=0.6),
        "Principled with a bump": principled(Normal=node("Bump", Height=waves, Distance=0.04, Strength=1)),
        "Principled, smooth glass": principled(Transmission=1, Roughness=0),
    }
    for name in choices("BsdfPrincipled", "distribution"):
        cases[f"Principled {name}, rough"] = principled(Roughness=1, distribution=name)
        cases[f"Principled {name}, metal"] = principled(Metallic=1, Roughness=0.6, distribution=name)
        cases[f"Principled {name}, glass"] = principled(Transmission=0.9, Roughness=0.4, distribution=name)
    if bpy.app.version < (4, 0):
        return cases | {"Principled, tinted": principled(Specular_Tint=1, Specular=1, Base_Color=(0.1, 0.02, 0.02))}
    cases["Principled, tinted"] = principled(Specular_Tint=(0.2, 0.5, 1), Metallic=0.5)
    cases["Principled with a tinted coat"] = principled(Clearcoat=0.8, Coat_Tint=(0.4, 0.8, 0.9), Coat_IOR=1.8)
    if bpy.app.version >= (4, 3):
        cases["Principled with a rough base"] = principled(Diffuse_Roughness=1)
    return cases


def bsdfs() -> dict[str, Wire]:
    studio()
    matte, glossy = node("BsdfDiffuse", ORANGE), "BsdfGlossy" if exists("BsdfGlossy") else "BsdfAnisotropic"
    cases = {
        "Diffuse": matte,
        "Diffuse, rough": node("BsdfDiffuse", ORANGE, 1),
        "Diffuse with a normal map": node("BsdfDiffuse", ORANGE, Normal=node("NormalMap", 1, (0.6, 0.45, 1))),
        "Translucent": node("MixShader", 0.6, matte, node("BsdfTranslucent", (0.5, 0.8, 0.9))),
        "Transparent": node("MixShader", 0.6, matte, node("BsdfTransparent", (0.5, 0.8, 0.9))),
        "Glossy, smooth": node(glossy, ORANGE, 0),
        "Glass, smooth": node("BsdfGlass", (0.9, 0.8, 0.6), 0),
        "Mix by Fresnel": node("MixShader", node("Fresnel", 2), matte, node(glossy, Roughness=0.3)),
        "Add": node("AddShader", node("BsdfDiffuse", (0.1, 0.3, 0.1)), node(glossy, (0.4, 0.1, 0.1), 0.4)),
        "Glass that absorbs": node(
            "OutputMaterial", node("BsdfGlass", Roughness=0), node("VolumeAbsorption", ORANGE, 2)
        ),
    }
    for label, kind in {"Glossy": glossy, "Glass": "BsdfGlass", "Refraction": "BsdfRefraction"}.items():
        for name in set(choices(kind, "distribution")) - {"SHARP", "ASHIKHMIN_SHIRLEY"}:
            cases[f"{label} {name}"] = node(kind, (0.9, 0.8, 0.6), 0.5, distribution=name)
    for amount in (-0.5, 0.6):
        cases[f"Anisotropic {amount}"] = node("BsdfAnisotropic", ORANGE, 0.45, amount, 0.1)
    if exists("BsdfVelvet"):
        cases["Velvet"] = node("BsdfVelvet", ORANGE, 0.8)
    for name in choices("BsdfSheen", "distribution"):
        cases[f"Sheen {name}"] = node("BsdfSheen", ORANGE, 0.7, distribution=name)
    for name in choices("BsdfMetallic", "fresnel_type"):
        cases[f"Metallic {name}"] = node("BsdfMetallic", fresnel_type=name)
    return dict(sorted(cases.items()))


def worlds() -> dict[str, Any]:
    def panorama(file: str, vector: Wire | None = None, **options: bool) -> Wire:
        return node("TexEnvironment", vector, image=partial(picture, "Panorama", file, (16, 8), **options))

    turned = node("Mapping", DIRECTION, Rotation=(0.3, 0.2, 1))
    is_camera = node("LightPath")["Is Camera Ray"]
    sky = partial(node, "TexSky", sun_elevation=0.4, sun_rotation=2.2, sun_size=0.1)
    return {
        "colour": lambda: node("Background", node("Blackbody", 4000), 0.5),
        "image": lambda: node("Background", panorama("sky.exr", turned, float_buffer=True), 2),
        "packed image": lambda: node("Background", panorama("sky.hdr", float_buffer=True, packed=True)),
        "adjusted image": lambda: node("Background", node("Gamma", panorama("sky.png", turned), 1.5)),
        "noise": lambda: node("Background", node("TexNoise", Scale=3, Detail=0)["Color"]),
        "window": lambda: node(
            "Background",
            node("Invert", 0, vector_math("MINIMUM", vector_math("ABSOLUTE", node("TexCoord")["Window"]), (1, 1, 1))),
        ),
        "backdrop": lambda: node(
            "MixShader", is_camera, node("Background", raised(DIRECTION)), node("Background", ORANGE)
        ),
        "sky": lambda: node("Background", sky(), 0.05),
        "single scattering": lambda: node(
            "Background",
            sky(
                sky_type="NISHITA" if bpy.app.version < (5, 0) else "SINGLE_SCATTERING",
                sun_elevation=0.1,
                altitude=800,
                ozone_density=2,
                air_density=1.5,
            ),
            0.05,
        ),
        "Preetham": lambda: node(
            "Background", node("TexSky", sky_type="PREETHAM", sun_direction=(0.6, 0.48, 0.64), turbidity=3)
        ),
    }


def world(name: str) -> None:
    """Seen by a wide camera, and lighting a ball."""
    node_trees.world(worlds()[name]())
    stage.primitive("uv_sphere", stage.matte((0.7, 0.7, 0.7)), smooth=True, radius=1.5)
    camera = stage.set_all(bpy.context.scene.camera, location=(1, -4, 0.3), data__lens=12)
    stage.aim(camera, (0, 0, 0.8))


def light_path(output: str) -> None:
    """A floor that is blue and not red to one kind of ray, under a ball that is half matte and half a mirror."""
    stage.world((1, 1, 1))
    floor = node(
        "MixShader",
        node("LightPath")[output],
        node("BsdfDiffuse", (0.9, 0.1, 0.05)),
        node("BsdfDiffuse", (0.05, 0.1, 0.9)),
    )
    stage.primitive("plane", node_trees.material("Floor", floor), size=12)
    ball = node("MixShader", 0.5, node("BsdfDiffuse"), node("BsdfAnisotropic", Roughness=0))
    stage.primitive("uv_sphere", node_trees.material("Ball", ball), smooth=True, radius=1.2, location=(0, 0, 1.2))


def green_shadow() -> None:
    stage.floor()
    stage.light("SUN", energy=3, angle=0)
    ball = node(
        "MixShader",
        node("LightPath")["Is Shadow Ray"],
        node("BsdfDiffuse", ORANGE),
        node("BsdfTransparent", (0.3, 0.9, 0.3)),
    )
    stage.primitive("uv_sphere", node_trees.material("Ball", ball), location=(0.8, 0, 1.1))


def lamp() -> None:
    stage.floor()
    node_trees.fill(
        stage.light("POINT", energy=200).data, node("OutputLight", node("Emission", node("Blackbody", 3500), 2))
    )


def pane() -> None:
    """A single face of glass, through which a ball of glass is seen."""
    stage.world((0.5, 0.6, 0.7))
    stage.floor()
    glass = node_trees.material("Glass", node("BsdfGlass", (1, 1, 1), 0))
    stage.primitive("plane", glass, size=2, location=(0.5, -2.5, 1.7), rotation=(1.1, 0, 0))
    stage.primitive("uv_sphere", glass, smooth=True, radius=0.7, location=(0, 0, 0.8))


def every_node() -> dict[str, str]:
    """One object for each output of each type of node, with its defaults. Returns the label of each type."""
    mesh, kinds = stage.primitive("plane").data, {}
    mesh.materials.append(None)
    scratch = stage.use_nodes(bpy.data.materials.new("Scratch"))
    for kind in (name for name in dir(bpy.types) if name.startswith("ShaderNode")):
        try:
            sample = scratch.nodes.new(kind)
        except RuntimeError:
            continue
        for output in (each.identifier for each in sample.outputs if each.enabled and each.name):
            made = stage.add(mesh, f"{kind[10:]} {output}", location=(0, 0, len(kinds) / 100))
            stage.set_all(
                made.material_slots[0], link="OBJECT", material=node_trees.material(kind[10:], node(kind)[output])
            )
            kinds[kind[10:]] = sample.bl_label
    stage.make_comparable((16, 16), 1)
    return kinds


def unsupported_things() -> None:
    skin = node_trees.group({}, "Shader", lambda _: node("SubsurfaceScattering", ORANGE, name="Skin"))
    lost = stage.set_all(bpy.data.images.new("Lost", 1, 1), source="FILE", filepath="//no such file.png")
    chain = U
    for _ in range(100):
        chain = between(chain, 0.001, 1)
    many = node("BsdfDiffuse")
    for _ in range(5):
        many = node("AddShader", many, many)
    for name, wire in {
        "Many": replace(many, properties={"name": "Last"}),
        "Head": node("Group", node_tree=skin, name="Flesh"),
        "Smoke": node("OutputMaterial", None, node("VolumeScatter", name="Scatter")),
        "Poster": node("Emission", node("TexImage", image=lost, name="Photo")),
        "Unused": node("MixShader", 0, node("BsdfDiffuse"), node("BsdfHair")),
        "Long": node("BsdfDiffuse", chain),
    }.items():
        stage.primitive("cube", node_trees.material(f"{name} material", wire), size=0.5).name = name
    endless = stage.primitive("cube", node_trees.material("Endless material", node("BsdfDiffuse", name="Matte")))
    tree, endless.name = endless.active_material.node_tree, "Endless"
    last = tree.nodes["Matte"]
    for _ in range(250):
        target, last = last.inputs[0], tree.nodes.new("ShaderNodeMath")
        tree.links.new(last.outputs[0], target)
    stage.daylight()


def open_file(path: str, samples: int) -> None:
    bpy.ops.wm.open_mainfile(filepath=path, use_scripts=False)
    render = bpy.context.scene.render
    stage.make_comparable((64, round(64 * render.resolution_y / render.resolution_x)), samples)
