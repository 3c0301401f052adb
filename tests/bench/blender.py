"""Times the add-on beside Cycles in the same Blender: to the first pixel, and for an edit in the viewport."""

import argparse
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "blender"))

from harness import Blender, blender_command, installed, package


def measure(blender: Blender, what: str, count: int, repeats: int) -> None:
    blender.call("large_scenes.build", what, count)
    runs = [
        [blender.call("large_scenes.seconds_to_first_pixel", engine) for engine in ("LUCIDA", "CYCLES")]
        for _ in range(repeats)
    ]
    lucida, cycles = map(min, zip(*runs, strict=True))
    print(f"{count:,} {what}: first pixel after {lucida:.2f} s, and with Cycles {cycles:.2f} s")
    for edit, (seconds, builds) in blender.call("large_scenes.edits").items():
        print(f"    viewport, {edit}: {seconds:.3f} s and {builds} BVHs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--module", action="store_true", help="use LUCIDA_BPY_PYTHON instead of the program")
    parser.add_argument("--addon", type=Path, help="the zip or the sources (default: a new zip)")
    parser.add_argument("--triangles", type=int, default=5_000_000)
    parser.add_argument("--instances", type=int, default=100_000)
    parser.add_argument("--objects", type=int, default=2_000, help="each with a mesh of its own")
    parser.add_argument("--repeats", type=int, default=2, help="of which the quickest counts")
    options = parser.parse_args()

    command = blender_command("module" if options.module else "program")
    with installed((options.addon or package()).resolve(), command, Path(tempfile.mkdtemp())) as blender:
        print("Blender", ".".join(map(str, blender.version)))
        for what in ("triangles", "instances", "objects"):
            if count := getattr(options, what):
                measure(blender, what, count, options.repeats)


if __name__ == "__main__":
    main()
