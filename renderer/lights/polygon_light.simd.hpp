#pragma once

#include "lights/emitter.hpp"
#include "sampling/warps.simd.hpp"

namespace lucida {

/// A point on an emitter, and its normal on the side that shines.
struct EmitterPoint {
    Vec3 position;
    Vec3 normal;
};

/// An emitting triangle or quad, seen from a point. One that looks large is sampled evenly by solid angle. One that
/// looks small is sampled by area, which is then as good, quicker and more accurate.
class PolygonLight {
public:
    PolygonLight(const Affine<Float>& frame, Bool is_quad, Bool two_sided, const Vec3& viewpoint)
        : frame_(frame),
          is_quad_(is_quad),
          viewpoint_(viewpoint),
          height_(dot(viewpoint - frame.origin, frame.z)),
          quad_area_(abs(frame.determinant())) {
        const Bool from_behind = two_sided && height_ < 0;
        frame_.z = select(from_behind, -frame.z, frame.z);
        height_ = select(from_behind, -height_, height_);

        const Vec3 corner = frame.origin - viewpoint;
        const Float size_squared = squared_length(frame.x) + squared_length(frame.y);
        by_angle_ = height_ > 0 && size_squared > nearness * squared_length(corner + (frame.x + frame.y) * 0.5F);
        if (!any(by_angle_)) return;

        const Vec3 last = corner + frame.y;
        const std::array<Vec3, 4> corners{corner, corner + frame.x, select(is_quad, last + frame.x, last), last};
        std::array<Float, 4> inverse_lengths;
        for (std::size_t i = 0; i < 4; ++i) {
            inverse_lengths[i] = 1 / length(corners[i]);
            directions_[i] = corners[i] * inverse_lengths[i];
        }
        for (std::size_t half = 0; half < 2; ++half) {
            // Van Oosterom and Strackee 1983.
            const Vec3 &a = directions_[0], &b = directions_[half + 1], &c = directions_[half + 2];
            volumes_[half] =
                (height_ * inverse_lengths[0]) * (quad_area_ * inverse_lengths[half + 1] * inverse_lengths[half + 2]);
            angles_[half] = 2 * atan2(volumes_[half], 1 + dot(a, b) + dot(b, c) + dot(c, a));
        }
        angles_[1] = only_where(is_quad, angles_[1]);
        by_angle_ = by_angle_ && angles_[0] + angles_[1] > smallest_solid_angle;
    }

    EmitterPoint sample(const Vec2& random) const {
        const Vec2 weights = select(is_quad_, random, uniform_triangle(random));
        Vec3 position = frame_.point({weights.x, weights.y, 0});
        if (any(by_angle_)) {
            const Vec3 direction = sample_direction(random);
            position = select(by_angle_, viewpoint_ - direction * (height_ / min(dot(direction, frame_.z), -1e-12F)),
                              position);
        }
        return {position, frame_.z};
    }

    /// Per steradian. Zero from behind.
    Float pdf(const Vec3& to_light, Float distance) const {
        const Float area = select(is_quad_, quad_area_, 0.5F * quad_area_);
        const Float cosine = -dot(to_light, frame_.z);
        const Float by_area = only_where(height_ > 0 && cosine > 0, square(distance) / (area * cosine));
        return any(by_angle_) ? select(by_angle_, 1 / (angles_[0] + angles_[1]), by_area) : by_area;
    }

private:
    static constexpr float nearness = 0.25F;
    static constexpr float smallest_solid_angle = 2e-3F;

    /// Sweeps a fan about the first corner. Arvo's method, in the form of Peters 2021, "BRDF Importance Sampling for
    /// Polygonal Lights".
    Vec3 sample_direction(const Vec2& random) const {
        const Choice half = choose(angles_[0], angles_[1], random.x);
        const Vec3& apex = directions_[0];
        const Vec3 start = select(half.second, directions_[2], directions_[1]);
        const Vec3 end = select(half.second, directions_[3], directions_[2]);
        const Float volume = select(half.second, volumes_[1], volumes_[0]);

        const Vec2 turn = on_circle(0.5F * half.random * select(half.second, angles_[1], angles_[0]));
        const Vec3 bisector =
            start * (volume * turn.x - dot(start + apex, end) * turn.y) + end * ((1 + dot(start, apex)) * turn.y);
        const Vec3 on_edge = reflect(start, normalize(bisector));

        const Float edge_cosine = dot(apex, on_edge);
        const Float cosine = mix(Float(1), edge_cosine, random.y);
        const Float along = safe_sqrt(random.y * (1 + cosine) / max(1 + edge_cosine, unit_roundoff));
        return apex * (cosine - along * edge_cosine) + on_edge * along;
    }

    Affine<Float> frame_;
    Bool is_quad_;
    Vec3 viewpoint_;
    Float height_;
    Float quad_area_;
    Bool by_angle_;
    /// These are set only if some lane goes by angle. A quad is two triangles about its first corner.
    std::array<Vec3, 4> directions_;
    std::array<Float, 2> volumes_;
    std::array<Float, 2> angles_;
};

}  // namespace lucida
