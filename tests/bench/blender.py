"""Times the add-on beside Cycles in the same Blender: to the first pixel, for an edit and to equal noise."""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "blender"))

import numpy as np
from harness import Blender, blender_command, installed, package

# A size and the samples that are asked for.
PICTURES = {"a thumbnail": ((64, 48), 1), "a long render": ((1920, 1080), 4096)}
PLACES = ("outdoors", "indoors")
NOISE_SIZE = (256, 192)
CYCLES_SAMPLES = 64


def measure(blender: Blender, what: str, count: int, repeats: int) -> None:
    blender.call("large_scenes.build", what, count)
    for name, picture in PICTURES.items():
        runs = [
            [blender.call("large_scenes.seconds_to_first_pixel", engine, *picture) for engine in ("LUCIDA", "CYCLES")]
            for _ in range(repeats)
        ]
        lucida, cycles = map(min, zip(*runs, strict=True))
        print(f"{count:,} {what}: first pixel of {name} after {lucida:.2f} s, and with Cycles {cycles:.2f} s")
    for edit, (seconds, builds) in blender.call("large_scenes.edits").items():
        print(f"    viewport, {edit}: {seconds:.3f} s and {builds} BVHs")


def measure_noise(blender: Blender, place: str) -> None:
    """Lucida's samples double until it is as clean as Cycles, and its time is interpolated."""
    blender.call("still_life.build", place == "indoors")
    cycles, goal = blender.call("still_life.seconds_and_noise", "CYCLES", NOISE_SIZE, CYCLES_SAMPLES)
    runs: list[tuple[float, float]] = []
    while not runs or runs[-1][1] > goal:
        runs.append(blender.call("still_life.seconds_and_noise", "LUCIDA", NOISE_SIZE, 16 << len(runs)))
    seconds, noises = np.log(runs[::-1]).T
    lucida = np.exp(np.interp(np.log(goal), noises, seconds))
    print(f"still life {place}: equal noise after {lucida:.2f} s, and with Cycles {cycles:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--module", action="store_true", help="use LUCIDA_BPY_PYTHON instead of the program")
    parser.add_argument("--addon", type=Path, help="the zip or the sources (default: a new zip)")
    parser.add_argument("--triangles", type=int, default=5_000_000)
    parser.add_argument("--instances", type=int, default=100_000)
    parser.add_argument("--objects", type=int, default=2_000, help="each with a mesh of its own")
    parser.add_argument("--noise", nargs="*", choices=PLACES, default=PLACES, help="where the still life stands")
    parser.add_argument("--repeats", type=int, default=2, help="of which the quickest counts")
    options = parser.parse_args()

    command = blender_command("module" if options.module else "program")
    with installed((options.addon or package()).resolve(), command, Path(tempfile.mkdtemp())) as blender:
        print("Blender", ".".join(map(str, blender.version)))
        for what in ("triangles", "instances", "objects"):
            if count := getattr(options, what):
                measure(blender, what, count, options.repeats)
        for place in options.noise:
            measure_noise(blender, place)


if __name__ == "__main__":
    main()
