from typing import Any

import bpy
import stage


def lit(kind: str, on_object: dict[str, Any], roughness: float = 0, **values: Any) -> None:
    stage.floor()
    stage.primitive("cube", stage.matte((0.8, 0.4, 0.2)), size=0.8, location=(0, 0, 0.7))
    if roughness:
        bpy.context.scene.cycles.samples = 128
        mirror = stage.shader("BsdfAnisotropic" if bpy.app.version >= (4, 0) else "BsdfGlossy", Roughness=roughness)
        bpy.data.objects["Floor"].data.materials[0] = mirror
    stage.world((0.02, 0.02, 0.02))
    energy = 3 if kind == "SUN" else 200
    made = stage.light(
        kind, (-0.5, 2, 1.5) if roughness else (2, -1.5, 3), **{"energy": energy, "color": (1, 0.8, 0.6), **values}
    )
    stage.set_all(made, **on_object)


def in_view(kind: str, **values: Any) -> None:
    stage.floor()
    stage.world((0.1, 0.1, 0.1))
    made = stage.light(kind, (0, 0, 1), energy=10, **values)
    stage.aim(made, (1, -5, 1))
    made.visible_camera = True
