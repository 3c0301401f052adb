"""What is timed. A case is a scene and steps, which each interface takes in its own way."""

from dataclasses import dataclass

from inputs import IMAGE_FORMATS, MODELS

# A verb and its arguments. interfaces.py and host.c know the verbs.
Step = tuple[str, ...]

OPEN, LOAD, COMMIT, RENDER = ("open",), ("load",), ("commit",), ("render",)


@dataclass(frozen=True)
class Case:
    # The name of an input, or YAML that may name inputs.
    scene: str
    before: list[Step]
    timed: list[Step]


def staged(objects: str = "", more: str = "", include: str = "") -> str:
    return f"include: [stage.yaml, {include}]\nobjects: [{objects}]\n{more}"


def reading(scene: str) -> Case:
    return Case(scene, [OPEN], [LOAD])


def committing(scene: str) -> Case:
    return Case(scene, [OPEN, LOAD], [COMMIT])


def editing(scene: str, key: str, value: str) -> Case:
    return Case(scene, [OPEN, LOAD, COMMIT], [("set", key, value), COMMIT])


def rendering(scene: str, *settings: tuple[str, str]) -> Case:
    return Case(scene, [OPEN, LOAD, *(("set", *setting) for setting in settings), COMMIT], [RENDER])


def finishing(step: Step, film: str = "size: $picture") -> Case:
    scene = staged(BALL, f"film: {{{film}}}\nrender: {{integrator: direct, samples: 1}}")
    return Case(scene, [OPEN, LOAD, COMMIT, RENDER], [step])


def of_material(definition: str) -> Case:
    return rendering(staged(BALL, f"materials: {{subject: {definition}}}"))


BALL = "{type: sphere, center: [0, 1, 0], radius: 1.6, material: subject}"
RING = "{type: mesh, name: ring, file: ring.ply, material: subject}"
MOVABLE_RING = "{type: mesh, name: ring, file: ring.ply, material: subject, movable: true}"
STILL_LIFE = staged(
    "{type: mesh, file: coarse.ply, material: {type: principled, roughness: 0.3}},"
    "{type: sphere, center: [0, 1.2, 0], radius: 0.8, material: {type: glass}}"
)

WAVE = [[x, 1 + (x * z) % 2, -z] for z in (-2, -1, 1, 2) for x in (-2, -1, 1, 2)]

INTEGRATORS = "path auto bdpt mlt photon vcm whitted direct ambient_occlusion normals heatmap"

ACCELERATORS = ["grid", "octree", "kd_tree", "bsp", "bvh"]
SHADOW_MAPS = ("render.integrator", "whitted"), ("integrators.whitted.shadows", "map")
LIGHT_FIELD = staged(BALL, "camera: {type: light_field, position: [0, 3.2, 5], look_at: [0, 0.4, 0]}")

MATERIALS = {
    "diffuse": "{type: diffuse}",
    "metal": "{type: metal, roughness: 0.3}",
    "brushed_metal": "{type: metal, roughness: 0.3, anisotropy: 0.8}",
    "glass": "{type: glass}",
    "rough_glass": "{type: glass, roughness: 0.3}",
    "principled": "{type: principled}",
    "layered": "{type: principled, metallic: 0.3, transmission: 0.3, coat: 1, sheen: 0.5}",
    "blinn_phong": "{type: blinn_phong, specular: 0.2}",
    "translucent": "{type: translucent}",
    "transparent": "{type: transparent, color: 0.5}",
    "sheen": "{type: sheen}",
    "emitter": "{type: emitter}",
    "mix": "{type: mix, first: {type: diffuse}, second: {type: metal, roughness: 0.3}}",
}

# Parameters of a diffuse material.
TEXTURES = {
    "image": "color: {image: picture.jpg}",
    "cubic_image": "color: {image: picture.jpg, filter: cubic}",
    "checker": "color: {type: checker}",
    "bricks": "color: {type: bricks}",
    "noise": "color: {type: noise}",
    "voronoi": "color: {type: voronoi}",
    "normal_map": "normal: {type: normal_map, color: {image: picture.png, color_space: linear}}",
    "bump": "normal: {type: bump, height: {type: noise}}",
}

# The parameters of one object in the material `subject`.
SHAPES = {
    "plane": "type: plane, point: [0, 0.5, 0], normal: [0, 1, 0.2]",
    "box": "type: box, size: [3, 2, 3]",
    "disk": "type: disk, center: [0, 0.5, 0], radius: 2",
    "polygon": "type: polygon, positions: [-2, 0, 1, 0, 1, 0.5, 2, 0, 1, 0, 3, -0.5]",
    "points": "type: points, file: ring.ply",
    "bezier_patches": f"type: bezier_patches, segments: $segments, positions: {WAVE}",
    "bspline_surface": f"type: bspline_surface, size: [4, 4], segments: $segments, positions: {WAVE}",
    "distance": "type: implicit, formula: 'smooth_union(torus(x, y - 0.5, z, 1.5, 0.5), sphere(x, y - 1, z, 1), 0.5)'",
    "formula": "type: implicit, formula: y = 1 + sin(3*x)*cos(3*z)/2, bounds: [-2, 0, -2, 2, 2, 2]",
}

