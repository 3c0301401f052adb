"""Finds and opens the shared library."""

import ctypes
import functools
import os
from pathlib import Path

from . import abi
from .errors import LucidaError


def find_library(isolated: bool) -> Path:
    """The library of the add-on that holds this package, or else the one in $LUCIDA_LIBRARY_FOLDER or the checkout."""
    name = "liblucida_isolated.so" if isolated else "liblucida.so"
    package = Path(__file__).resolve().parent
    built = os.environ.get("LUCIDA_LIBRARY_FOLDER") or package.parent.parent.parent / "build/lib"
    folders = [package.parent / "engine/lib", Path(built)]
    for folder in folders:
        if (folder / name).is_file():
            return folder / name
    raise LucidaError(
        f"there is no {name} in {' or '.join(map(str, folders))}; "
        "run ./dev build, or set LUCIDA_LIBRARY_FOLDER to the folder that has it"
    )


@functools.cache
def open_library(path: Path) -> abi.Api:
    try:
        get_api = ctypes.CDLL(str(path)).lucida_get_api
    except (OSError, AttributeError) as error:
        raise LucidaError(f"cannot load the library: {error}") from None
    get_api.argtypes = [ctypes.c_char_p]
    get_api.restype = ctypes.POINTER(abi.Api)
    table = get_api(abi.API_ID)
    if not table or table.contents.size < ctypes.sizeof(abi.Api):
        raise LucidaError(f"{path} is older than this Python package")
    api: abi.Api = table.contents
    return api
