#pragma once

#include "integrators/path_sampler.simd.hpp"
#include "integrators/path_state.simd.hpp"
#include "integrators/shadow_queue.simd.hpp"

namespace lucida {

/// Follows a wave of paths together, one surface at a time: trace, sort, shade. It takes them through glass and past
/// what is hidden from them. A derived class starts them, and decides what happens at each vertex.
class Wavefront {
public:
    virtual ~Wavefront() = default;

protected:
    /// The sets of random numbers that each step has.
    enum class Purpose : std::uint8_t { connection, bsdf };

    struct Options {
        BounceLimits limits;
        Transport transport = Transport::radiance;
        /// As Shading takes it.
        std::optional<Vector3f> textbook_ambient;
    };

    Wavefront(const RenderContext& context, const Options& options, ShadowQueue::Delivery deliver);

    void start(Bool chosen, const Ray<Float>& ray, const Path<Float>& path) {
        next_rays_.push(chosen, ray);
        next_paths_.push(chosen, path);
    }
    /// Follows the paths that were started to their ends, and reports the work. They have met `first_step` surfaces.
    void run(PathSampler& sampler, std::uint32_t first_step = 0);
    /// Those that were started or extended, and are yet to be traced.
    Queue<Ray>& next_rays() { return next_rays_; }
    Queue<Path>& next_paths() { return next_paths_; }

    const RenderContext& context() const { return context_; }
    const Scene& scene() const { return context_.scene; }
    Shading& shading() { return shading_; }
    /// That of the vertex that is being shaded.
    const Bsdf& bsdf() const { return shading_.bsdf(); }
    ShadowQueue& shadows() { return shadows_; }
    /// Those that have been traced in this step.
    const Queue<Ray>& rays() const { return rays_; }
    const Queue<Path>& paths() const { return paths_; }

    Randoms randoms(const Vertex& vertex, Purpose purpose) {
        return sampler_->draw(
            PathSampler::first_step_set + PathSampler::sets_per_step * step_ + static_cast<std::uint32_t>(purpose),
            vertex.path.slot);
    }
    /// What the path would bring if it left all glass now, since refraction only lends radiance its change.
    Float worth(const Color& throughput, const Media& media) const;
    /// Those on the side to which a shadow ray leaves.
    Media media_towards(const Vertex& vertex, Bool transmitted) const {
        return select(transmitted && bsdf().refracts(), vertex.beyond, vertex.path.media);
    }
    /// Where the vertex is on a glass through which shadow rays have taken all direct light, so that it must add none.
    Bool is_bypassed(const Vertex& vertex) const {
        if (!scene().lights.only_by_shadow_rays || !bsdf().has_glass()) return false;
        return vertex.path.pdf > 0 && is_shadowless(scene(), vertex.hit.shape);
    }
    /// Where a ray that is `blocked` by its own facet may start instead. Zero if there is no such place.
    Vec3 lift_of(const Vertex& vertex, Bool blocked, Bool transmitted) const;

    /// Has the vertex in a lane shaded once more, for a copy of its path with another slot and a share of its
    /// throughput.
    void repeat(const Vertex& vertex, std::size_t lane, std::uint32_t slot, float share);
    /// Whether the vertex that is being shaded is such a copy.
    bool is_repeat() const { return is_repeat_; }

    /// Continues the chosen lanes along a sampled direction.
    void extend(const Vertex& vertex, Bool chosen, const BsdfSample& sample, const Color& throughput);
    void pass_through(const Vertex& vertex, Bool chosen, const Vec3& direction, const Color& throughput) {
        extend(vertex, chosen, {direction, {Color::all(1), 1}, true, true, false, passing_ray}, throughput);
    }
    /// The probability of going on under Russian roulette, which keeps the throughput from falling below `lowest`.
    Float survival_of(const Vertex& vertex, const BsdfSample& sample, const Color& throughput, Float lowest) const {
        return min(worth(throughput, select(sample.refracted, vertex.beyond, vertex.path.media)) / lowest, 1);
    }
    void extend_by_chance(const Vertex& vertex, const BsdfSample& sample, const Color& throughput, Float random,
                          Float lowest) {
        const Float survival = survival_of(vertex, sample, throughput, lowest);
        extend(vertex, random < survival, sample, throughput / survival);
    }

private:
    virtual void escape(const HitBatch& /*batch*/) {}
    virtual void catch_shadow(const Vertex& /*vertex*/, const Vec3& /*direction*/) {}
    /// The material has been run.
    virtual void visit(const Vertex& vertex, const Shading::Request& request) = 0;
    /// Comes before the step's shadow rays are traced.
    virtual void finish_step() {}

    std::span<const HitGroups::Group> trace();
    void shade(const HitGroups::Group& group);
    void shade(const HitBatch& batch);
    void leave_point_lights(Vertex& vertex, const Vec3& direction);

    /// What lies on the front side of a glass.
    struct Outside {
        Float ior = 1;
        Color tint = Color::all(1);
    };
    /// Also finds the media on both sides.
    Outside meet_glass(Vertex& vertex) const;
    /// The medium of another glass that shares the face, or 0.
    UInt touching_glass(const Vertex& vertex) const;

    const RenderContext& context_;
    BounceLimits limits_;
    Transport transport_;
    HitGroups groups_;
    Shading shading_;
    ShadowQueue shadows_;
    PathSampler* sampler_ = nullptr;
    /// How many surfaces the paths have met.
    std::uint32_t step_ = 0;

    Queue<Ray> rays_, next_rays_;
    Queue<Path> paths_, next_paths_;
    std::vector<Hit<float>> hits_;
    std::vector<std::uint8_t> ray_kinds_;
    std::vector<HitGroups::Member> repeats_;
    bool is_repeat_ = false;
};

}  // namespace lucida
