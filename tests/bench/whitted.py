"""Times `whitted` beside POV-Ray and Tachyon, with one camera ray a pixel, two suns, shadows and mirrors."""

import json
import math
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import models
import numpy as np
from interfaces import PROGRAMS, output_of, seconds_of
from numpy.typing import NDArray

WIDTH, HEIGHT = 1280, 720
REPEATS = 2
BOUNCES = 4
FOV = 36
EYE, TARGET = np.array([0, 3.2, 5]), np.array([0, 0.4, 0])
SUNS = np.array([[-0.36, -0.8, -0.48], [0.6, -0.8, 0]])
SUN_STRENGTH, ALBEDO = 0.6, 0.8
FLOOR = models.Mesh(
    np.array([[-20, 0, 9], [20, 0, 9], [20, 0, -20], [-20, 0, -20]], "<f4"), np.array([[0, 1, 2], [0, 2, 3]], "<u4")
)


@dataclass(frozen=True)
class Scene:
    meshes: list[models.Mesh]
    # Rows of x, y, z and radius.
    matte_balls: NDArray[np.float64]
    mirror_balls: NDArray[np.float64]


@dataclass(frozen=True)
class Run:
    command: list[object]
    # Finds the seconds of tracing alone, given what the command printed.
    tracing: Callable[[str], float]
    is_mirrored: bool = False
    is_srgb: bool = False


def number_in(pattern: str) -> Callable[[str], float]:
    return lambda output: float(re.findall(pattern, output)[0])


def lucida(scene: Scene, folder: Path) -> Run:
    text = (
        f"camera: {{position: {EYE.tolist()}, look_at: {TARGET.tolist()}, fov: {FOV}}}\n"
        f"film: {{size: [{WIDTH}, {HEIGHT}], filter: box}}\n"
        f"render: {{integrator: whitted, samples: 1, max_bounces: {BOUNCES}}}\n"
        f"materials: {{matte: {{type: blinn_phong, diffuse: {ALBEDO}}}, mirror: {{type: metal, color: 1}}}}\nlights:\n"
        + models.rows(f"  - {{type: sun, direction: [%g, %g, %g], irradiance: {SUN_STRENGTH}}}\n", SUNS)
        + "objects:\n"
    )
    for balls, material in ((scene.matte_balls, "matte"), (scene.mirror_balls, "mirror")):
        text += models.rows(f"  - {{type: sphere, center: [%g, %g, %g], radius: %g, material: {material}}}\n", balls)
    for index, mesh in enumerate(scene.meshes):
        (folder / f"{index}.ply").write_bytes(models.binary_ply(mesh))
        text += f"  - {{type: mesh, file: {index}.ply, material: matte}}\n"
    (folder / "scene.yaml").write_text(text)
    return Run(
        [PROGRAMS / "lucida", "render", "scene.yaml", "-o", "out.ppm", "--stats", "stats.json"],
        lambda _: json.loads((folder / "stats.json").read_text())["render"]["seconds"],
        is_srgb=True,
    )


def povray(scene: Scene, folder: Path) -> Run:
    place = "<%g, %g, %g>"
    text = (
        f"#version 3.7;\nglobal_settings {{ assumed_gamma 1 max_trace_level {BOUNCES} }}\n"
        f"camera {{ location {place % tuple(EYE)} right x * {WIDTH / HEIGHT} up y "
        f"direction z * {0.5 / math.tan(math.radians(FOV / 2))} look_at {place % tuple(TARGET)} }}\n"
        f"#default {{ pigment {{ rgb 1 }} finish {{ ambient 0 diffuse {ALBEDO} }} }}\n"
        "#declare Mirror = texture { finish { diffuse 0 reflection 1 } }\n"
        + models.rows(f"light_source {{ {place} rgb {SUN_STRENGTH} parallel point_at 0 }}\n", -100 * SUNS)
        + models.rows(f"sphere {{ {place}, %g }}\n", scene.matte_balls)
        + models.rows(f"sphere {{ {place}, %g texture {{ Mirror }} }}\n", scene.mirror_balls)
    )
    for mesh in scene.meshes:
        text += f"mesh2 {{ vertex_vectors {{ {len(mesh.positions)}{models.rows(', ' + place, mesh.positions)} }}\n"
        text += f"face_indices {{ {len(mesh.triangles)}{models.rows(', <%d, %d, %d>', mesh.triangles)} }} }}\n"
    (folder / "scene.pov").write_text(text)
    return Run(
        ["povray", "scene.pov", f"+W{WIDTH}", f"+H{HEIGHT}", "-A", "-D", "-V", "+FP", "+Oout.ppm", "File_Gamma=1"],
        number_in(r"Trace Time:.*\(([\d.]+) seconds"),
        is_mirrored=True,
    )


