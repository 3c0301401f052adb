"""The ways to use Lucida. Each gives the seconds of a case's timed steps, or None if it cannot take them."""

import functools
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from cases import COMMIT, LOAD, RENDER, Case, Step
from inputs import Inputs

from lucida import Renderer
from lucida.library import find_library

PROGRAMS = find_library(isolated=False).parents[1] / "bin"


def output_of(*command: object, folder: Path | None = None) -> str:
    """Both streams together. A failure ends the benchmark."""
    words = [str(word) for word in command]
    done = subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{done.stdout}{' '.join(words)} failed with status {done.returncode}")
    return done.stdout


def seconds_of(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def steps_of(case: Case, inputs: Inputs) -> list[Step]:
    """All of them, with their numbers and paths."""

    def complete(verb: str, *arguments: str) -> Step:
        if verb == "load":
            return verb, str(inputs.scene(case.scene))
        if verb == "save":
            return verb, str(inputs.folder / arguments[0])
        return verb, *map(inputs.fill_in, arguments)

    return [complete(*step) for step in case.before + case.timed]


def command_line(case: Case, inputs: Inputs) -> float | None:
    """The whole process, with the steps before the timed ones."""
    verbs = case.before + case.timed
    if verbs.count(COMMIT) > 1 or case.timed[0][0] in ("calls", "positions", "read"):
        return None
    words = ["render"] if RENDER in verbs else ["info"] if LOAD in verbs else ["list"]
    output = ["-o", str(inputs.folder / "out.exr")] if RENDER in verbs else []
    for step in steps_of(case, inputs):
        match step:
            case "load", scene:
                words.append(scene)
            case "set", key, value:
                words += ["--set", f"{key}={value}"]
            case ("denoise",):
                words.append("--denoise")
            case "save", image:
                output = ["-o", image]
            case ("refocus",):
                output_of(PROGRAMS / "lucida", *words, *output)
                words, output = ["refocus", output[1], "--focus", "2"], ["-o", str(inputs.folder / "refocused.exr")]
    return seconds_of(lambda: output_of(PROGRAMS / "lucida", *words, *output))


def c_host(case: Case, inputs: Inputs, isolated: bool) -> float:
    words = [word for step in steps_of(case, inputs) for word in step]
    seconds = output_of(PROGRAMS / "bench_host", find_library(isolated), *words).split()
    return sum(map(float, seconds[len(case.before) :]))


class PythonHost:
    """The verbs, as methods."""

    def open(self) -> None:
        self.renderer = Renderer()

    def load(self, scene: str) -> None:
        self.renderer.load(scene)

    def set(self, key: str, value: str) -> None:
        self.renderer.set_yaml(key, value)

    def commit(self) -> None:
        self.renderer.commit()

    def render(self) -> None:
        self.renderer.start_render()
        self.renderer.wait()

    def read(self, name: str) -> None:
        self.renderer.read_film(name)

    def denoise(self) -> None:
        self.renderer.develop(denoise="always")
        self.read("color")

    def save(self, image: str) -> None:
        self.renderer.save(image)

    def refocus(self) -> None:
        self.renderer.refocus(focus_distance=2)

    def calls(self, count: str) -> None:
        ball = self.renderer.create("object", "sphere")
        for _ in range(int(count)):
            ball["radius"] = 2.0

    def positions(self, count: str) -> None:
        self.renderer.create("object", "mesh", positions=np.zeros((int(count), 3), np.float32))


def python(case: Case, inputs: Inputs) -> float:
    host = PythonHost()
    steps = [functools.partial(getattr(host, verb), *arguments) for verb, *arguments in steps_of(case, inputs)]
    seconds = [seconds_of(step) for step in steps]
    host.renderer.close()
    return sum(seconds[len(case.before) :])


INTERFACES: dict[str, Callable[[Case, Inputs], float | None]] = {
    "cli": command_line,
    "c": functools.partial(c_host, isolated=False),
    "isolated": functools.partial(c_host, isolated=True),
    "python": python,
}
