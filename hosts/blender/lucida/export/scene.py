"""The objects, the lights and the world."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace

import bpy

from .. import versions
from ..graph import Node
from ..nodes import World
from ..unsupported import Unsupported
from .instances import Copies, gather
from .lights import Light, describe_light, light_node
from .motion import Shutter
from .objects import Bodies, Body, Placed, object_nodes, place
from .shading import Shading

# Curves, text, surfaces and metaballs are not here because their meshes come as instances.
_UNSUPPORTED_TYPES = {"CURVES": "Hair curves", "VOLUME": "Volumes"}
_BLACK = World(Node("environment", "environment"))


@dataclass(frozen=True)
class Contents:
    nodes: list[Node]
    unsupported: set[Unsupported]
    triangles: int = 0
    """Those of each mesh once."""


class SceneExporter:
    """Asked again, it reads only the meshes and materials that it was told have changed."""

    def __init__(self, movable: bool = False) -> None:
        self._movable = movable
        self._shading = Shading()
        self._bodies = Bodies(self._shading)

    def note_updates(self, depsgraph: bpy.types.Depsgraph) -> None:
        for update in depsgraph.updates:
            if not isinstance(update.id, bpy.types.Object):
                self._shading.forget(update.id)
            elif update.is_updated_geometry:
                self._bodies.forget_geometry(update.id)

    def export(
        self,
        depsgraph: bpy.types.Depsgraph,
        space: bpy.types.SpaceView3D | None = None,
        shutter: Shutter | None = None,
        check_cancelled: Callable[[], None] = lambda: None,
    ) -> Contents:
        unsupported = set(_unsupported_in_scene(depsgraph.scene_eval))

        def describe(instance: bpy.types.DepsgraphObjectInstance) -> Body | Light | None:
            check_cancelled()
            source = instance.object
            if space and not (instance.parent or source).visible_in_viewport_get(space):
                return None
            unsupported.update(Unsupported(feature, object=source.name) for feature in _unsupported_in(instance))
            if not instance.show_self:
                return None
            if source.type == "LIGHT" and (not space or space.shading.use_scene_lights_render):
                return describe_light(instance, self._shading.translator)
            return self._bodies.describe(instance, depsgraph) if source.type in ("MESH", "POINTCLOUD") else None

        placed: list[Placed] = []
        lights: list[Node | None] = []
        self._bodies.begin_export()
        found: list[tuple[Hashable, Body | Light, Copies]] = gather(depsgraph, describe)
        for key, what, copies in found:
            unsupported.update(what.unsupported)
            if isinstance(what, Light):
                lights += [light_node(what, frame, (key, index)) for index, frame in enumerate(copies.transforms())]
            else:
                still = place(key, what, copies)
                placed.append(shutter.blurred(still, copies.ids()) if shutter else still)
        self._bodies.end_export()

        world = self._world(depsgraph)
        nodes = [world.environment, *world.lights, *filter(None, lights), *object_nodes(placed, self._movable)]
        corners = sum(len(shape.values.get("indices", ())) for shape in {item.body.shape for item in placed})
        return Contents(nodes, unsupported | set(world.unsupported), corners // 3)

    def _world(self, depsgraph: bpy.types.Depsgraph) -> World:
        source = versions.world_of(depsgraph)
        world = self._shading.world(source) if source and depsgraph.view_layer_eval.use_sky else _BLACK
        values, unsupported = dict(world.environment.values), list(world.unsupported)
        visibility = getattr(source, "cycles_visibility", None)
        hidden = [ray for ray in ("camera", "diffuse", "glossy", "transmission") if not getattr(visibility, ray, True)]
        if "camera" in hidden and world.environment.type == "environment":
            hidden.remove("camera")
            values["background"] = 0.0
        if source:
            unsupported += [
                Unsupported(f"A world that is hidden from {ray} rays", material=source.name) for ray in hidden
            ]
        return World(replace(world.environment, values=values, key="world"), world.lights, tuple(unsupported))


def _unsupported_in(instance: bpy.types.DepsgraphObjectInstance) -> list[str]:
    source = instance.object
    features = []
    if source.type in _UNSUPPORTED_TYPES and instance.show_self:
        features.append(_UNSUPPORTED_TYPES[source.type])
    if any(
        system.settings.type == "HAIR" and system.settings.render_type == "PATH" for system in source.particle_systems
    ):
        features.append("Particle hair")
    if versions.has_light_linking(source):
        features.append("Light linking")
    return features


def _unsupported_in_scene(scene: bpy.types.Scene) -> list[Unsupported]:
    found = {
        "The Fast GI approximation": versions.cycles_setting(scene, "use_fast_gi", False),
        "Stereoscopy": scene.render.use_multiview,
        "A working space other than Linear Rec.709": not versions.works_in_rec709(),
        "Transparent glass": scene.render.film_transparent
        and versions.cycles_setting(scene, "film_transparent_glass", False),
    }
    return [Unsupported(feature) for feature, is_used in found.items() if is_used]
