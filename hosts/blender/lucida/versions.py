"""All that differs between the versions of Blender, from 3.4 on."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import bpy
import numpy as np
from numpy.typing import NDArray

from .arrays import read

VERSION: tuple[int, int, int] = tuple(bpy.app.version)


def node_tree(owner: bpy.types.ID) -> bpy.types.NodeTree | None:
    """The nodes of a material, a world or a light, if it uses them. From 5.0 on, it always does."""
    return owner.node_tree if VERSION >= (5, 0) or owner.use_nodes else None


# Meshes


def positions(mesh: bpy.types.Mesh) -> NDArray[np.float32]:
    if VERSION >= (3, 5):
        return read(mesh.attributes["position"].data, "vector", np.float32, 3)
    return read(mesh.vertices, "co", np.float32, 3)


def triangle_vertices(mesh: bpy.types.Mesh, corners: Callable[[], NDArray[np.uint32]]) -> NDArray[np.uint32]:
    """`corners` gives the mesh's corner at each corner of each triangle."""
    if VERSION >= (3, 6):
        return read(mesh.attributes[".corner_vert"].data, "value", np.int32).view(np.uint32)[corners()]
    return read(mesh.loop_triangles, "vertices", np.uint32, 3).ravel()


def triangle_faces(mesh: bpy.types.Mesh) -> NDArray[np.uint32]:
    if VERSION >= (3, 6):
        return read(mesh.loop_triangle_polygons, "value", np.int32).view(np.uint32)
    return read(mesh.loop_triangles, "polygon_index", np.uint32)


def edges(mesh: bpy.types.Mesh) -> NDArray[np.int32]:
    if VERSION >= (3, 6):
        return read(mesh.attributes[".edge_verts"].data, "value", np.int32, 2)
    return read(mesh.edges, "vertices", np.uint32, 2).view(np.int32)


def normals_domain(mesh: bpy.types.Mesh) -> str:
    """FACE, POINT or CORNER."""
    if VERSION >= (4, 1):
        return str(mesh.normals_domain)
    smooth = read(mesh.polygons, "use_smooth", np.bool_)
    if not smooth.any() and not (mesh.use_auto_smooth and mesh.has_custom_normals):
        return "FACE"
    return "POINT" if smooth.all() and not mesh.use_auto_smooth else "CORNER"


def corner_normals(mesh: bpy.types.Mesh) -> NDArray[np.float32]:
    if VERSION >= (4, 1):
        return read(mesh.corner_normals, "vector", np.float32, 3)
    mesh.calc_normals_split()
    return read(mesh.loops, "normal", np.float32, 3)


def uvs(layer: bpy.types.MeshUVLoopLayer) -> NDArray[np.float32]:
    return read(layer.uv, "vector", np.float32, 2) if VERSION >= (3, 5) else read(layer.data, "uv", np.float32, 2)


# Lights and cameras

AREA_LIGHT_FACTOR = 1.0 if VERSION >= (4, 0) else math.pi / 4
SCALE_SHAPES_SPOTS = VERSION >= (3, 5)
SPOTS_FADE_BY_COSINE = VERSION < (3, 5)


def light_tint(light: bpy.types.Light) -> NDArray[np.float64]:
    """What its exposure and temperature multiply a light by."""
    if VERSION < (4, 5):
        return np.ones(3)
    return np.array(light.temperature_color if light.use_temperature else (1, 1, 1)) * math.pow(2, light.exposure)


def is_normalized(light: bpy.types.Light) -> bool:
    """Whether its power is the same at any size."""
    return VERSION < (4, 5) or bool(light.normalize)


def casts_shadows(light: bpy.types.Light) -> bool:
    return bool(light.use_shadow if VERSION >= (4, 2) else cycles_setting(light, "cast_shadow", True))


def has_light_linking(source: bpy.types.Object) -> bool:
    return VERSION >= (4, 0) and bool(
        source.light_linking.receiver_collection or source.light_linking.blocker_collection
    )


def panorama_setting(camera: bpy.types.Camera, name: str, default: Any) -> Any:
    return getattr(camera, name) if VERSION >= (4, 0) else cycles_setting(camera, name, default)


# Scenes and results


def cycles_setting(owner: bpy.types.bpy_struct, name: str, default: Any) -> Any:
    """They exist only while the Cycles add-on is enabled."""
    return getattr(getattr(owner, "cycles", None), name, default)


def shutter_position(scene: bpy.types.Scene) -> str:
    """START, CENTER or END."""
    if VERSION >= (4, 2):
        return str(scene.render.motion_blur_position)
    return str(cycles_setting(scene, "motion_blur_position", "CENTER"))


def world_of(depsgraph: bpy.types.Depsgraph) -> bpy.types.World | None:
    return getattr(depsgraph.view_layer_eval, "world_override", None) or depsgraph.scene_eval.world


def works_in_rec709() -> bool:
    return VERSION < (5, 0) or bpy.data.colorspace.working_space == "Linear Rec.709"


def pass_name(name: str) -> str:
    """This Blender's name for what 5.0 calls `name`."""
    earlier = {"Object Index": "IndexOB", "Material Index": "IndexMA", "Emission": "Emit", "Diffuse Color": "DiffCol"}
    return name if VERSION >= (5, 0) else earlier.get(name, name)


def fill_pass(render_pass: bpy.types.RenderPass, pixels: NDArray[np.float32]) -> None:
    render_pass.rect.foreach_set(pixels.ravel() if VERSION >= (4, 1) else pixels.reshape(-1, pixels.shape[-1]))


# Shader nodes

SEPARABLE_MASKING = VERSION < (3, 6)
"""Microfacets hide each other from the light and from the viewer independently, and glass is a mix of two BSDFs."""
LAYERED_PRINCIPLED = VERSION >= (4, 0)
"""The Principled BSDF is a stack of layers."""
NORMAL_MAP_SCALES_SLOPES = VERSION >= (4, 0)
NORMALS_TRANSFORM_AS_SUCH = VERSION >= (4, 0)
"""Before, the Vector Transform node takes a normal for a vector, and normalises the result."""
NORMAL_RULE = "cycles_5" if VERSION >= (4, 5) else "cycles_4" if VERSION >= (3, 6) else "cycles_3"
MULTISCATTER_WALKS = VERSION < (4, 0)
NOISE_HAS_MUSGRAVE = VERSION >= (4, 1)
OREN_NAYAR_KEEPS_ENERGY = VERSION >= (4, 3)
BUMP_PIXELS = 0.1 if VERSION >= (4, 5) else 1.0
"""Over how much of a pixel a bump's slopes are measured, unless its node says."""
DEFAULT_IS_PRINCIPLED = VERSION >= (5, 0)
VORONOI_HASH = "pcg" if VERSION >= (5, 0) else "jenkins"
INLINES_NODE_TREES = VERSION >= (5, 0)
"""Blender takes groups, reroutes and muted nodes out before Cycles sees them, by rules of its own."""


def displacement_method(material: bpy.types.Material) -> str:
    return str(
        material.displacement_method if VERSION >= (4, 1) else cycles_setting(material, "displacement_method", "BUMP")
    )


def aerosol_density(sky: bpy.types.ShaderNodeTexSky) -> float:
    return float(sky.aerosol_density if VERSION >= (5, 0) else sky.dust_density)
