#pragma once

#include "geometry/geometry.hpp"
#include "geometry/procedural.hpp"
#include "math/frame.simd.hpp"
#include "math/records.simd.hpp"
#include "sampling/bilinear.simd.hpp"

namespace lucida {

/// Interpolates the steps of a Motion, of which each lane's begin at `first`.
inline Affine<Float> transform_at(const Affine<float>* steps, UInt first, Float time) {
    const Neighbours step = steps_around(time, Motion::segments + 1);
    return mix(gather(steps, first + step.first), gather(steps, first + step.second), step.fraction);
}

/// Points that are all on triangles or all on spheres, and what their shapes hold there. Procedural shapes go with the
/// spheres.
class ShapePoints {
public:
    using Corners = std::array<Vec3, 3>;

    struct Tangent {
        /// Of any length, and zero where there is none.
        Vec3 direction;
        /// The bitangent is this times normal × direction.
        Float sign;
    };

    ShapePoints(const Geometry& geometry, const Hit<Float>& hit, Float time, bool on_spheres)
        : geometry_(&geometry),
          on_spheres_(on_spheres),
          shape_(hit.shape),
          local_(hit.local),
          time_(time),
          placement_(gather(geometry.placements.data(), hit.shape)),
          primitives_(hit.primitive.per_lane()) {
        const auto meshes = placement_.mesh.per_lane();
        // In place: a copy would read as a vector what was just written in parts, which stalls.
        for (std::size_t lane = 0; lane < lanes; ++lane) meshes_[lane] = &geometry.meshes[meshes[lane]];
        if (has_procedurals()) ask_procedurals();
        if (geometry.motion_steps.empty()) return;
        const Bool moving = placement_.first_step != no_index;
        const Affine<Float> moved =
            transform_at(geometry.motion_steps.data(), select(moving, placement_.first_step, UInt(0)), time);
        placement_.to_world = select(moving, moved, placement_.to_world);
    }

    bool on_spheres() const { return on_spheres_; }
    bool has_procedurals() const { return on_spheres_ && geometry_->has_procedurals; }
    /// These two need has_procedurals().
    Bool is_procedural() const { return is_procedural_; }
    const LocalPoint<Float>& procedural() const { return procedural_; }
    UInt shape() const { return shape_; }
    const Placement<Float>& placement() const { return placement_; }
    Bool is_anchored() const {
        return geometry_->anchors.size() > 1 ? gather(geometry_->shape_anchors.data(), shape_) != 0 : false;
    }
    Anchor<Float> anchor() const {
        return gather(geometry_->anchors.data(), gather(geometry_->shape_anchors.data(), shape_));
    }
    /// Of the triangles' corners.
    Vec3 weights() const { return {1 - local_.x - local_.y, local_.x, local_.y}; }
    static Vec3 interpolate(const Corners& corners, const Vec3& weights) {
        return corners[0] * weights.x + corners[1] * weights.y + corners[2] * weights.z;
    }

    /// In the shape's own space, like normals() and own_position().
    HWY_INLINE Corners vertices() const {
        if (geometry_->moves) return moving_vertices();
        return corners(3, [&](std::size_t lane) { return meshes_[lane]->positions; });
    }
    bool has_normals() const {
        return std::ranges::any_of(meshes_, [](const MeshView* mesh) { return mesh->normals.indices != nullptr; });
    }
    HWY_INLINE Corners normals() const {
        return corners(3, [&](std::size_t lane) { return meshes_[lane]->normals; });
    }

    Vec3 own_position() const {
        return on_spheres_ ? unless_procedural(normalize_or(local_, {0, 0, 1}), procedural_.position)
                           : interpolate(vertices(), weights());
    }
    Vec3 position() const { return placement_.to_world.point(own_position()); }

    /// A sphere's are longitude and latitude: v goes up from -Y to +Y, and u to the right, with its middle at +Z.
    Vec2 uv(std::size_t set) const {
        if (on_spheres_) {
            const Vec2 uv{0.5F + atan2(local_.x, local_.z) / (2 * pi),
                          0.5F + atan2(local_.y, sqrt(square(local_.x) + square(local_.z))) / pi};
            return unless_procedural(uv, procedural_.map.uv);
        }
        const Vec3 uv = interpolate(corners(2, [&](std::size_t lane) { return meshes_[lane]->uvs[set]; }), weights());
        return {uv.x, uv.y};
    }

