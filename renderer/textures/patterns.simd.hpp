// Procedural patterns. Their hashes and scales are those of Blender, so that they give the same pictures.
#pragma once

#include "math/records.simd.hpp"
#include "textures/patterns.hpp"

namespace lucida {

/// A point in one to four dimensions.
struct PatternPoint {
    Float4 along;
    std::size_t dimensions;
};

/// Three numbers from 0 to 1, hashed from the bits of the coordinates.
Vec3 white_noise(const PatternPoint& point);
/// One for each dimension.
Float4 white_noise_point(const PatternPoint& point);

/// Perlin's noise. `spectrum` is the octaves, the roughness and the lacunarity, and `shape` the offset and the gain.
Float fractal_noise(PatternPoint point, Fractal fractal, const Vec3& spectrum, const Vec3& shape);

/// Worley's cells. `shape` is the randomness, the smoothness and Minkowski's exponent.
Vec3 voronoi(const PatternPoint& point, VoronoiStyle style, const Vec3& shape);

/// The brick's shade and the share of mortar. For the parameters, see Operation::bricks.
Vec3 bricks(const Vec3& point, const Vec3& brick, const Vec3& mortar, const Float4& rows);

inline Float smooth_step(Float x) {
    const Float t = clamp(x, 0, 1);
    return square(t) * (3 - 2 * t);
}

}  // namespace lucida
