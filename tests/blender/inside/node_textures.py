"""A case for each texture node, and for each of its modes that this Blender has."""

from functools import partial
from pathlib import Path

import bpy
import numpy as np
import stage
from node_trees import Wire, choices, glowing, node, raised, vector_math
from node_values import COLOR, UV, VECTOR, U, V, between

DIMENSIONS = ("1D", "2D", "3D", "4D")


def place(dimensions: str) -> dict[str, Wire]:
    along_w = {"W": between(U, -0.6, 1)} if dimensions in ("1D", "4D") else {}
    return along_w if dimensions == "1D" else {"Vector": VECTOR, **along_w}


def noises() -> dict[str, Wire]:
    cases = {"Noise at its defaults": node("TexNoise")}
    for count in DIMENSIONS:
        values = {"Scale": 1.3, "Detail": 1.4, "Roughness": 0.7, "Distortion": 0.6, **place(count)}
        cases[f"Noise {count}"] = node("TexNoise", noise_dimensions=count, **values)["Color"]
        cells = {
            name: vector_math("CEIL", wire) if name == "Vector" else node("Math", wire, operation="FLOOR")
            for name, wire in place(count).items()
        }
        cells = {
            name: vector_math("ADD", wire, (0.5, 0.5, 0.5)) if name == "Vector" else wire
            for name, wire in cells.items()
        }
        cases[f"White Noise {count}"] = node("TexWhiteNoise", noise_dimensions=count, **cells)["Color"]
    for name in choices("TexNoise", "noise_type"):
        more = {"Offset": 0.6} if name in ("HETERO_TERRAIN", "RIDGED_MULTIFRACTAL", "HYBRID_MULTIFRACTAL") else {}
        more |= {"Gain": 1.5} if name[0] in "RH" and name != "HETERO_TERRAIN" else {}
        cases[f"Noise {name}"] = raised(
            node("TexNoise", Scale=2, Detail=between(V, 0, 3), Lacunarity=1.7, noise_type=name, normalize=False, **more)
        )
    for name in choices("TexMusgrave", "musgrave_type"):
        more = {"Offset": 0.6} if name[0] in "RH" else {}
        cases[f"Musgrave {name}"] = raised(
            node("TexMusgrave", Scale=2, Detail=between(V, 0, 4), Dimension=0.7, musgrave_type=name, **more)
        )
    return cases


def voronois() -> dict[str, Wire]:
    cases = {}
    for count in DIMENSIONS:
        for feature in choices("TexVoronoi", "feature"):
            cells = node(
                "TexVoronoi", voronoi_dimensions=count, feature=feature, Scale=1.5, Randomness=0.9, **place(count)
            )
            cases[f"Voronoi {count} {feature}"] = raised(cells, 1)
            if "F" in feature:
                cases[f"Voronoi {count} {feature} colour"] = raised(cells["Color"], 1)
                cases[f"Voronoi {count} {feature} position"] = raised(
                    cells["W" if count in ("1D", "4D") else "Position"], 0.3
                )
    for metric in choices("TexVoronoi", "distance"):
        cases[f"Voronoi {metric}"] = node(
            "TexVoronoi", Scale=2, distance=metric, **({"Exponent": 3} if metric == "MINKOWSKI" else {})
        )
    if bpy.app.version >= (4, 0):
        for feature, output in (("F2", 0), ("F1", "Color"), ("F1", "Position"), ("DISTANCE_TO_EDGE", 0)):
            cases[f"Voronoi {feature} {output} in octaves"] = raised(
                node("TexVoronoi", Scale=1.2, Detail=1.5, feature=feature, normalize=True)[output], 2
            )
    return cases


def patterns() -> dict[str, Wire]:
    cases = noises() | voronois()
    for name in choices("TexGradient", "gradient_type"):
        cases[f"Gradient {name}"] = raised(
            node("TexGradient", raised(VECTOR, 0.6) if "SPHER" not in name else VECTOR, gradient_type=name), 2
        )
    for name in choices("TexWave", "bands_direction"):
        cases[f"Wave bands {name}"] = node("TexWave", VECTOR, 0.2, bands_direction=name)
    for name in choices("TexWave", "rings_direction"):
        cases[f"Wave rings {name}"] = node("TexWave", VECTOR, 0.2, wave_type="RINGS", rings_direction=name)
    for name in choices("TexWave", "wave_profile"):
        cases[f"Wave {name}"] = node("TexWave", None, 0.4, 4, 1.5, 5, 0.6, 1, wave_profile=name)
    for depth in (0, 2, 5, 10):
        cases[f"Magic {depth}"] = raised(node("TexMagic", None, 0.8, 1.1, turbulence_depth=depth), 1)
    wall = node(
        "TexBrick",
        VECTOR,
        (0.9, 0.2, 0.1),
        (0.2, 0.4, 0.9),
        (0.4, 0.4, 0.4),
        0.5,
        0.04,
        0.6,
        0.1,
        squash=0.6,
        squash_frequency=3,
    )
    sidebar = {
        "texture_mapping__scale": (0.5, 0.7, 1),
        "texture_mapping__rotation": (0, 0, 0.5),
        "texture_mapping__mapping_x": "Y",
        "texture_mapping__mapping_y": "X",
    }
    return glowing(
        cases
        | {
            "Magic factor": node("TexMagic", None, 1)["Fac"],
            "Checker": node("TexChecker", None, COLOR, (0.3, 0.3, 0.4), 3),
            "Checker factor": raised(node("TexChecker", VECTOR, Scale=1)["Fac"]),
            "Checker at a depth of zero": node("TexChecker", UV, Scale=2),
            "Brick": wall,
            "Brick factor": raised(wall["Fac"]),
            "Mapping in the sidebar": node("TexNoise", **sidebar),
        }
    )


