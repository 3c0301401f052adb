"""Runs a real Blender beside the tests, and calls the functions of inside/ in it."""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("LUCIDA_LIBRARY_FOLDER", ROOT / "build/lib")).parent
SERVER = Path(__file__).parent / "inside/server.py"
TOLERANCE = 0.05
PATIENCE_SECONDS = 90


def difference(picture: np.ndarray, reference: np.ndarray) -> float:
    """The mean relative difference of 16 x 16 blocks. Nearly black ones count as 2% of the mean."""
    assert picture.shape[:2] == reference.shape[:2]

    def blocks(pixels: np.ndarray) -> np.ndarray:
        rows = np.array_split(pixels[..., :3], 16)
        return np.array([[block.mean(axis=(0, 1)) for block in np.array_split(row, 16, axis=1)] for row in rows])

    ours, theirs = blocks(picture), blocks(reference)
    assert theirs.mean() > 1e-4, "the reference is black"
    return float(np.mean(np.abs(ours - theirs) / np.maximum(theirs, 0.02 * theirs.mean())))


@dataclass(frozen=True)
class Comparison:
    """RGBA pictures, with the bottom row first."""

    lucida: np.ndarray
    cycles: np.ndarray
    unsupported: list[str]

    @property
    def difference(self) -> float:
        return difference(self.lucida, self.cycles)


def blender_command(which: str, window: bool = False) -> list[str]:
    """Up to the script that it runs. "program" is `blender`, and "module" is a Python that has the module bpy."""
    if which == "module":
        python = os.environ.get("LUCIDA_BPY_PYTHON") or pytest.skip("LUCIDA_BPY_PYTHON names no Python with bpy")
        return [python]
    program = shutil.which(os.environ.get("LUCIDA_BLENDER", "blender")) or pytest.skip("Blender is not installed")
    return [program, *([] if window else ["--background"]), "-noaudio", "--python-exit-code", "1", "--python"]


def environment_for(home: Path) -> dict[str, str]:
    """Debian's Blender takes its Python's library from the first Python on the PATH, which must not be ours."""
    return {
        "PATH": os.defpath,
        "HOME": str(home),
        "TMPDIR": str(home),
        "LANG": "C.UTF-8",
        "PYTHONDONTWRITEBYTECODE": "1",
    }


def package() -> Path:
    output = BUILD / "tests/addon"
    script = ROOT / "hosts/packaging/blender_zip.py"
    subprocess.run([sys.executable, script, "--store", "--build", BUILD, "--output", output], check=True)
    return output / "lucida-blender.zip"


class Blender:
    """It starts with the first call, and again after a crash. `home` is the user's folder."""

    def __init__(self, command: list[str], home: Path, **variables: str) -> None:
        self.home = home
        self.environment = environment_for(home) | variables
        self.command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._bytes_read = 0

    def call(self, function: str, /, *arguments: Any, **keywords: Any) -> Any:
        """Calls "module.function" of inside/. An exception there fails the test."""
        if not self._process:
            self._start()
        try:
            self._connection.send((function, arguments, keywords))
            if not self._connection.poll(PATIENCE_SECONDS):
                raise TimeoutError
            error, result = self._connection.recv()
        except (EOFError, OSError) as fault:
            self.close()
            error = f"Blender stopped answering: {fault!r}"
        log = (self.home / "blender.log").read_bytes()
        self.output, self._bytes_read = log[self._bytes_read :].decode(errors="replace"), len(log)
        # Blender prints what a callback raises or a panel gets wrong, and carries on.
        if error or "Traceback (most recent call last)" in self.output or "property not found" in self.output:
            pytest.fail(f"{error}\n{self.output[-4000:]}", pytrace=False)
        return result

    def compare(self, scene: str, /, *arguments: Any, **keywords: Any) -> Comparison:
        """Calls a function that adds to an empty stage, and renders that with both engines."""
        self.call("stage.reset")
        self.call(scene, *arguments, **keywords)
        return self.render_both()

    def render_both(self) -> Comparison:
        comparison = Comparison(
            self.call("rendering.render", "LUCIDA"),
            self.call("rendering.render", "CYCLES"),
            self.call("addon.unsupported"),
        )
        if folder := os.environ.get("LUCIDA_TEST_PICTURES"):
            name = os.environ["PYTEST_CURRENT_TEST"].split("::")[-1].rsplit(" ", 1)[0].replace("/", "_")
            both = np.hstack([comparison.lucida, comparison.cycles])[::-1, :, :3].clip(0, 1) ** (1 / 2.2)
            header = f"P6 {both.shape[1]} {both.shape[0]} 255\n".encode()
            Path(folder, f"{name}.ppm").write_bytes(header + (both * 255).astype(np.uint8).tobytes())
        return comparison

    @property
    def version(self) -> tuple[int, ...]:
        return self.call("addon.blender_version")

    def close(self) -> None:
        if process := self._process:
            self._process = None
            self._connection.close()
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def _start(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs, (self.home / "blender.log").open("ab") as log:
            self._process = subprocess.Popen(
                [*self.command, SERVER],
                env=self.environment | {"LUCIDA_TEST_SOCKET": str(theirs.fileno())},
                cwd=self.home,
                pass_fds=[theirs.fileno()],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        self._connection = Connection(ours.detach())


@contextmanager
def installed(addon: Path, command: list[str], home: Path, **variables: str) -> Iterator[Blender]:
    """`addon` is the zip, or the folder of the sources."""
    if addon.is_dir():
        variables["LUCIDA_LIBRARY_FOLDER"] = str(BUILD / "lib")
    blender = Blender(command, home, **variables)
    try:
        blender.call("addon.install", str(addon))
        yield blender
        blender.close()
        crashes = [report.read_text() for report in home.glob("*crash.txt")]
        assert not crashes
    finally:
        blender.close()
        shutil.rmtree(home)
