// What all lobes have in common. A lobe is pure maths in its own frame, where +Z is on the viewer's side:
//
//   Frame frame;
//   static constexpr bool glossy;   // whether it shows an image of the surroundings, which whitted follows
//   Float weight(to_viewer);        // roughly the share of the light that it scatters
//   Scattering evaluate(to_viewer, to_light);
//   LobeSample sample(to_viewer, Vec2 random, Float choice);
#pragma once

#include "math/frame.simd.hpp"
#include "math/records.simd.hpp"
#include "sampling/warps.simd.hpp"

namespace lucida {

struct Scattering {
    /// The BSDF times the cosine towards the light.
    Color value;
    /// Of sampling the direction to the light, per steradian.
    Float pdf;

    static Scattering none() { return {Color::all(0), 0}; }
};

inline Scattering only_where(Bool condition, const Scattering& scattering) {
    return {only_where(condition, scattering.value), only_where(condition, scattering.pdf)};
}

struct LobeSample {
    Vec3 to_light;
    /// Whether it is a single direction, which evaluate() leaves out.
    Bool is_sharp = false;
    /// Only for a single direction: the share of the light that comes this way, and the probability of choosing it.
    Scattering sharp = Scattering::none();
    Bool transmitted = false;
    /// The index of refraction on the light's side, over that on the viewer's.
    Float relative_ior = 1;
};

inline Vec3 mirror_direction(const Vec3& to_viewer) { return {-to_viewer.x, -to_viewer.y, to_viewer.z}; }

}  // namespace lucida
