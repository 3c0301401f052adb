// All that one textbook accelerator has to do: choose which primitives a ray is tested against.
#pragma once

#include <array>
#include <numeric>

#include "accelerators/intersections.hpp"
#include "accelerators/primitives.hpp"
#include "core/monitor.hpp"

namespace lucida::textbook {

/// One ray's way through one structure. It counts the tests.
class Traversal {
public:
    /// `margin` is how near to a cell a ray must come to enter it.
    Traversal(Query& query, const Primitives& primitives, double margin)
        : query_(query), primitives_(primitives), margin_(margin), inverse_direction_(inverse_of(query.direction)) {
        tested_.fill(no_index);
    }

    const Vector3d& origin() const { return query_.origin; }
    const Vector3d& direction() const { return query_.direction; }
    const Vector3d& inverse_direction() const { return inverse_direction_; }
    double reach() const { return query_.reach; }
    double margin() const { return margin_; }

    void count_node() { ++query_.tests.nodes; }

    /// The part of the ray that is in the box, and no farther than the nearest hit so far.
    Interval clip(const Bounds& box) {
        count_node();
        const Interval inside = slab_test(box, margin_, origin(), inverse_direction_);
        return {max(inside.entry, 0.0), min(inside.exit, reach())};
    }

    void test(std::uint32_t primitive) {
        if (reach() < 0 || std::exchange(tested_[primitive % tested_.size()], primitive) == primitive) return;
        ++query_.tests.primitives;
        primitives_.intersect(primitive, query_);
    }
    void test(const std::vector<std::uint32_t>& references, std::size_t first, std::size_t count) {
        for (const std::uint32_t primitive : std::span(references).subspan(first, count)) test(primitive);
    }

private:
    Query& query_;
    const Primitives& primitives_;
    double margin_;
    Vector3d inverse_direction_;
    /// A mailbox, which spares most second tests of a primitive that lies in several cells.
    std::array<std::uint32_t, 16> tested_;
};

class Structure {
public:
    virtual ~Structure() = default;

    virtual void traverse(Traversal& ray) const = 0;
    virtual std::size_t bytes() const = 0;
};

/// What a structure is built over. There is at least one primitive.
struct Contents {
    std::vector<std::uint32_t> all() const {
        std::vector<std::uint32_t> indices(boxes.size());
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }

    const Primitives& primitives;
    std::vector<Bounds> boxes;
    Bounds bounds;
    const Monitor& monitor;
};

/// A structure that divides space lists a primitive in every cell that it touches. It stops dividing before it has so
/// many references for each, so that its memory stays in proportion to the scene.
inline constexpr double most_copies = 32;
/// References are counted in 32 bits.
inline constexpr std::size_t most_primitives = 100'000'000;

using MakeStructure = std::unique_ptr<Structure>(const Contents& contents);
MakeStructure make_list, make_grid, make_octree, make_kd_tree, make_bsp_tree, make_median_bvh;

/// Of a point's coordinates.
inline double magnitude_of(const Bounds& box) { return max_component(max(abs(box.lower), abs(box.upper))); }

/// Bits 0, 1 and 2 choose the upper x, y and z.
inline Vector3f corner_of(const Bounds& box, int bits) {
    const auto along = [&](int axis) { return ((bits >> axis & 1) != 0 ? box.upper : box.lower)[axis]; };
    return {along(0), along(1), along(2)};
}

}  // namespace lucida::textbook
