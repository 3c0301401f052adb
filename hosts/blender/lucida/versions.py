"""All that differs between the versions of Blender, from 3.4 on."""

from __future__ import annotations

import bpy

VERSION: tuple[int, int, int] = tuple(bpy.app.version)


def node_tree(owner: bpy.types.ID) -> bpy.types.NodeTree | None:
    """The nodes of a material, a world or a light, if it uses them. From 5.0 on, it always does."""
    return owner.node_tree if VERSION >= (5, 0) or owner.use_nodes else None