# Parameters of a mesh.
OPERATIONS = {
    "catmull_clark": "file: coarse.ply, subdivision: $levels",
    "loop": "file: coarse.ply, subdivision: $levels, subdivision_scheme: loop",
    "displacement": "file: ring.ply, displacement: {type: noise}, displacement_scale: 0.1",
    "simplify": "file: ring.ply, simplify: 0.1",
    "regularize": "file: coarse.ply, regularize: true, edge_length: $edge_length",
}

CASES = {
    "start": Case("stage.yaml", [], [OPEN]),
    "call/10000_small": Case("stage.yaml", [OPEN], [("calls", "10000")]),
    "call/set_positions": Case("stage.yaml", [OPEN], [("positions", "$triangles")]),
    "call/read_color": finishing(("read", "color")),
    "call/read_display": finishing(("read", "display")),
    **{f"read/{name}": reading(name) for name in [*MODELS, "ring.yaml", "balls.yaml", "copies.yaml"]},
    **{
        f"read/picture.{extension}": committing(staged(BALL, f"materials: {{subject: {definition}}}"))
        for extension in IMAGE_FORMATS
        for definition in [f"{{type: diffuse, color: {{image: picture.{extension}}}}}"]
    },
    "commit/mesh": committing("ring.ply"),
    "commit/spheres": committing("balls.yaml"),
    "commit/copies": committing("copies.yaml"),
    "commit/lamps": committing("lamps.yaml"),
    "commit/environment": committing("environment: {image: picture.exr}"),
    "commit/sky": committing("environment: {type: sky}"),
    "edit/camera": editing(staged(RING), "camera.fov", "30"),
    "edit/material": editing(staged(RING), "materials.subject.color", "0.5"),
    "edit/move_mesh": editing(staged(RING), "objects.ring.transform", "{scale: 0.9}"),
    "edit/move_movable": editing(staged(MOVABLE_RING), "objects.ring.transform", "{scale: 0.9}"),
    "edit/camera_of_crowd": editing("copies.yaml", "camera.fov", "30"),
    "edit/move_in_crowd": editing("copies.yaml", "objects.0.transform", "{scale: 0.9}"),
    **{f"integrator/{name}": rendering(STILL_LIFE, ("render.integrator", name)) for name in INTEGRATORS.split()},
    **{f"material/{name}": of_material(definition) for name, definition in MATERIALS.items()},
    **{f"texture/{name}": of_material(f"{{type: diffuse, {values}}}") for name, values in TEXTURES.items()},
    "render/mesh": rendering(staged(RING)),
    "render/spheres": rendering(staged(include="balls.yaml")),
    "render/copies": rendering(staged(include="copies.yaml")),
    "render/lamps": rendering(staged(BALL, include="lamps.yaml")),
    "render/environment": rendering(staged(BALL, "environment: {image: picture.exr}")),
    **{f"accelerator/build_{name}": editing(staged(RING), "render.accelerator", name) for name in ACCELERATORS},
    **{f"accelerator/{name}": rendering(STILL_LIFE, ("render.accelerator", name)) for name in ACCELERATORS},
    "accelerator/none": rendering(staged(BALL), ("render.accelerator", "none")),
    "shadow_maps/hard": rendering(STILL_LIFE, *SHADOW_MAPS),
    "shadow_maps/filtered": rendering(STILL_LIFE, *SHADOW_MAPS, ("integrators.whitted.map_filter", "3")),
    "light_field/render": rendering(LIGHT_FIELD),
    "light_field/refocus": Case(LIGHT_FIELD, [OPEN, LOAD, COMMIT, RENDER], [("refocus",)]),
    **{
        f"{verb}/{name}": case(scene)
        for verb, case in {"commit": committing, "render": rendering}.items()
        for name, scene in {
            **{name: staged(f"{{{values}, material: subject}}") for name, values in SHAPES.items()},
            "curves": staged(include="hair.yaml"),
        }.items()
    },
    **{f"commit/{name}": committing(staged(f"{{type: mesh, {values}}}")) for name, values in OPERATIONS.items()},
    "denoise": finishing(("denoise",), "size: $film, passes: [albedo, normal]"),
    **{f"write/{extension}": finishing(("save", f"out.{extension}")) for extension in IMAGE_FORMATS},
    "write/passes": finishing(("save", "out.exr"), "size: $picture, passes: [albedo, normal, depth]"),
    "write/filmic": finishing(("save", "out.jpg"), "size: $picture, view: filmic"),
}
