"""A scene of textured Principled BSDFs, in which tests/bench/blender.py compares the time to equal noise."""

import time

import bpy
import numpy as np
import rendering
import stage
from node_shaders import principled
from node_trees import Wire, material, node, world


def blotches(seed: int, low: tuple[float, ...], high: tuple[float, ...], is_color: bool = False) -> Wire:
    """An image of 1,024 pixels square, with detail of all sizes."""
    side, rng = 1024, np.random.default_rng(seed)
    pixels = np.ones((side, side, 4), np.float32)
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(side, 1 / side)] * 2)).clip(4)
    for channel in range(3):
        noise = np.fft.ifft2(np.fft.fft2(rng.normal(size=(side, side))) / frequency**1.5).real
        pixels[..., channel] = np.interp(noise / noise.std(), (-2, 2), (low[channel], high[channel]))
    image = bpy.data.images.new(f"Blotches {seed}", side, side, is_data=not is_color)
    image.pixels.foreach_set(pixels.ravel())
    image.pack()
    return node("TexImage", image=image)


def mapped(seed: int, color: tuple[float, float, float], **values: float) -> Wire:
    """With images for its colour, roughness and normal."""
    return principled(
        Base_Color=blotches(seed, tuple(0.6 * part for part in color), color, is_color=True),
        Roughness=blotches(seed + 1, (0.2,) * 3, (0.6,) * 3),
        Normal=node("NormalMap", 1, blotches(seed + 2, (0.4, 0.4, 1), (0.6, 0.6, 1))),
        **values,
    )


def build(is_indoors: bool) -> None:
    stage.reset()
    grain = node("TexNoise", Scale=6, Detail=4)
    shaders = [
        mapped(10, (0.9, 0.7, 0.4), Metallic=1),
        mapped(20, (0.8, 0.2, 0.2), Clearcoat=1),
        principled(Base_Color=grain["Color"], Normal=node("Bump", Height=grain, Distance=0.05, Strength=1)),
    ]
    for x, shader in zip((-1.4, 0, 1.4), shaders, strict=True):
        monkey = stage.primitive("monkey", material("Monkey", shader), smooth=True, size=1.1, location=(x, 0, 0.55))
        monkey.modifiers.new("Smooth", "SUBSURF")
    walls = material("Walls", mapped(30, (0.85, 0.8, 0.75)))
    if is_indoors:
        stage.primitive("cube", walls, size=12, location=(0, 0, 2.5)).scale.z = 5 / 12
        stage.light("AREA", (3, -2, 4), energy=300, size=1.5)
        stage.light("POINT", (-3, 2, 2), energy=100, shadow_soft_size=0.2)
    else:
        stage.primitive("plane", walls, size=20)
        world(node("Background", node("TexSky", sun_disc=False, sun_elevation=0.6), 0.1))
        stage.light("SUN", energy=3, angle=0.05)


def seconds_and_noise(engine: str, size: tuple[int, int], samples: int) -> tuple[float, float]:
    """The time of F12, and the relative mean squared error that two seeds show."""
    stage.make_comparable(size, samples)
    times, pictures = [], []
    for seed in (1, 2):
        stage.set_scene(render__engine=engine, cycles__seed=seed)
        start = time.perf_counter()
        bpy.ops.render.render()
        times.append(time.perf_counter() - start)
        pictures.append(rendering.last_result()["Combined"][..., :3].astype(np.float64))
    first, second = pictures
    return min(times), float(np.mean((first - second) ** 2 / 2 / (((first + second) / 2) ** 2 + 0.01)))
