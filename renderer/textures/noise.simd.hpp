#pragma once

#include "math/simd.hpp"
#include "sampling/hash.hpp"
#include "textures/program.hpp"

namespace lucida {
namespace detail {

inline Vec3 floor(const Vec3& v) { return {floor(v.x), floor(v.y), floor(v.z)}; }

/// Three numbers in [0, 1) for a point of the integer lattice.
inline Vec3 lattice_random(const Vec3& point, std::uint32_t seed) {
    const UInt bits =
        hash(hash(truncate(point.x) * 0x9e3779b9U + truncate(point.y) * 0x85ebca6bU + seed) + truncate(point.z));
    return Vec3{to_float(bits & 1023), to_float((bits >> 10) & 1023), to_float((bits >> 20) & 1023)} * (1.0F / 1024) +
           Vec3::all(0.5F / 1024);
}

/// From -1 to 1, and zero at the points of the lattice (Perlin 2002, "Improving Noise").
inline Float gradient_noise(const Vec3& point, std::uint32_t seed) {
    const Vec3 cell = floor(point);
    const Vec3 within = point - cell;
    const Vec3 blend = within * within * within * (within * (within * 6 - Vec3::all(15)) + Vec3::all(10));
    const auto at = [&](float x, float y, float z) {
        return dot(lattice_random(cell + Vec3{x, y, z}, seed) - Vec3::all(0.5F), within - Vec3{x, y, z});
    };
    const auto in_plane = [&](float z) {
        return mix(mix(at(0, 0, z), at(1, 0, z), blend.x), mix(at(0, 1, z), at(1, 1, z), blend.x), blend.y);
    };
    // Reaching the bound of 3/4 takes gradients that all point one way, so it is scaled for contrast and clamped.
    return clamp(2.5F * mix(in_plane(0), in_plane(1), blend.z), -1, 1);
}

}  // namespace detail

/// From 0 to 1.
inline Float fractal_noise(Vec3 point, std::uint32_t octaves, Float roughness, Float lacunarity, std::uint32_t seed) {
    Float total = 0;
    Float range = 0;
    Float strength = 1;
    for (std::uint32_t octave = 0; octave < octaves; ++octave) {
        total += strength * detail::gradient_noise(point, hash(16 * seed + octave));
        range += strength;
        strength *= roughness;
        point = point * lacunarity;
    }
    return 0.5F + 0.5F * total / range;
}

/// Worley's cells: each cube of the lattice holds one point, up to `randomness` / 2 from its centre along each axis.
inline Vec3 voronoi(const Vec3& point, Float randomness, VoronoiOutput output) {
    const Vec3 own_cell = detail::floor(point);
    const Vec3 from_center = point - own_cell - Vec3::all(0.5F);
    Float nearest = infinity;
    Float next = infinity;
    Vec3 nearest_cell = own_cell;
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
        const Vec3 step =
            Vector3<int>{neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1}.as<float>().as<Float>();
        const Vec3 cell = own_cell + step;
        const Float distance =
            squared_length(step + (detail::lattice_random(cell, 0) - Vec3::all(0.5F)) * randomness - from_center);
        nearest_cell = select(distance < nearest, cell, nearest_cell);
        next = min(next, max(nearest, distance));
        nearest = min(nearest, distance);
    }
    if (output == VoronoiOutput::color) return detail::lattice_random(nearest_cell, 1);
    return Vec3::all(output == VoronoiOutput::edge ? sqrt(next) - sqrt(nearest) : sqrt(nearest));
}

}  // namespace lucida
