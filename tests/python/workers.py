"""What /proc tells of the worker processes."""

import re
from pathlib import Path


def children(parent: int) -> set[int]:
    """Zombies too."""
    lists = Path(f"/proc/{parent}/task").glob("*/children")
    return {int(child) for file in lists for child in file.read_text().split()}


def open_files(process: int) -> list[str]:
    return sorted(str(link.readlink()) for link in Path(f"/proc/{process}/fd").iterdir() if link.is_symlink())


def loaded_libraries(process: int) -> set[Path]:
    maps = Path(f"/proc/{process}/maps").read_text()
    return {Path(file) for file in re.findall(r" (/.*\.so\b[^/\n]*)$", maps, re.MULTILINE)}
