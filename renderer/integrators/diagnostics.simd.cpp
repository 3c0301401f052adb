// Integrators that show something other than light.
#include "accelerators/accelerator.hpp"
#include "integrators/path.simd.hpp"

namespace lucida {
namespace {

/// Leaves out all light.
Recorder::Interest unlit(const RenderContext& context) { return {context.film.planes(), 1, 0}; }

/// Shows a colour for the first surface that is there, and lets the camera see through the rest.
class SurfaceWalk : public PathWalk {
public:
    explicit SurfaceWalk(const RenderContext& context)
        : PathWalk(context, context.scene.settings.limits, unlit(context)) {}

private:
    /// `share` is how much of each sample sees the surface.
    virtual void show(const Vertex& vertex, const Color& share) = 0;

    void scatter(const Vertex& vertex, const Shading::Request& request) final {
        const Color passed = Color::all(min(average(bsdf().see_through()), 1));
        show(vertex, vertex.path.throughput * (Color::all(1) - passed));
        pass_through(vertex, true, -request.to_viewer, vertex.path.throughput * passed);
    }
};

class NormalWalk final : public SurfaceWalk {
public:
    using SurfaceWalk::SurfaceWalk;

private:
    void show(const Vertex& vertex, const Color& share) override {
        const Vec3 normal = select(vertex.surface.front, bsdf().mean_normal(), -bsdf().mean_normal());
        recorder().add(Plane::color, vertex.active, vertex.path.slot, share * (normal + Vec3::all(1)) * 0.5F);
    }
};

class OcclusionWalk final : public SurfaceWalk {
public:
    explicit OcclusionWalk(const RenderContext& context) : SurfaceWalk(context) {
        const Node& parameters = *context.scene.integrator;
        if (parameters.is_set("distance")) distance_ = parameters.get_float("distance");
    }

private:
    void show(const Vertex& vertex, const Color& share) override {
        const Vec3 direction = Frame::around(vertex.surface.shading_normal)
                                   .to_world(cosine_hemisphere(randoms(vertex, Purpose::connection).pair));
        const Bool chosen = vertex.active && sum(share) > 0;
        shadows().push(chosen,
                       {shadow_origin(vertex, chosen, direction, false), distance_ ? 1 : infinity,
                        direction * distance_.value_or(1), vertex.path.from.time},
                       {share, vertex.path.slot, Recorder::no_light, no_index});
    }

    std::optional<float> distance_;
};

/// Counts the rays that `path` traces.
class CostWalk final : public PathWalk {
public:
    explicit CostWalk(const RenderContext& context)
        : PathWalk(context, context.scene.settings.limits, unlit(context)),
          one_ray_(Vector3f::all(1 / context.scene.integrator->get_float("most_rays"))) {}

private:
    void finish_step() override {
        PathWalk::finish_step();
        std::vector<Vector3f>& costs = recorder().samples()[Plane::color];
        for (const Path<float>& path : paths().records()) costs[path.slot] += one_ray_;
        for (const Connection<float>& connection : shadows().waiting()) costs[connection.slot] += one_ray_;
    }

    Vector3f one_ray_;
};

/// Counts a textbook accelerator's tests for those rays, by tracing each of them again.
class TestsWalk final : public PathWalk {
public:
    explicit TestsWalk(const RenderContext& context)
        : PathWalk(context, context.scene.settings.limits, unlit(context)) {
        const Node& parameters = *context.scene.integrator;
        const float one_test = 1 / parameters.get_float("most_tests");
        one_node_ = parameters.get<std::string>("counts") == "primitive_tests" ? 0 : one_test;
        one_primitive_ = parameters.get<std::string>("counts") == "node_tests" ? 0 : one_test;
    }

private:
    void finish_step() override {
        const textbook::Accelerator& accelerator = *scene().accelerator;
        for (std::size_t i = 0; i < paths().size(); ++i) {
            textbook::TestCounts tests;
            accelerator.intersect(rays().data()[i], Search::scattered, {}, tests);
            add(paths().data()[i].slot, tests);
        }
        for (std::size_t i = 0; i < shadows().waiting().size(); ++i) {
            textbook::TestCounts tests;
            accelerator.occluded(shadows().waiting_rays()[i], tests);
            add(shadows().waiting()[i].slot, tests);
        }
    }

    void add(std::uint32_t slot, const textbook::TestCounts& tests) {
        context().monitor.throw_if_cancelled();
        recorder().samples()[Plane::color][slot] += Vector3f::all(
            static_cast<float>(tests.nodes) * one_node_ + static_cast<float>(tests.primitives) * one_primitive_);
    }

    float one_node_, one_primitive_;
};

}  // namespace

std::unique_ptr<Integrator> make_ambient_occlusion(const RenderContext& context) {
    return WalkIntegrator::of<OcclusionWalk>(context);
}
std::unique_ptr<Integrator> make_normals(const RenderContext& context) {
    return WalkIntegrator::of<NormalWalk>(context);
}
std::unique_ptr<Integrator> make_heatmap(const RenderContext& context) {
    const bool counts_tests =
        context.scene.accelerator && context.scene.integrator->get<std::string>("counts") != "rays";
    return counts_tests ? WalkIntegrator::of<TestsWalk>(context) : WalkIntegrator::of<CostWalk>(context);
}

}  // namespace lucida
