// What a textbook accelerator sorts: triangles, spheres or instances.
#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "geometry/ray.hpp"
#include "math/bounds.hpp"

namespace lucida {

class Bvh;

namespace textbook {

struct TestCounts {
    /// Boxes, planes and cells.
    std::uint64_t nodes = 0;
    /// Triangles, spheres and instances.
    std::uint64_t primitives = 0;
};

/// A shape is counted within its own Primitives.
struct PrimitiveId {
    std::uint32_t shape = no_index;
    std::uint32_t primitive = 0;

    friend auto operator<=>(const PrimitiveId&, const PrimitiveId&) = default;
};

/// A ray, and the nearest hit that it has found so far.
struct Query {
    /// Of equally near hits it keeps the one with the lowest id, so the order of the tests does not matter.
    void offer(double distance, const Vector3f& at, PrimitiveId id) {
        const bool is_nearer = distance >= 0 && std::tie(distance, id) < std::tie(reach, nearest);
        if (!is_nearer) return;
        reach = any_will_do ? -1 : distance;
        local = at;
        nearest = id;
    }
    bool has_hit() const { return nearest.shape != no_index; }

    Vector3d origin, direction;
    /// Shrinks to the distance of the nearest hit. Negative once the search is over.
    double reach;
    float time;
    TestCounts& tests;
    bool any_will_do = false;
    /// If there is one, only the other triangles count.
    std::optional<PrimitiveId> excluded;

    PrimitiveId nearest;
    /// As in a Hit.
    Vector3f local{0, 0, 0};
};

class Primitives {
public:
    virtual ~Primitives() = default;

    virtual std::size_t size() const = 0;
    /// Over the whole frame.
    virtual Bounds bounds(std::uint32_t index) const = 0;
    /// Empty unless it is a polygon that stands still.
    virtual std::vector<Vector3d> corners(std::uint32_t /*index*/) const { return {}; }
    virtual void intersect(std::uint32_t index, Query& query) const = 0;
    virtual std::size_t bytes() const = 0;
};

class Group;

/// The same things as in one of Embree's BVHs, which must outlive the result. `prototypes` stand for its own.
std::unique_ptr<Primitives> primitives_of(const Bvh& bvh, std::vector<std::shared_ptr<const Group>> prototypes);

template <class T>
std::size_t bytes_of(const std::vector<T>& elements) {
    return elements.size() * sizeof(T);
}

}  // namespace textbook
}  // namespace lucida
