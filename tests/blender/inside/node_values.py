"""A case for each node that computes a value, and for each of its modes that this Blender has."""

from collections.abc import Callable
from typing import Any

import stage
from node_trees import Wire, choices, connect, exists, glowing, group, node, raised, vector_math

UV = node("TexCoord")["UV"]
U, V = node("SeparateXYZ", UV)[0], node("SeparateXYZ", UV)[1]
COLOR = node("Mapping", UV, (0.3, 0.05, 0.35), (0.5, -0.3, 0.3), (0.7, 0.8, 1))
OTHER_COLOR = node("CombineXYZ", V, 0.45, U)
VECTOR = node("Mapping", UV, (-0.7, -1.1, 0.2), (0.4, 0.5, 0.2), (2, 2, 2))


def between(wire: Wire, start: float, end: float) -> Wire:
    return node("Math", wire, end - start, start, operation="MULTIPLY_ADD")


def with_inputs(*values: Any) -> Callable[[Any], None]:
    """For a node whose mode decides how many inputs it has."""

    def edit(made: Any) -> None:
        for value, target in zip(values, (each for each in made.inputs if each.enabled), strict=False):
            connect(made.id_data, 0.7 if target.name == "Scale" else value, target)

    return edit


def arithmetic() -> dict[str, Wire]:
    cases = {}
    for name in choices("Math", "operation"):
        scale = {"DEGREES": 0.01, "RADIANS": 20, "ARCTAN2": 0.12, "INVERSE_SQRT": 0.1}.get(name, 0.3)
        varying = with_inputs(
            between(U, -1.3, 1.4), between(V, 0.3, 0.9) if name != "ARCTAN2" else between(V, -1, 1), 0.25
        )
        cases[f"Math {name}"] = raised(node("Math", operation=name, edit=varying), scale)
        cases[f"Math {name} of constants"] = raised(node("Math", -0.6 if "S" in name else 0.6, operation=name), scale)
    for name in choices("VectorMath", "operation"):
        other = vector_math("ADD", OTHER_COLOR, (0.5, 0.4, 0.6))
        cases[f"Vector Math {name}"] = raised(
            node("VectorMath", operation=name, edit=with_inputs(VECTOR, other, (0.1, -0.2, 0.3))), 0.25
        )
    for name in choices("MapRange", "interpolation_type"):
        cases[f"Map Range {name}"] = node("MapRange", U, 0.8, 0.2, V, 0.9, interpolation_type=name)
        ranges = ((0.2, 0.1, 0.3), (0.9, 0.7, 0.6), (0.9, 0.3, 0.4), (0.4, 0.8, 0.9))
        cases[f"Map Range {name} of vectors"] = node(
            "MapRange", COLOR, *ranges, data_type="FLOAT_VECTOR", interpolation_type=name, clamp=False
        )
    for name in choices("Clamp", "clamp_type"):
        cases[f"Clamp {name}"] = node("Clamp", U, V, 0.6, clamp_type=name)
    for name in choices("Mapping", "vector_type"):
        fixed = {"Rotation": (0.3, 1, -2), "Scale": (0.5, -1, 2), "vector_type": name}
        cases[f"Mapping {name}"] = raised(node("Mapping", VECTOR, **fixed), 0.2)
        cases[f"Mapping {name} that varies"] = raised(node("Mapping", VECTOR, **{**fixed, "Rotation": COLOR}), 0.2)
    for name in choices("VectorRotate", "rotation_type"):
        turn = (
            {"Rotation": COLOR}
            if name == "EULER_XYZ"
            else {"Angle": U, **({"Axis": (1, 2, 3)} if name == "AXIS_ANGLE" else {})}
        )
        cases[f"Vector Rotate {name}"] = raised(
            node("VectorRotate", VECTOR, (0.2, 0, 0.1), rotation_type=name, invert="Y" in name, **turn), 0.3
        )
    cases["Math, clamped"] = node("Math", U, V, use_clamp=True)
    cases["Value"] = node("Value", edit=lambda made: stage.set_all(made.outputs[0], default_value=0.3))
    cases["RGB"] = node("RGB", edit=lambda made: stage.set_all(made.outputs[0], default_value=(0.1, 0.5, 0.9, 1)))
    cases["Normal"] = raised(
        node("Normal", VECTOR, edit=lambda made: stage.set_all(made.outputs[0], default_value=(0.6, 0, 0.8)))["Dot"]
    )
    return glowing(cases)


