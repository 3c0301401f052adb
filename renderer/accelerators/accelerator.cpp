#include "accelerators/accelerator.hpp"

#include "accelerators/group.hpp"

namespace lucida::textbook {
namespace {

Query query_of(const Ray<float>& ray, TestCounts& tests) {
    return {ray.origin.as<double>(), ray.direction.as<double>(), ray.reach, ray.time, tests};
}

/// The hit's primitive as the layer counts it. It has no shape if the hit is in another layer.
PrimitiveId id_in(const Accelerator::Layer& layer, const Hit<float>& hit) {
    const auto found = std::ranges::equal_range(layer.shapes, hit.shape);
    return {found.empty() ? no_index : static_cast<std::uint32_t>(found.begin() - layer.shapes.begin()), hit.primitive};
}

class TextbookTracer final : public Tracer {
public:
    TextbookTracer(const Accelerator& accelerator, TestTotals& totals, const Monitor& monitor)
        : accelerator_(accelerator), totals_(totals), monitor_(monitor) {}

    void intersect(std::span<const Ray<float>> rays, std::span<Hit<float>> hits, Search search) const override {
        for_each(rays.size(), [&](std::size_t i, TestCounts& tests) {
            hits[i] = accelerator_.intersect(rays[i], search, hits[i], tests);
        });
    }

    void occluded(std::span<const Ray<float>> rays, std::span<std::uint8_t> blocked) const override {
        for_each(rays.size(),
                 [&](std::size_t i, TestCounts& tests) { blocked[i] = accelerator_.occluded(rays[i], tests) ? 1 : 0; });
    }

private:
    void for_each(std::size_t count, const auto& trace) const {
        TestCounts tests;
        for (std::size_t i = 0; i < count; ++i) {
            monitor_.throw_if_cancelled();
            trace(i, tests);
        }
        totals_.rays += count;
        totals_.nodes += tests.nodes;
        totals_.primitives += tests.primitives;
    }

    const Accelerator& accelerator_;
    TestTotals& totals_;
    const Monitor& monitor_;
};

}  // namespace

Hit<float> Accelerator::intersect(const Ray<float>& ray, Search search, const Hit<float>& last_hit,
                                  TestCounts& tests) const {
    Hit<float> hit{{0, 0, 0}, infinity, no_index, 0};
    Query query = query_of(ray, tests);
    for (const Layer& layer : layers) {
        if (!looks_at(search, layer.shadow)) continue;
        if (must_lose_ties(search, layer.shadow)) query.reach *= share_before_tie;
        if (search == Search::other_triangles) query.excluded = id_in(layer, last_hit);
        query.nearest = {};
        layer.group->trace(query);
        if (query.has_hit())
            hit = {query.local, static_cast<float>(query.reach), layer.shapes[query.nearest.shape],
                   query.nearest.primitive};
    }
    return hit;
}

bool Accelerator::occluded(const Ray<float>& ray, TestCounts& tests) const {
    Query query = query_of(ray, tests);
    query.any_will_do = true;
    for (const Layer& layer : layers) {
        if (layer.shadow == Shadow::opaque && !query.has_hit()) layer.group->trace(query);
    }
    return query.has_hit();
}

std::unique_ptr<Tracer> make_tracer(const Accelerator& accelerator, TestTotals& totals, const Monitor& monitor) {
    return std::make_unique<TextbookTracer>(accelerator, totals, monitor);
}

}  // namespace lucida::textbook
