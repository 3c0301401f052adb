#pragma once

#include "integrators/guiding/guide.hpp"
#include "math/records.simd.hpp"
#include "sampling/warps.simd.hpp"

namespace lucida {

inline UInt facing_of(const Vec3& normal) {
    const Vec3 size = abs(normal);
    const Bool is_x = size.x >= max(size.y, size.z), is_y = size.y >= size.z;
    const Bool is_negative = select(is_x, normal.x, select(is_y, normal.y, normal.z)) < 0;
    return select(is_x, UInt(0), select(is_y, UInt(2), UInt(4))) + select(is_negative, UInt(1), UInt(0));
}

/// The lower half of the octahedron lies in the corners of its square, from -1 to 1.
inline Vec2 fold_octahedron(const Vec2& point, Bool is_lower) {
    return select(is_lower, Vec2{copysign(1 - abs(point.y), point.x), copysign(1 - abs(point.x), point.y)}, point);
}

/// A unit direction as a Finding has it.
struct SquareDirection {
    explicit SquareDirection(const Vec3& direction) {
        const Float inverse = 1 / sum(abs(direction));
        const Vec2 folded = fold_octahedron({direction.x * inverse, direction.z * inverse}, direction.y < 0);
        point = {0.5F + 0.5F * folded.x, 0.5F + 0.5F * folded.y};
        area_per_steradian = 0.25F * inverse * square(inverse);
    }

    Vec2 point;
    Float area_per_steradian;
};

/// The cells of a guide in which some points lie.
class GuideCells {
public:
    GuideCells(const Guide& guide, const Vec3& position, UInt facing) : guide_(guide) {
        const std::array coordinates{position.x.per_lane(), position.y.per_lane(), position.z.per_lane()};
        PerLane<std::uint32_t> nodes = facing.per_lane();
        for (std::uint32_t moved = 1; moved != 0;) {
            moved = 0;
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                const auto [split, link] = guide.nodes[nodes[lane]];
                const std::uint32_t next = link / 4 + (coordinates[link % 4][lane] > split ? 1 : 0);
                moved |= next ^ nodes[lane];
                nodes[lane] = next;
            }
        }
        leaves_ = for_each_lane([&](std::size_t lane) { return guide.leaves[nodes[lane]]; });
        cell = gather(guide.cells.data(), leaves_);
    }

    GuideCell<Float> cell;

    Vec3 sample(Aim aim, const Vec2& random) const {
        const Float place = random.x * Histogram::ticket_count;
        const auto tickets = truncate(place).per_lane();
        const UInt bin =
            from_lanes([&](std::size_t lane) -> std::uint32_t { return histogram(aim, lane).tickets[tickets[lane]]; });
        const Vec2 corner{to_float(morton_column(bin)), to_float(morton_column(bin >> 1))};
        const Vec2 point = (corner + Vec2{place - floor(place), random.y}) * (2.0F / Histogram::side) - Vec2{1, 1};
        const Float height = 1 - abs(point.x) - abs(point.y);
        const Vec2 folded = fold_octahedron(point, height < 0);
        return normalize(Vec3{folded.x, height, folded.y});
    }

    /// Per steradian, of a histogram that is used this often.
    Float pdf(Aim aim, const SquareDirection& direction, Float share) const {
        if (!any(share > 0)) return 0;
        const auto index = [](Float coordinate) {
            return min(truncate(coordinate * Histogram::side), Histogram::side - 1);
        };
        const auto bins = morton_index(index(direction.point.x), index(direction.point.y)).per_lane();
        const UInt counts =
            from_lanes([&](std::size_t lane) -> std::uint32_t { return histogram(aim, lane).counts[bins[lane]]; });
        return to_float(counts) * (static_cast<float>(Histogram::bin_count) / Histogram::ticket_count) *
               direction.area_per_steradian * share;
    }

private:
    const Histogram& histogram(Aim aim, std::size_t lane) const {
        return guide_.histograms[leaves_[lane]][static_cast<std::size_t>(aim)];
    }
    const Guide& guide_;
    PerLane<std::uint32_t> leaves_;
};

}  // namespace lucida