def picture(
    name: str, file: str = "", size: tuple[int, int] = (6, 4), packed: bool = False, **options: bool
) -> bpy.types.Image:
    """Random pixels: generated, or saved under the name `file`."""
    image = bpy.data.images.new(name, *size, **options)
    pixels = np.random.default_rng(1).uniform(0.25, 1, (size[0] * size[1], 4)).astype(np.float32)
    if not options.get("alpha"):
        pixels[:, 3] = 1
    image.pixels.foreach_set(pixels.ravel())
    if not file:
        return image
    path = Path.home() / file
    formats = {".png": "PNG", ".exr": "OPEN_EXR", ".jpg": "JPEG", ".hdr": "HDR"}
    stage.set_all(image, filepath_raw=str(path), file_format=formats[path.suffix]).save()
    bpy.data.images.remove(image)
    image = bpy.data.images.load(str(path))
    if packed:
        image.pack()
        path.unlink()
    return image


def tiled() -> bpy.types.Image:
    picture("Tile", "tile.1002.png", (3, 3))
    image = stage.set_all(picture("Tiles", "tile.1001.png"), source="TILED")
    if len(image.tiles) < 2:
        image.tiles.new(1002)
    return image


def sequence() -> bpy.types.Image:
    picture("Frame", "frame_3.png", (3, 3))
    return stage.set_all(picture("Frames", "frame_1.png"), source="SEQUENCE")


def images() -> dict[str, Wire]:
    def changed(name: str, **values: object) -> bpy.types.Image:
        return stage.set_all(picture(name, f"{name}.png", alpha=True), **values)

    image = partial(node, "TexImage", image=picture("Plain", "plain é.png"))
    clear = changed("Clear")
    grid = stage.set_all(bpy.data.images.new("Grid", 64, 64), generated_type="COLOR_GRID")

    def times_alpha(made: bpy.types.Node) -> None:
        source = made.inputs[0].links[0].from_node
        made.id_data.links.new(source.outputs["Alpha"], made.inputs[1])

    return glowing(
        {
            **{f"Image {name}": image(interpolation=name) for name in choices("TexImage", "interpolation")},
            **{f"Image {name}": raised(image(VECTOR, extension=name), 2) for name in choices("TexImage", "extension")},
            "Packed image": image(image=picture("Packed", "packed.png", packed=True)),
            "Painted image": image(image=picture("Painted")),
            "Painted image of floats": image(image=picture("Floats", float_buffer=True)),
            "Generated image": image(vector_math("MULTIPLY", UV, (0.3, 0.3, 1)), image=grid),
            "OpenEXR image": image(image=picture("Exr", "wide.exr", float_buffer=True)),
            "Image of data": image(image=changed("Data", colorspace_settings__name="Non-Color")),
            "Image of raw data": image(
                image=stage.set_all(
                    picture("Raw", "raw.png"),
                    colorspace_settings__name="Raw" if bpy.app.version < (4, 0) else "Non-Color",
                )
            ),
            "Image with unused alpha": image(image=clear, interpolation="Closest"),
            "Image with used alpha": node(
                "VectorMath", image(image=clear, interpolation="Closest"), operation="MULTIPLY", edit=times_alpha
            ),
            "Image alpha": image(image=clear)["Alpha"],
            **{
                f"Image alpha {mode}": image(image=changed(mode, alpha_mode=mode))
                for mode in ("CHANNEL_PACKED", "NONE")
            },
            "Image sequence": image(image=sequence(), image_user__frame_duration=3, image_user__frame_offset=2),
            "UDIM image": image(vector_math("MULTIPLY", UV, (2, 1, 1)), image=tiled()),
        }
    )


def projections() -> dict[str, Wire]:
    """For a round shape."""
    image, generated = picture("Plain", "plain.png", (4, 3)), node("TexCoord")["Generated"]
    cases = {
        f"Image {name}": node("TexImage", generated, image=image, projection=name)
        for name in choices("TexImage", "projection")
    }
    cases["Image BOX, blended"] = node("TexImage", generated, image=image, projection="BOX", projection_blend=0.5)
    for name in choices("TexEnvironment", "projection"):
        cases[f"Environment {name}"] = node(
            "TexEnvironment", node("NewGeometry")["Normal"], image=image, projection=name
        )
    return glowing(cases)
