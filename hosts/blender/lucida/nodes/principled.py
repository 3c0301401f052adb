"""The Principled BSDF: a stack of layers since Blender 4.0, and a sum of lobes before."""

from __future__ import annotations

from .. import versions
from ..graph import material
from . import values as v
from .bsdfs import facets, glass_of_two_parts, has_no_thin_film, outward_normal, stretched
from .inputs import reflectance, view_cosine
from .shader import Shader, lobe, mixed
from .values import Value
from .vectors import normal_of
from .walk import Use, translates


def coat_color(use: Use) -> Value:
    """The tint deepens with the length of the way through the coat."""
    tint, ior = use["Coat Tint"], v.maximum(use["Coat IOR"], 1)
    if tint.equals(1):
        return tint
    return tint ** (ior / v.sqrt(ior**2 - 1 + view_cosine(normal_of(use, "Coat Normal")) ** 2))


def layered(use: Use) -> Shader:
    has_no_thin_film(use)
    use.lacks_unless_zero("Subsurface Weight", "Subsurface scattering")
    metallic, transmission = v.clamp(use["Metallic"]), v.clamp(use["Transmission Weight"])
    coat, sheen = v.clamp(use["Coat Weight"]), v.clamp(use["Sheen Weight"])
    values = {
        "base_color": use["Base Color"].color(0, 1),
        "metallic": use["Metallic"].number(0, 1),
        "ior": use["IOR"].number(0.1, 10),
        "exact_fresnel": True,
        "specular": (2 * use["Specular IOR Level"]).number(0, 25),
        "specular_color": use["Specular Tint"].color(0),
        "edge_tint": use["Specular Tint"].color(0, 1),
        "diffuse_roughness": use.get("Diffuse Roughness", 0).number(0, 1),
        **facets(use, use["Roughness"]),
        **stretched(use, v.clamp(use["Anisotropic"]), use["Anisotropic Rotation"]),
    }
    emission = use["Emission Color"] * use["Emission Strength"]
    if not transmission.equals(0):
        use.lacks_unless_zero("Transmission Dispersion Scale", "Dispersion")
        values |= {
            "transmission": transmission.number(),
            "thin": use.get("Thin Wall", 0).equals(1),
            **use.setting.filling(),
        }
    if not coat.equals(0):
        tint, ior = coat_color(use), v.maximum(use["Coat IOR"], 1)
        values |= {
            "coat": coat.number(),
            "coat_roughness": use["Coat Roughness"].number(0, 1),
            "coat_ior": ior.number(1, 10),
            "coat_color": tint.color(0, 1),
            "coat_normal": outward_normal(use, "Coat Normal" if use.source("Coat Normal") else "Normal"),
        }
        emission *= v.mix(1, tint * (1 - reflectance(view_cosine(normal_of(use)), ior, Value(1))), coat)
    if not sheen.equals(0):
        values |= {
            "sheen": sheen.number(),
            "sheen_model": "microflakes",
            "sheen_color": use["Sheen Tint"].color(0, 1),
            "sheen_roughness": use["Sheen Roughness"].number(0, 1),
        }
    extra_lobes = sum(not share.equals(0) for share in (metallic, coat, sheen)) + 3 * (not transmission.equals(0))
    return Shader(material("principled", **values), 2 + extra_lobes, emission)


def summed(use: Use) -> Shader:
    """Burley 2012 and 2015, as Cycles had it."""
    use.lacks_unless_zero("Subsurface", "Subsurface scattering")
    color, roughness, metallic = use["Base Color"], use["Roughness"], v.clamp(use["Metallic"])
    glassy = (1 - metallic) * v.clamp(use["Transmission"])
    matte = 1 - metallic - glassy

    def tinted(amount: str, weights: tuple[float, float, float]) -> Value:
        brightness = v.dot(color, weights)
        return v.mix(1, v.where(brightness, color / brightness, 1), use[amount])

    normal = outward_normal(use)
    base = v.mix(color, use["Subsurface Color"], use["Subsurface"])
    total = lobe("diffuse", base * matte, model="burley", roughness=roughness.number(0, 1), normal=normal)
    total += lobe("sheen", tinted("Sheen Tint", v.LUMINANCE) * use["Sheen"] * matte, model="burley", normal=normal)

    specular = 0.08 * use["Specular"]
    if not (specular + metallic).equals(0) and not glassy.equals(1):
        reflection = material(
            "metal",
            color=v.mix(specular * tinted("Specular Tint", (0.3, 0.6, 0.1)), color, metallic).color(0, 1),
            edge_ior=(2 / (1 - v.sqrt(v.minimum(specular, 0.6))) - 1).number(1, 10),
            **facets(use, roughness),
            **stretched(use, v.clamp(use["Anisotropic"]), use["Anisotropic Rotation"]),
        )
        total += mixed(Shader(reflection, 1), Shader(), glassy)
    if not glassy.equals(0):
        inner = 1 - (1 - roughness) * (1 - use["Transmission Roughness"])
        clear = glass_of_two_parts(use, color, v.mix(1, color, use["Specular Tint"]), roughness, inner)
        total += mixed(Shader(), clear, glassy)
    coat = {
        "horizon_color": (use["Clearcoat"] / 4).color(0, 1),
        "edge_ior": 1.5,
        "roughness": use["Clearcoat Roughness"].number(0, 1),
        "multiscatter": False,
        "normal": outward_normal(use, "Clearcoat Normal"),
    }
    total += lobe("metal", use["Clearcoat"] / 100, **coat)
    return total + Shader(emission=use["Emission"] * use["Emission Strength"])


@translates("BsdfPrincipled")
def principled(use: Use) -> Shader:
    surface = layered(use) if versions.LAYERED_PRINCIPLED else summed(use)
    return mixed(lobe("transparent", Value(1)), surface, use["Alpha"])