    /// Red, green and blue from channel 0, or green, blue and alpha from channel 1.
    Vec3 color(std::size_t first_channel) const {
        if (has_procedurals()) {
            const Vec3& color = procedural_.color;
            return first_channel == 0 ? color : Vec3{color.y, color.z, procedural_.alpha};
        }
        return interpolate(
            corners(4, [&](std::size_t lane) { return meshes_[lane]->colors; }, first_channel), weights());
    }

    Tangent tangent() const {
        if (on_spheres_)
            return {
                placement_.to_world.vector(unless_procedural(Vec3{local_.z, 0, -local_.x}, procedural_.map.u_gradient)),
                placement_.handedness};
        const auto tangents = [&](std::size_t lane) { return meshes_[lane]->tangents; };
        return {placement_.to_world.vector(interpolate(corners(4, tangents), weights())),
                copysign(Float(1), corners(4, tangents, 1)[0].z) * placement_.handedness};
    }

    /// The points a small step away along the surface, even if that is beyond their triangles.
    ShapePoints moved_by(const Vec3& step) const {
        ShapePoints moved = *this;
        if (on_spheres_) {
            const Vec3 own_step = placement_.to_world.inverse().vector(step);
            moved.local_ = normalize(local_ + own_step);
            if (!has_procedurals()) return moved;
            const auto& [uv, u_gradient, v_gradient] = procedural_.map;
            moved.procedural_.position += own_step;
            moved.procedural_.map.uv = uv + Vec2{dot(own_step, u_gradient), dot(own_step, v_gradient)};
            return moved;
        }
        const Corners own = vertices();
        const Vec3 first = placement_.to_world.vector(own[1] - own[0]);
        const Vec3 second = placement_.to_world.vector(own[2] - own[0]);
        const Affine<Float> frame{first, second, normalize_or(cross(first, second), Vec3::all(0)), Vec3::all(0)};
        moved.local_ += only_where(abs(frame.determinant()) > 0, frame.inverse().vector(step));
        return moved;
    }

private:
    HWY_NOINLINE void ask_procedurals() {
        const auto x = local_.x.per_lane(), y = local_.y.per_lane(), z = local_.z.per_lane();
        const auto points = for_each_lane([&](std::size_t lane) {
            const Procedural* shape = meshes_[lane]->procedural;
            return shape ? shape->point_at(primitives_[lane], {x[lane], y[lane], z[lane]}) : painted({});
        });
        procedural_ = load_from<LocalPoint>(points, 0);
        is_procedural_ = squared_length(procedural_.normal) > 0;
    }

    template <class T>
    T unless_procedural(const T& on_sphere, const T& on_procedural) const {
        return has_procedurals() ? select(is_procedural_, on_procedural, on_sphere) : on_sphere;
    }

    /// `attribute_of(lane)` gives each lane's MeshView::Attribute.
    template <class AttributeOf>
    HWY_INLINE Corners corners(std::size_t components, AttributeOf attribute_of,
                               std::size_t first_component = 0) const {
        static constexpr std::array<std::uint32_t, 3> first_value{};
        std::array<PerLane<const float*>, 3> sources;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            const MeshView::Attribute attribute = attribute_of(lane);
            const std::uint32_t* indices =
                attribute.indices ? attribute.indices + 3 * std::size_t{primitives_[lane]} : first_value.data();
            for (std::size_t corner = 0; corner < 3; ++corner)
                sources[corner][lane] = attribute.values + components * indices[corner];
        }
        return {load3(sources[0], first_component), load3(sources[1], first_component),
                load3(sources[2], first_component)};
    }

    HWY_NOINLINE Corners moving_vertices() const {
        const auto at = [&](UInt step) {
            const auto steps = step.per_lane();
            return corners(3, [&](std::size_t lane) {
                const MeshView& mesh = *meshes_[lane];
                if (steps[lane] == 0) return mesh.positions;
                return MeshView::Attribute{mesh.later_positions + (steps[lane] - 1) * mesh.floats_per_step,
                                           mesh.positions.indices};
            });
        };
        const Neighbours step = steps_around(
            time_,
            to_float(UInt::load(for_each_lane([&](std::size_t lane) { return meshes_[lane]->step_count; }).data())));
        Corners result = at(step.first);
        const Corners later = at(step.second);
        for (std::size_t corner = 0; corner < 3; ++corner)
            result[corner] = mix(result[corner], later[corner], step.fraction);
        return result;
    }

    const Geometry* geometry_;
    bool on_spheres_;
    UInt shape_;
    Vec3 local_;
    Float time_;
    Placement<Float> placement_;
    PerLane<std::uint32_t> primitives_;
    PerLane<const MeshView*> meshes_;
    Bool is_procedural_;
    LocalPoint<Float> procedural_;
};

}  // namespace lucida
