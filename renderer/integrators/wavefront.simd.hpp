#pragma once

#include "integrators/hit_groups.hpp"
#include "integrators/integrator.hpp"
#include "lights/light_sampler.simd.hpp"
#include "materials/shading.simd.hpp"
#include "sampling/sobol.simd.hpp"

namespace lucida {

/// What a path carries along its ray.
template <class F>
struct Path {
    Vector3<F> throughput;
    /// With which the ray was sampled, per steradian. Zero if no shadow ray could have taken its place.
    F pdf;
    /// Where the ray was sampled.
    Receiver<F> from;
    /// The index of refraction that the ray is in, over that at the camera.
    F ior;
    /// Which sample of the work unit it belongs to.
    UIntOf<F> slot;
};

/// A vector of paths that have hit a surface.
struct Vertex {
    Bool active;
    Path<Float> path;
    Surface surface;

    Receiver<Float> receiver() const { return {surface.position, surface.shading_normal}; }
};

/// Follows all paths of a work unit from the camera together, one bounce at a time: trace, sort, shade.
/// It adds the light that they hit. A derived class decides which rays leave each vertex.
class Wavefront : public Integrator {
public:
    RayCounts render(const WorkUnit& unit) final;

protected:
    /// The sets of random numbers that each bounce has.
    enum class Purpose : std::uint8_t { light, bsdf };

    Wavefront(const RenderContext& context, std::optional<Vector3f> textbook_ambient);

    const Shading& shading() const { return shading_; }
    /// 0 where the camera's rays hit.
    std::uint32_t bounce() const { return bounce_; }
    Randoms randoms(const Vertex& vertex, Purpose purpose);

    /// Sends a shadow ray. `weight` is the BSDF's value, cosine included, times the sample's MIS weight.
    void connect(const Vertex& vertex, const LightSample& light, const Color& weight);
    /// Continues the chosen lanes along a sampled direction.
    void extend(const Vertex& vertex, Bool chosen, const BsdfSample& sample, const Color& throughput);

private:
    /// The light that a shadow ray brings unless it is blocked.
    template <class F>
    struct Pending {
        Vector3<F> radiance;
        UIntOf<F> slot;
    };

    /// The pixel, counted within the work unit, and the sample of that pixel.
    struct Slot {
        UInt pixel, sample;
    };

    virtual const LightSampler& light_sampler() const = 0;
    /// Calls connect() and extend(). shading() holds the vertex's materials.
    virtual void scatter(const Vertex& vertex) = 0;

    void start_paths(const WorkUnit& unit);
    void shade(const HitGroups::Group& group);
    void escape(Bool active, const Path<Float>& path, const Vec3& direction);
    void add_own_light(const Vertex& vertex, const Hit<Float>& hit);
    void add_radiance(Bool chosen, UInt slot, const Color& radiance);
    void trace_shadows();
    Slot split(UInt slot) const;

    RenderContext context_;
    SobolSampler sampler_;
    HitGroups groups_;
    Shading shading_;

    std::uint32_t samples_ = 0;
    std::uint32_t bounce_ = 0;
    RayCounts counts_;
    std::vector<std::uint32_t> pixel_seeds_;
    Samples taken_{context_.film.planes()};
    std::vector<Vector3f>& radiance_ = taken_[Plane::color];

    Queue<Ray> rays_, next_rays_, shadow_rays_;
    Queue<Path> paths_, next_paths_;
    Queue<Pending> pending_;
    std::vector<Hit<float>> hits_;
    std::vector<std::uint8_t> blocked_;
};

}  // namespace lucida
