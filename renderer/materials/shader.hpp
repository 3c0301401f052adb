#pragma once

#include <algorithm>

#include "materials/lobes/lobe_style.hpp"
#include "math/vector.hpp"
#include "textures/program.hpp"

namespace lucida {

/// What a material is made of. The comments give each one's inputs, beside its weight and normal.
enum class ClosureKind : std::uint8_t {
    front_emission,
    emission,
    transparent,
    lambert,
    rough_matte,  ///< roughness, colour
    translucent,
    conductor,          ///< the two colours of a Reflectance, roughness, [anisotropy, its angle]
    dielectric,         ///< index, roughness, tint
    lone_dielectric,    ///< the same for a boundary that holds no medium
    thin_reflection,    ///< index, roughness
    thin_transmission,  ///< index, roughness
    clear_pane,         ///< the same where the roughness is known to be 0, so that shadow rays pass
    sheen,              ///< colour, roughness
    blinn_phong,        ///< ambient, diffuse, specular, exponent
};

struct Closure {
    ClosureKind kind;
    /// For these, no_register means white, the shading normal and an input that is left out.
    Register weight = no_register;
    Register normal = no_register;
    std::array<Register, 5> inputs{no_register, no_register, no_register, no_register, no_register};
    /// A bit for each earlier closure that lies over this one, and lets through only what it does not reflect.
    std::uint32_t covers = 0;
    LobeStyle style;
    /// Reflectance::edge for a conductor, and the colour of a dielectric's reflection.
    Register edge = no_register;
    /// For anisotropy, in place of the surface's.
    Register tangent = no_register;

    friend auto operator<=>(const Closure&, const Closure&) = default;
};

/// All of a material but its constants.
struct Shader {
    Program program;
    std::vector<Closure> closures;
    /// Whether the program reads the direction to the viewer, the side that it is on, and the kind of ray.
    bool depends_on_viewer = false;
    bool depends_on_side = false;
    bool depends_on_ray = false;

    bool has(ClosureKind kind) const { return std::ranges::count(closures, kind, &Closure::kind) > 0; }
    bool is_see_through() const { return has(ClosureKind::transparent) || has(ClosureKind::clear_pane); }

    friend auto operator<=>(const Shader&, const Shader&) = default;
};

/// What fills a closed surface of glass.
template <class F>
struct Medium {
    /// For each unit of length.
    Vector3<F> absorption;
    F ior;
    /// Where media overlap, the one with the highest counts.
    F priority;
    /// What its surface lets through, where a ray finds the face of a glass that touches it instead.
    Vector3<F> tint;
};

/// What the lights need to know about a material's emission.
struct Emission {
    Vector3f radiance{0, 0, 0};
    bool two_sided = false;
    /// Whether the shader has to be run to know the radiance.
    bool varies = false;

    bool exists() const { return varies || sum(radiance) > 0; }
};

}  // namespace lucida
