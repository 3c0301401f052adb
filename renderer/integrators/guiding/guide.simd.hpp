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

/// A unit direction as a Guide has it.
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
    }

    Float guided_share() const { return read(&GuideCell::guided_share); }
    Float shadow_ray_share() const { return read(&GuideCell::shadow_ray_share); }

    Vec3 sample(Vec2 random) const {
        UInt block = 0;
        Vec2 corner{0, 0};
        for (std::uint32_t level = 0; level < Guide::levels; ++level) {
            const auto blocks = block.per_lane();
            const Float4 sums = load4(
                for_each_lane([&](std::size_t lane) { return guide_.histograms[leaves_[lane]][blocks[lane]].data(); }));
            const Choice row = choose(sums[0] + sums[1], sums[2] + sums[3], random.y);
            const Choice column =
                choose(select(row.second, sums[2], sums[0]), select(row.second, sums[3], sums[1]), random.x);
            block = (block << 2) + select(row.second, UInt(3), UInt(1)) + select(column.second, UInt(1), UInt(0));
            corner = corner * 2 + Vec2{only_where(column.second, Float(1)), only_where(row.second, Float(1))};
            random = {column.random, row.random};
        }
        const Vec2 point = (corner + random) * (2.0F / Guide::side) - Vec2{1, 1};
        const Float height = 1 - abs(point.x) - abs(point.y);
        const Vec2 folded = fold_octahedron(point, height < 0);
        return normalize(Vec3{folded.x, height, folded.y});
    }

    /// Per steradian.
    Float pdf(const SquareDirection& direction) const {
        const auto index = [](Float coordinate) { return min(truncate(coordinate * Guide::side), Guide::side - 1); };
        const auto bins = morton_index(index(direction.point.x), index(direction.point.y)).per_lane();
        const auto densities = for_each_lane([&](std::size_t lane) {
            return guide_.histograms[leaves_[lane]][Guide::first_bin_block + bins[lane] / 4][bins[lane] % 4];
        });
        return Float::load(densities.data()) * direction.area_per_steradian;
    }

private:
    Float read(float GuideCell::* field) const {
        return Float::load(for_each_lane([&](std::size_t lane) { return guide_.cells[leaves_[lane]].*field; }).data());
    }

    const Guide& guide_;
    PerLane<std::uint32_t> leaves_;
};

}  // namespace lucida