def ramp(interpolation: str, mode: str = "RGB", factor: Any = U) -> Wire:
    def edit(made: Any) -> None:
        stops = stage.set_all(made.color_ramp, interpolation=interpolation, color_mode=mode).elements
        stage.set_all(stops[0], position=0.2, color=(0.8, 0.1, 0.1, 0.2))
        stops.new(0.6).color = (0.1, 0.7, 0.3, 0.5)

    return node("ValToRGB", factor, edit=edit)


def bend(made: Any) -> None:
    for index, curve in enumerate(made.mapping.curves):
        curve.points.new(0.4, 0.25 + 0.12 * index)
    made.mapping.update()


def colors() -> dict[str, Wire]:
    cases = {}
    for name in choices("Mix", "blend_type"):
        cases[f"Mix {name}"] = raised(node("Mix", 0.8, COLOR, OTHER_COLOR, data_type="RGBA", blend_type=name), 1)
    for name in ("LINEAR", "EASE", "CONSTANT", "B_SPLINE", "CARDINAL"):
        cases[f"Color Ramp {name}"] = ramp(name)
    for mode in choices("SeparateColor", "mode"):
        cases[f"Combine Color {mode}"] = node("CombineColor", U, V, 0.6, mode=mode)
        cases[f"Separate Color {mode}"] = node(
            "CombineXYZ", *(node("SeparateColor", OTHER_COLOR, mode=mode)[i] for i in range(3))
        )
    for mode in ("RGB", "HSV") if exists("SeparateHSV") else ():
        cases[f"Separate and Combine {mode}"] = node(f"Combine{mode}", U, node(f"Separate{mode}", COLOR)[1], 0.7)
    wide = vector_math("MULTIPLY_ADD", COLOR, (2, 2, 2), (-0.3, -0.3, -0.3))
    return glowing(
        cases
        | {
            "MixRGB": node("MixRGB", between(U, -0.5, 1.5), COLOR, OTHER_COLOR, blend_type="ADD", use_clamp=True),
            "Mix of numbers": node("Mix", between(U, -0.2, 1.5), V, 0.8, clamp_factor=False),
            "Mix of vectors": node(
                "Mix", COLOR, OTHER_COLOR, (0.9, 0.1, 0.2), data_type="VECTOR", factor_mode="NON_UNIFORM"
            ),
            "Color Ramp HSV": ramp("LINEAR", "HSV"),
            "Color Ramp alpha": ramp("LINEAR")["Alpha"],
            "Color Ramp of a constant": ramp("EASE", factor=0.3),
            "Invert": node("Invert", U, COLOR),
            "Gamma": node("Gamma", COLOR, between(V, 0.3, 2)),
            "Brightness and Contrast": node("BrightContrast", COLOR, 0.2, U),
            "Hue and Saturation": node("HueSaturation", U, between(V, 0, 1.5), 1.2, 0.8, COLOR),
            "Hue and Saturation of constants": node("HueSaturation", 0.8, 0.7, 1.2, 1, (0.7, 0.3, 0.1)),
            "RGB to BW": node("RGBToBW", COLOR),
            "RGB Curves": node("RGBCurve", 0.9, wide, edit=bend),
            "Vector Curves": raised(node("VectorCurve", 1, VECTOR, edit=bend), 0.3),
            "Float Curve": node("FloatCurve", 1, U, edit=bend),
            "Blackbody": node("Blackbody", between(U, 1500, 14000)),
            "Blackbody of a constant": node("Blackbody", 3000),
            "Wavelength": raised(node("Wavelength", between(U, 380, 760)), 1),
        }
    )


