"""The shader nodes, apart from the Principled BSDF."""

from __future__ import annotations

from typing import Any

from .. import versions
from ..graph import Node, material
from . import values as v
from .inputs import radial_tangent, reflectance, view_cosine
from .setting import NORMAL, sided
from .shader import Shader, lobe, mixed
from .values import Value
from .vectors import normal_of
from .walk import Use, translates

# The renderer's limit, less one for the emission.
MOST_LOBES = 31


def outward_normal(use: Use, identifier: str = "Normal") -> Node | None:
    normal = normal_of(use, identifier)
    return None if normal is NORMAL else sided(normal).as_texture()


def facets(use: Use, roughness: Value) -> dict[str, Any]:
    """The parameters of a rough surface, for the node's distribution."""
    kind = use.node.distribution
    if kind == "ASHIKHMIN_SHIRLEY":
        use.lacks("The Ashikhmin-Shirley distribution")
    ggx = "ggx_separable" if versions.SEPARABLE_MASKING and kind != "MULTI_GGX" else "ggx"
    return {
        "roughness": 0.0 if kind == "SHARP" else roughness.number(0, 1),
        "distribution": "beckmann" if kind in ("BECKMANN", "ASHIKHMIN_SHIRLEY") else ggx,
        "multiscatter": kind == "MULTI_GGX",
        "reciprocal": False,
        "normal": outward_normal(use),
    }


def stretched(use: Use, anisotropy: Value, turns: Value) -> dict[str, Any]:
    if anisotropy.equals(0):
        return {}
    return {
        "anisotropy": anisotropy.number(0, 1.11),
        "anisotropy_rotation": (v.fraction(turns) * 360).number(),
        "tangent": (use.linked("Tangent") or radial_tangent(use.setting)).as_texture(),
    }


def mirror(color: Value, values: dict[str, Any]) -> Shader:
    """One that reflects the same at all angles."""
    return lobe("metal", color, horizon_color=color.color(0, 1), **values)


def glass(use: Use, color: Value, ior: Value, **values: Any) -> Shader:
    """The colour is that of one crossing."""
    values = {"color": (color**2).color(0, 1), "ior": ior.number(0.1, 10), **use.setting.filling(), **values}
    return Shader(material("glass", **values), 1)


def glass_of_two_parts(use: Use, color: Value, reflected: Value, roughness: Value, inner_roughness: Value) -> Shader:
    """As before Blender 3.6: the angle to the surface shares the light out, and not that to each facet."""
    ior, outer, inner = use["IOR"], facets(use, roughness), facets(use, inner_roughness)
    whole = {"reflection_color": reflected.color(0, 1), **outer}
    if inner["multiscatter"] and versions.MULTISCATTER_WALKS:
        # A fit: the random walk keeps more light than one bounce does, but turns much of it back.
        once = glass(use, color, ior, **whole | {"multiscatter": False})
        return mixed(once, glass(use, color, ior, **whole), 3 * (roughness - 0.4))
    if inner["roughness"] == 0 or inner["multiscatter"] or not versions.SEPARABLE_MASKING:
        return glass(use, color, ior, **whole)
    share = reflectance(view_cosine(normal_of(use)), ior)
    return mixed(glass(use, color, ior, reflects=False, **inner), mirror(reflected, outer), share)


def has_no_thin_film(use: Use) -> None:
    use.lacks_unless_zero("Thin Film Thickness", "Thin film")


@translates("BsdfDiffuse")
def diffuse(use: Use) -> Shader:
    values = {"roughness": use["Roughness"].number(0, 1), "multiscatter": versions.OREN_NAYAR_KEEPS_ENERGY}
    return lobe("diffuse", use["Color"], normal=outward_normal(use), **values)


@translates("BsdfGlossy", "BsdfAnisotropic")
def glossy(use: Use) -> Shader:
    # This node narrows the highlight along the tangent, by another measure than the Principled BSDF's.
    amount = v.clamp(use.get("Anisotropy", 0), -0.99, 0.99)
    anisotropy = Value(0) if amount.equals(0) else (1 - (1 - abs(amount)) ** 2) / 0.9
    turns = use.get("Rotation", 0) + v.less(0, amount) / 4
    return mirror(use["Color"], facets(use, use["Roughness"]) | stretched(use, anisotropy, turns))


@translates("BsdfMetallic")
def metallic(use: Use) -> Shader:
    has_no_thin_film(use)
    values = facets(use, use["Roughness"]) | stretched(use, v.clamp(use["Anisotropy"]), use["Rotation"])
    if use.node.fresnel_type == "F82":
        values |= {"color": use["Base Color"].color(0, 1), "edge_tint": use["Edge Tint"].color(0, 1)}
    else:
        values |= {"ior": use["IOR"].color(0.01, 100), "extinction": use["Extinction"].color(0, 100)}
    return Shader(material("metal", **values), 1)


@translates("BsdfGlass")
def glass_bsdf(use: Use) -> Shader:
    has_no_thin_film(use)
    use.lacks_unless_zero("Anisotropy", "Anisotropic glass")
    is_very_rough = not v.less(0.7, use["Roughness"]).equals(0)
    if use.node.distribution == "MULTI_GGX" and versions.MULTISCATTER_WALKS and is_very_rough:
        use.lacks("The random walk of Multiscatter GGX glass, at a roughness over 0.7")
    return glass_of_two_parts(use, use["Color"], use["Color"], use["Roughness"], use["Roughness"])


@translates("BsdfRefraction")
def refraction(use: Use) -> Shader:
    return glass(use, use["Color"], use["IOR"], reflects=False, **facets(use, use["Roughness"]))


@translates("BsdfTranslucent")
def translucent(use: Use) -> Shader:
    return lobe("translucent", use["Color"], normal=outward_normal(use))


@translates("BsdfTransparent")
def transparent(use: Use) -> Shader:
    return lobe("transparent", use["Color"])


@translates("BsdfSheen", "BsdfVelvet")
def sheen(use: Use) -> Shader:
    model = "microflakes" if getattr(use.node, "distribution", "") == "MICROFIBER" else "velvet"
    return lobe("sheen", use["Color"], model=model, roughness=use[1].number(0, 1), normal=outward_normal(use))


@translates("Emission", "Background")
def emission(use: Use) -> Shader:
    return Shader(emission=use["Color"] * use["Strength"])


def within_limit(use: Use, combined: Shader) -> Shader:
    if combined.lobes <= MOST_LOBES:
        return combined
    use.lacks(f"More than {MOST_LOBES} lobes in one material")
    return use.shader("Shader")


@translates("MixShader")
def mix_shader(use: Use) -> Shader:
    factor = v.clamp(use["Fac"])
    if factor.equals(0) or factor.equals(1):
        return use.shader(2 if factor.equals(1) else 1)
    return within_limit(use, mixed(use.shader(1), use.shader(2), factor))


@translates("AddShader")
def add_shader(use: Use) -> Shader:
    return within_limit(use, use.shader(0) + use.shader(1))


@translates("SubsurfaceScattering", "BsdfToon", "BsdfHair", "BsdfHairPrincipled", "EeveeSpecular")
def matte_stand_in(use: Use) -> Shader:
    use.lacks(use.node.bl_label)
    return lobe("diffuse", use[0], normal=outward_normal(use))


@translates("BsdfRayPortal")
def clear_stand_in(use: Use) -> Shader:
    use.lacks(use.node.bl_label)
    return transparent(use)
