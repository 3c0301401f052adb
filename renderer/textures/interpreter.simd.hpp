#pragma once

#include "geometry/surface.simd.hpp"
#include "textures/program.hpp"
#include "textures/scene_values.hpp"

namespace lucida {

/// All that a program may read.
struct Site {
    const ShapePoints& points;
    const Surface& surface;
    const Vec3& to_viewer;
    /// A RayKind, shadow_ray, or 0 where a light is sampled.
    UInt ray;
    const SceneValues& scene;
};

/// Runs a program on a vector of surface points, each with the constants of its own material.
class Interpreter {
public:
    using Constants = PerLane<const Constant*>;

    void run(const Program& program, const Constants& constants, const Site& site);

    /// Normals point to the front, whichever side the viewer is on.
    const Vec3& operator[](Register index) const { return registers_[index]; }

private:
    std::vector<Vec3> registers_;
};

/// The frame of a surface's tangents, about a normal. Where there are none, its tangent runs around the world's Y axis.
inline Frame tangent_frame(const Vec3& normal, const Vec3& tangent) {
    const Vec3 around_y = normalize_or(cross(normal, cross({0, 1, 0}, normal)), Frame::around(normal).bitangent);
    const Vec3 bitangent = normalize_or(cross(normal, tangent), around_y);
    return {cross(bitangent, normal), bitangent, normal};
}

}  // namespace lucida
