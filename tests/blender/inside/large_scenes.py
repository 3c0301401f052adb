"""The scenes and the stopwatches of tests/bench/blender.py."""

import time

import addon
import bpy
import numpy as np
import stage


def terrain(side: int) -> bpy.types.Object:
    """A smooth, rolling grid of quads."""
    x, y = (axis.ravel() for axis in np.meshgrid(*[np.linspace(-4, 4, side + 1, dtype=np.float32)] * 2))
    first = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).reshape(-1, 1)
    mesh = bpy.data.meshes.new("Terrain")
    mesh.vertices.add(len(x))
    mesh.vertices.foreach_set("co", np.stack([x, y, np.sin(3 * x) * np.cos(2 * y) / 4], axis=1).ravel())
    mesh.loops.add(4 * len(first))
    mesh.loops.foreach_set("vertex_index", (first + np.array([0, 1, side + 2, side + 1])).astype(np.uint32).ravel())
    mesh.polygons.add(len(first))
    mesh.polygons.foreach_set("loop_start", np.arange(0, 4 * len(first), 4, dtype=np.uint32))
    if bpy.app.version < (4, 0):
        mesh.polygons.foreach_set("loop_total", np.full(len(first), 4, np.uint32))
        mesh.polygons.foreach_set("use_smooth", np.ones(len(first), bool))
    mesh.update(calc_edges=True)
    return stage.add(mesh)


def build(what: str, count: int) -> None:
    stage.reset()
    stage.daylight()
    material = stage.matte((0.7, 0.5, 0.3), "Paint")
    if what == "triangles":
        terrain(round((count / 2) ** 0.5)).data.materials.append(material)
    elif what == "objects":
        pebble = stage.primitive("ico_sphere", material, smooth=True, subdivisions=3, radius=3 / count**0.5).data
        for index, (x, y) in enumerate(np.random.default_rng(0).uniform(-4, 4, (count, 2))):
            stage.add(pebble.copy(), f"Pebble {index}", location=(x, y, 0))
    else:
        pebble = stage.primitive("ico_sphere", material, smooth=True, subdivisions=3, radius=3 / count**0.5)
        pebble.parent = stage.set_all(terrain(round(count**0.5)), instance_type="VERTS")
    stage.primitive("monkey", material, location=(0, 0, 1))
    bpy.context.view_layer.update()


def seconds_to_first_pixel(engine: str, size: tuple[int, int], samples: int) -> float:
    """All that F12 does up to its first sample, after which a time limit stops it: evaluation, export and BVHs."""
    stage.make_comparable(size, samples)
    stage.set_scene(render__engine=engine, cycles__time_limit=1e-3)
    bpy.context.view_layer.update()
    start = time.perf_counter()
    bpy.ops.render.render()
    return time.perf_counter() - start


def edits() -> dict[str, tuple[float, int]]:
    """The seconds that the viewport's export and commit take, and the BVHs that they build."""
    exporter = addon.module("export.scene").SceneExporter(movable=True)
    session = addon.module("session").Session(bpy.context.scene)

    def note_updates(_: bpy.types.Scene, depsgraph: bpy.types.Depsgraph) -> None:
        exporter.note_updates(depsgraph)

    def update() -> tuple[float, int]:
        start = time.perf_counter()
        session.write("scene", exporter.export(bpy.context.evaluated_depsgraph_get()).nodes)
        session.renderer.commit()
        return time.perf_counter() - start, session.renderer.statistics["scene"]["bvh_builds"]

    bpy.app.handlers.depsgraph_update_post.append(note_updates)
    results = {"start": update()}
    bpy.data.objects["Suzanne"].location.x += 1
    results["move"] = update()
    bpy.data.materials["Paint"].node_tree.nodes["Shader"].inputs["Color"].default_value = (0.1, 0.2, 0.8, 1)
    results["colour"] = update()
    bpy.app.handlers.depsgraph_update_post.remove(note_updates)
    session.close()
    return results
