"""Answers the harness's calls. Like all of this folder, it runs inside Blender."""

import importlib
import os
import pickle
import sys
import traceback
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import bpy

sys.path.insert(0, str(Path(__file__).parent))
# multiprocessing keeps this script's module, whose dictionary Blender takes away. Touching it then is a crash.
del sys.modules["__mp_main__"]


def answer(connection: Connection) -> None:
    name, arguments, keywords = connection.recv()
    module, function = name.rsplit(".", 1)
    try:
        reply = pickle.dumps(
            (None, portable(getattr(importlib.import_module(module), function)(*arguments, **keywords)))
        )
    except Exception:
        reply = pickle.dumps((traceback.format_exc(), None))
    sys.stdout.flush()
    sys.stderr.flush()
    connection.send_bytes(reply)


def portable(result: Any) -> Any:
    """A function that builds a scene may return what it has made, which stays here."""
    if isinstance(result, dict):
        return {key: portable(value) for key, value in result.items()}
    return None if isinstance(result, bpy.types.bpy_struct) else result


def serve_between_redraws(connection: Connection) -> float:
    try:
        if connection.poll():
            answer(connection)
    except EOFError:
        bpy.ops.wm.quit_blender()
    return 0.01


def main() -> None:
    connection = Connection(int(os.environ["LUCIDA_TEST_SOCKET"]))
    if not bpy.app.background:
        # Solid shading has many shaders, which OpenGL in software is slow to compile.
        for area in bpy.context.window_manager.windows[0].screen.areas:
            if area.type == "VIEW_3D":
                area.spaces[0].shading.type, area.spaces[0].overlay.show_overlays = "WIREFRAME", False
        bpy.context.preferences.view.show_splash = False
        bpy.app.timers.register(lambda: serve_between_redraws(connection), first_interval=0.1, persistent=True)
        return
    try:
        while True:
            answer(connection)
    except EOFError:
        pass


main()
