// What all lobes have in common. A lobe is pure maths in its own frame, where +Z is on the viewer's side:
//
//   Color albedo(cosine);   // roughly the share of the light that it scatters; exact for one that covers others
//   Bool is_sharp();        // whether it scatters only in single directions, which evaluate() leaves out
//   Scattering evaluate(to_viewer, to_light);
//   LobeSample sample(to_viewer, Vec2 random, Float choice);
#pragma once

#include <optional>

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
    friend Scattering operator+(const Scattering& a, const Scattering& b) { return {a.value + b.value, a.pdf + b.pdf}; }
};

inline Scattering only_where(Bool condition, const Scattering& scattering) {
    return {only_where(condition, scattering.value), only_where(condition, scattering.pdf)};
}
inline Scattering select(Bool condition, const Scattering& yes, const Scattering& no) {
    return {select(condition, yes.value, no.value), select(condition, yes.pdf, no.pdf)};
}

struct LobeSample {
    /// If it is not on the side that `transmitted` says, there is no sample.
    Vec3 to_light;
    Bool transmitted = false;
    /// Only where the lobe is sharp: the share of the light that comes this way, and the probability of choosing it.
    Scattering sharp = Scattering::none();
};

/// How a lobe of GGX facets spreads its light. Those that lose none of it give this as `lossless_shape()`.
struct FacetShape {
    Float roughness;
    /// As an anisotropy_coordinate().
    std::optional<Float> anisotropy;
    /// Only if the facets refract.
    std::optional<Float> relative_ior;
};

/// For the tables of anisotropic facets.
inline Float bearing_of(const Vec3& direction) { return abs(direction.y) / (abs(direction.x) + abs(direction.y)); }

inline Vec3 mirror_direction(const Vec3& to_viewer) { return {-to_viewer.x, -to_viewer.y, to_viewer.z}; }
inline Vec3 through_plane(const Vec3& direction) { return {direction.x, direction.y, -direction.z}; }

}  // namespace lucida
