"""Times what isolation costs: PYTHONPATH=hosts/python .env/bin/python tests/bench/isolation.py"""

import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from lucida import Renderer

SCENE = Path(__file__).parents[2] / "scenes/cornell.yaml"


def jobs(isolated: bool) -> dict[str, Callable[[], object]]:
    scene = Renderer(isolated=isolated)
    scene.load(SCENE)
    scene.film["size"] = (512, 512)
    scene.render(samples=1)

    other = Renderer(isolated=isolated)
    other.film["size"] = (1920, 1080)
    pixels = other.render(samples=1)
    ball, mesh = other.create("object", "sphere"), other.create("object", "mesh")
    points = np.ones((2_500_000, 3), np.float32)
    return {
        "Render 512 x 512 x 8": lambda: scene.render(samples=8),
        "Create and close a renderer": lambda: Renderer(isolated=isolated).close(),
        "10,000 small calls": lambda: [ball.set(radius=2.0) for _ in range(10_000)],
        "Set 2.5 million positions": lambda: mesh.set(positions=points),
        "Read a 1920 x 1080 film": lambda: other.read_film(out=pixels),
    }


def seconds_of(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main() -> None:
    in_process, isolated = jobs(False), jobs(True)
    print(f"{'Median of 15, in ms':30}{'In process':>12}{'Isolated':>12}")
    for name in in_process:
        # Taking turns spreads the machine's own changes of speed over both.
        rounds = [(seconds_of(in_process[name]), seconds_of(isolated[name])) for _ in range(15)]
        print(f"{name:30}", *(f"{1000 * statistics.median(times):11.1f}" for times in zip(*rounds, strict=True)))


if __name__ == "__main__":
    main()