def wiring() -> dict[str, Wire]:
    doubled = group({"In": "Float"}, "Float", lambda given: node("Math", given[0], 2, operation="MULTIPLY"))
    nested = group({"In": "Color"}, "Color", lambda given: node("Group", given[0], node_tree=doubled))
    checker = group({"Where": "Vector"}, "Color", lambda given: node("TexChecker", given[0], Scale=2))
    fresnel = group({"Where": "Vector"}, "Float", lambda given: node("Fresnel", 3, given[0]))
    lamp = group({"Color": "Color"}, "Shader", lambda given: node("Emission", given[0], 2))

    def hide(made: Any) -> None:
        tree = made.node_tree
        (tree.interface.items_tree if hasattr(tree, "interface") else tree.inputs)["Where"].hide_value = True

    def cut(made: Any) -> None:
        made.inputs[0].links[0].is_muted = True

    values = {
        "Group": node("Group", COLOR, node_tree=doubled),
        "Group with its own value": node("Group", 0.2, node_tree=doubled),
        "Nested groups": node("Group", COLOR, node_tree=nested),
        "Group with open coordinates": node("Group", node_tree=checker),
        "Group with hidden coordinates": node("Group", node_tree=checker, edit=hide),
        "Group with a hidden normal": node("Group", node_tree=fresnel, edit=hide),
        "Reroutes": node("NodeReroute", node("NodeReroute", COLOR)),
        "Open reroute": node("Math", node("NodeReroute"), 0.2),
        "Muted node": node("Invert", 1, COLOR, mute=True),
        "Muted node without links": node("Math", node("Math", 0.1, 0.9, mute=True), 0.2),
        "Muted texture": node("Math", node("TexNoise", mute=True), 0.2),
        "Muted group": node("Group", U, node_tree=doubled, mute=True),
        "Muted link": node("Math", U, 0.2, edit=cut),
        "Colour as a number": node("Math", node("Invert", 0, OTHER_COLOR), 0),
        "Vector as a number": node("Math", OTHER_COLOR, 0),
    }
    red, blue = node("Emission", (1, 0.1, 0.1)), node("Emission", (0.1, 0.1, 1))
    return glowing(values) | {
        "Group of shaders": node("Group", COLOR, node_tree=lamp),
        "Colour as a shader": node("Invert", 0, COLOR),
        "Mix Shader": node("MixShader", between(U, -0.5, 1.5), red, blue),
        "Mix Shader with an open end": node("MixShader", U, red),
        "Add Shader": node("AddShader", red, blue),
        "Muted Mix Shader": node("MixShader", 0.5, red, blue, mute=True),
        "Emission from behind": red,
        "Backfacing": node("MixShader", node("NewGeometry")["Backfacing"], red, blue),
        "Backfacing from behind": node("MixShader", node("NewGeometry")["Backfacing"], red, blue),
        "Fresnel from behind": node(
            "Emission", node("Fresnel", between(U, 1.2, 3), raised(node("NewGeometry")["Normal"], 2))
        ),
        "Bump from behind": node("Emission", raised(node("Bump", Height=U, Distance=0.5))),
        "Normal Map from behind": node("Emission", raised(node("NormalMap", 1, COLOR))),
    }


