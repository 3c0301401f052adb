"""Lucida as a render engine of Blender."""

from .registration import register, unregister

__all__ = ["register", "unregister"]

bl_info = {
    "name": "Lucida",
    "description": "Renders Cycles scenes with the Lucida ray tracer",
    "version": (0, 1, 0),
    "blender": (3, 4, 0),
    "location": "Render Properties > Render Engine",
    "category": "Render",
}
