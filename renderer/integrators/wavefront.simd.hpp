#pragma once

#include "integrators/path_state.simd.hpp"
#include "integrators/shadow_queue.simd.hpp"
#include "lights/light_sampler.simd.hpp"
#include "sampling/sobol.simd.hpp"

namespace lucida {

/// Follows all paths of a work unit from the camera together, one surface at a time: trace, sort, shade.
/// It adds the light that they hit. A derived class decides which rays leave each vertex.
class Wavefront : public Integrator {
public:
    RayCounts render(const WorkUnit& unit) final;

protected:
    /// The sets of random numbers that each step has.
    enum class Purpose : std::uint8_t { light, bsdf };

    Wavefront(const RenderContext& context, std::optional<Vector3f> textbook_ambient);

    /// That of the vertex that is being shaded.
    const Bsdf& bsdf() const { return shading_.bsdf(); }
    Randoms randoms(const Vertex& vertex, Purpose purpose);
    /// What the path would bring if it left all glass now, since refraction only lends it its change of radiance.
    Float worth(const Color& throughput, const Media& media) const;

    /// The weight of a light sample that the BSDF could have drawn with this density.
    Float light_weight(const LightSample& light, Float bsdf_pdf) const;
    /// Sends a shadow ray. `weight` is the BSDF's value, cosine included, times light_weight().
    void connect(const Vertex& vertex, const LightSample& light, const Color& weight);
    /// Continues the chosen lanes along a sampled direction.
    void extend(const Vertex& vertex, Bool chosen, const BsdfSample& sample, const Color& throughput);

private:
    /// The pixel, counted within the work unit, and the sample of that pixel.
    struct Slot {
        UInt pixel, sample;
    };

    virtual const LightSampler& light_sampler() const = 0;
    /// Calls connect() and extend().
    virtual void scatter(const Vertex& vertex) = 0;

    void start_paths(const WorkUnit& unit);
    std::span<const HitGroups::Group> trace();
    void shade(const HitBatch& batch);
    Slot split(UInt slot) const;
    /// The weight of light that a ray has hit, which a shadow ray could have drawn with this density.
    Float hit_weight(const Path<Float>& path, Float light_pdf) const;
    void send_shadow_ray(const Vertex& vertex, const LightSample& light, Bool transmitted, const Color& weight,
                         UInt bounces);

    /// Where a ray that is `blocked` by its own facet may start instead. Zero if there is no such place.
    Vec3 lift_of(const Vertex& vertex, Bool blocked, Bool transmitted) const;

    void escape(Bool active, const Path<Float>& path, const Vec3& direction);
    void add_own_light(const Vertex& vertex, const Hit<Float>& hit);
    /// Finds the media on both sides of a hit on glass, and returns the index of refraction on its front side.
    Float meet_glass(Vertex& vertex, const HitBatch& batch, const Hit<Float>& hit) const;
    void catch_shadow(const Vertex& vertex, const Vec3& direction);
    void record_first_surface(const Vertex& vertex, const HitBatch& batch, const Color& see_through);
    void record_guides(const Vertex& vertex);

    RenderContext context_;
    const Scene& scene_;
    SobolSampler sampler_;
    HitGroups groups_;
    Shading shading_;
    Recorder recorder_;
    ShadowQueue shadows_;

    std::uint32_t samples_ = 0;
    /// How many surfaces the paths have met.
    std::uint32_t step_ = 0;
    std::vector<std::uint32_t> pixel_seeds_;

    Queue<Ray> rays_, next_rays_;
    Queue<Path> paths_, next_paths_;
    std::vector<Hit<float>> hits_;
    std::vector<std::uint8_t> ray_kinds_;
};

}  // namespace lucida
