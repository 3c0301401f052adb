// The textbook accelerators, which stand in for Embree behind the Tracer interface.
#pragma once

#include <atomic>

#include "accelerators/primitives.hpp"
#include "core/monitor.hpp"
#include "geometry/geometry.hpp"

namespace lucida::textbook {

/// What a Tracer has done so far.
struct TestTotals {
    std::atomic<std::uint64_t> rays = 0, nodes = 0, primitives = 0;
};

/// One sort of structure over all shapes of a scene. Its two searches are those of a Tracer, for one ray.
struct Accelerator {
    /// The counterpart of a Geometry::Layer.
    struct Layer {
        std::shared_ptr<const Group> group;
        Shadow shadow;
        /// In rising order.
        std::vector<std::uint32_t> shapes;
    };

    /// Only Search::other_triangles reads `last_hit`.
    Hit<float> intersect(const Ray<float>& ray, Search search, const Hit<float>& last_hit, TestCounts& tests) const;
    bool occluded(const Ray<float>& ray, TestCounts& tests) const;

    std::vector<Layer> layers;
};

/// The arguments must outlive it. One batch may take minutes, so it throws Cancelled when the monitor says so.
std::unique_ptr<Tracer> make_tracer(const Accelerator& accelerator, TestTotals& totals, const Monitor& monitor);

}  // namespace lucida::textbook
