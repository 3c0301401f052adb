"""What /proc tells of the worker processes."""

import os
import re
import time
from pathlib import Path


def state_and_parent(process: int) -> tuple[str, int]:
    try:
        state, parent = Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")[2].split()[:2]
    except OSError:
        return "gone", 0
    return state.decode(), int(parent)


def children(parent: int) -> set[int]:
    """Zombies too."""
    processes = [int(name) for name in os.listdir("/proc") if name.isdigit()]
    return {process for process in processes if state_and_parent(process)[1] == parent}


def await_end(process: int) -> None:
    for _ in range(6000):
        if state_and_parent(process)[0] in ("Z", "gone"):
            return
        time.sleep(0.01)
    raise TimeoutError(f"process {process} lives on")


def open_files(process: int) -> list[str]:
    return sorted(str(link.readlink()) for link in Path(f"/proc/{process}/fd").iterdir() if link.is_symlink())


def loaded_libraries(process: int) -> set[Path]:
    maps = Path(f"/proc/{process}/maps").read_text()
    return {Path(file) for file in re.findall(r" (/.*\.so\b[^/\n]*)$", maps, re.MULTILINE)}