def tachyon(scene: Scene, folder: Path) -> Run:
    place = "%g %g %g"
    text = (
        f"Begin_Scene\nResolution {WIDTH} {HEIGHT}\n"
        f"Camera Zoom {0.5 / math.tan(math.radians(FOV / 2))} AspectRatio 1 Antialiasing 0 RayDepth {BOUNCES}\n"
        f"Center {place % tuple(EYE)} ViewDir {place % tuple(TARGET - EYE)} UpDir 0 1 0 End_Camera\n"
        f"TexDef matte Ambient 0 Diffuse {ALBEDO} Specular 0 Opacity 1 Color 1 1 1 TexFunc 0\n"
        "TexDef mirror Ambient 0 Diffuse 0 Specular 1 Opacity 1 Color 1 1 1 TexFunc 0\n"
        + models.rows(f"Directional_Light Direction {place} Color{f' {SUN_STRENGTH}' * 3}\n", SUNS)
        + models.rows(f"Sphere Center {place} Rad %g matte\n", scene.matte_balls)
        + models.rows(f"Sphere Center {place} Rad %g mirror\n", scene.mirror_balls)
    )
    for mesh in scene.meshes:
        text += models.rows(f"Tri V0 {place} V1 {place} V2 {place} matte\n", mesh.positions[mesh.triangles])
    (folder / "scene.dat").write_text(text + "End_Scene\n")
    return Run(
        ["tachyon", "scene.dat", "-format", "PPM", "-o", "out.ppm"],
        number_in(r"Ray Tracing Time:\s*([\d.]+)"),
        is_mirrored=True,
    )


def blocks_of(run: Run, picture: Path) -> NDArray[np.float64]:
    """The mean linear brightness of blocks of 16 x 16 pixels."""
    values = np.frombuffer(picture.read_bytes()[-3 * WIDTH * HEIGHT :], np.uint8)[::3].reshape(HEIGHT, WIDTH) / 255
    if run.is_srgb:
        values = np.where(values < 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)
    blocks = values.reshape(HEIGHT // 16, 16, WIDTH // 16, 16).mean(axis=(1, 3))
    return blocks[:, ::-1] if run.is_mirrored else blocks


def measure(run: Run, folder: Path) -> tuple[float, float]:
    """The seconds of tracing, and of the whole process."""
    outputs = []
    whole = seconds_of(lambda: outputs.append(output_of(*run.command, folder=folder)))
    return run.tracing(outputs[0]), whole


def report(folder: Path) -> None:
    peers = [peer for peer in (povray, tachyon) if shutil.which(peer.__name__)]
    if not peers:
        return print("Skipped: neither povray nor tachyon is installed.")
    balls, no_balls = models.balls(10_000), np.empty((0, 4))
    scenes = {
        "10,000 spheres": Scene([FLOOR], balls[2500:], balls[:2500]),
        "500,000 triangles": Scene([FLOOR, models.ring(500_000)], no_balls, np.array([[0, 1.2, 0, 0.8]])),
    }
    for title, scene in scenes.items():
        print(f"{title:20}{'Tracing, s':>12}{'Process, s':>12}{'Difference':>12}")
        pictures = []
        for renderer in (lucida, *peers):
            run = renderer(scene, folder)
            tracing, whole = np.min([measure(run, folder) for _ in range(REPEATS)], axis=0)
            pictures.append(blocks_of(run, folder / "out.ppm"))
            difference = np.abs(pictures[-1] - pictures[0]).mean() / pictures[0].mean()
            print(f"  {renderer.__name__:18}{tracing:12.2f}{whole:12.2f}{difference:12.1%}", flush=True)
    return None