def surfaces() -> dict[str, Wire]:
    """For a round shape."""
    other = stage.add(None, location=(1, 2, 0), rotation_euler=(0.3, 0.2, 1), scale=(9, 7, 8))
    waves = node("TexWave", Scale=0.3, bands_direction="DIAGONAL")
    tilt = node("Invert", 0, node("CombineXYZ", between(U, 0.3, 0.7), between(V, 0.7, 0.3), 0.9))
    signed = {
        **{f"Coordinates {name}": node("TexCoord")[name] for name in ("Normal", "Object", "Reflection")},
        **{f"Geometry {name}": node("NewGeometry")[name] for name in ("Normal", "Tangent", "True Normal", "Incoming")},
        **{f"Tangent {axis}": node("Tangent", axis=axis) for axis in "XYZ"},
        **{f"Normal Map {name}": node("NormalMap", 0.7, tilt, space=name) for name in choices("NormalMap", "space")},
        **{
            f"Normal Map {name}": node("NormalMap", 1, tilt, convention=name)
            for name in choices("NormalMap", "convention")
        },
        "Normal Map, strong": node("NormalMap", 2, tilt),
        "Normal Map of another UV map": node("NormalMap", 1, tilt, uv_map="Second"),
        "Coordinates of another object": node("TexCoord", object=other)["Object"],
        "Tangent of a UV map": node("Tangent", direction_type="UV_MAP"),
        "Bump": node("Bump", Height=waves, Distance=0.1, Strength=1),
        "Bump, weak and inverted": node("Bump", Height=waves, Distance=0.2, Strength=0.5, invert=True),
        "Bump of a normal map": node(
            "Bump", Height=waves, Distance=between(V, 0, 0.2), Normal=node("NormalMap", 1, tilt)
        ),
        "Camera Data vector": node("CameraData")[0],
        **{f"Displacement {name}": node("Displacement", U, 0.2, 1, space=name) for name in ("OBJECT", "WORLD")},
        **{
            f"Vector Displacement {name}": node("VectorDisplacement", COLOR, 0.2, 1, space=name)
            for name in ("OBJECT", "WORLD")
        },
    }
    for kind in ("VECTOR", "NORMAL"):
        for source, target in (("WORLD", "OBJECT"), ("OBJECT", "CAMERA"), ("CAMERA", "WORLD")):
            signed[f"Vector Transform {kind} {source} {target}"] = node(
                "VectorTransform", (0.2, -0.3, 0.1), vector_type=kind, convert_from=source, convert_to=target
            )
    far = {
        "Position": node("NewGeometry")["Position"],
        "Coordinates Camera": node("TexCoord")["Camera"],
        "Object Info Location": node("ObjectInfo")["Location"],
        "Camera Data depth": node("CameraData")[1],
        "Camera Data distance": node("CameraData")[2],
        "Vector Transform POINT": node(
            "VectorTransform", COLOR, vector_type="POINT", convert_from="OBJECT", convert_to="WORLD"
        ),
    }
    plain = {
        **{f"Coordinates {name}": node("TexCoord")[name] for name in ("Generated", "UV", "Window")},
        **{
            f"Object Info {name}": node("ObjectInfo")[name]
            for name in ("Color", "Alpha", "Object Index", "Material Index", "Random")
        },
        "Object Info Random of Ünïcode": node("ObjectInfo")["Random"],
        "UV Map": node("UVMap", uv_map="Second"),
        "Color Attribute": node("VertexColor", layer_name="Paint"),
        "Color Attribute alpha": node("VertexColor", layer_name="Paint")["Alpha"],
        "Attribute of colours": node("Attribute", attribute_name="Paint")["Fac"],
        "Attribute of UVs": node("Attribute", attribute_name="Second")["Vector"],
        "Fresnel": node("Fresnel", 1.8),
        "Layer Weight Fresnel": node("LayerWeight", 0.4)["Fresnel"],
        "Layer Weight Facing": node("LayerWeight", U)["Facing"],
        "Light Falloff": node("LightFalloff", 0.4),
    }
    cases = plain | {name: raised(wire) for name, wire in signed.items()}
    cases |= {name: raised(vector_math("SINE", wire)) for name, wire in far.items()}
    bumpy = node(
        "OutputMaterial",
        node("Emission", raised(node("NewGeometry")["Normal"])),
        None,
        node("Displacement", waves, 0.5, 0.2),
    )
    return glowing(cases) | {"Displacement as a bump": bumpy}
