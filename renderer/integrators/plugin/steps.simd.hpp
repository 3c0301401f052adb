#pragma once

#include "integrators/plugin/batch.simd.hpp"
#include "integrators/plugin/plugin_integrator.hpp"
#include "integrators/wavefront.simd.hpp"
#include "lights/light_sampler.simd.hpp"

namespace lucida::plugin {

/// A job's rays, hits and links of one transport. It takes a Wavefront one step at a time, and keeps what it takes to
/// shade each hit again. lucida_integrator.h describes the services; these write only the entries that have a result.
class Steps final : public Wavefront {
public:
    /// In the number of a ray or a link that carries importance.
    static constexpr std::uint32_t from_light = 0x80000000;

    Steps(const RenderContext& context, Transport transport);

    /// Finds the entries that are of this transport, for the next service to work on.
    void select_rays(std::span<const LucidaRay> rays);
    void select_links(std::span<const LucidaLink> links);
    void forget();

    /// A path's slot is its entry. collect() gives the rays their numbers, and hands out their throughputs.
    using Wavefront::start;
    void collect(LucidaRay* rays, Planes weight);

    void keep_rays(LucidaRay* rays);
    void intersect(std::uint32_t* flags, Planes transmittance, std::uint32_t* bounces);
    void describe_hits(const LucidaSurfaces& surfaces);
    void emission(std::uint32_t layer, Planes radiance, float* ray_pdf, float* light_pdf);
    void sample_bsdf(Planes random, LucidaRay* next_rays, Planes weight);

    void sample_lights(Planes random, LucidaLink* links, float* pdf, float* can_be_hit);
    void sample_camera(Planes random, LucidaLink* links, LucidaPixel* pixels);
    void create_links(Planes direction, const float* distances, LucidaLink* links);
    void evaluate_bsdf(Planes value, float* pdf, float* reverse_pdf);
    void trace_links(Planes color);

private:
    static constexpr std::size_t most_records = std::size_t{1} << 22;

    template <class F>
    struct Flight {
        Ray<F> ray;
        Path<F> path;
    };

    /// What became of a flight.
    struct Fate {
        std::uint32_t flags = 0;
        std::uint32_t landing = no_index;
    };

    /// A Vertex, and the rest of its Shading::Request.
    template <class F>
    struct Landing {
        Hit<F> hit;
        Path<F> path;
        Vector3<F> position, normal, shading_normal, lift, sink;
        F front, error, reach;
        MediaOf<F> beyond;
        /// Those in which a link starts that goes through the surface.
        MediaOf<F> behind;
        Receiver<F> receiver;
        Vector3<F> to_viewer;
        F outer_ior;
        Vector3<F> outer_tint;
    };

    /// What emission() needs of a landing.
    template <class F>
    struct Glow {
        Vector3<F> radiance;
        UIntOf<F> emitter;
    };

    template <class F>
    struct Link {
        Vector3<F> direction;
        UIntOf<F> landing;
        /// As in a LightSample.
        Vector3<F> target;
        F is_distant;
        Vector3<F> brings;
        UIntOf<F> textured_emitter = no_index;
        UIntOf<F> hidden_from = 0;
    };

    /// A vector of hits that a service has come back to.
    struct Return {
        const Vertex& vertex;
        const Landing<Float>& landing;
        Entries entries;
        /// Its place in `chosen_`.
        UInt member;
    };

    void escape(const HitBatch& batch) override;
    void visit(const Vertex& vertex, const Shading::Request& request) override;
    void note_fate(const Path<Float>& path, Bool active, UInt flags);

    void select_own(std::span<const std::uint32_t> numbers, std::size_t known);
    /// Starts the selected rays again, in the slots that `slots` has for them.
    void restart(const std::vector<std::uint32_t>& slots);
    /// Fills `chosen_` with the landings of the selected rays that have all these flags, or of the selected links.
    void choose_hits(std::uint32_t flags);
    void choose_ends_of_links();
    /// With a kind of ray, leaves out the hits that it would not see.
    void for_each_chosen(const std::function<void(const Return&)>& use, std::optional<RayKind> seen_by = {});
    void shade_again(const Return& at, const std::function<void(const Shading::Request&)>& use);

    void add_links(const Return& at, Bool chosen, Link<Float> link, LucidaLink* links);
    void emission_of_sky(std::uint32_t layer, Planes radiance, float* ray_pdf, float* light_pdf);
    /// Reports the rays that were traced.
    void finish(std::uint32_t first_step);

    Transport transport_;
    std::uint32_t tag_;
    OneLightSampler lights_;
    HitGroups groups_;

    std::vector<Flight<float>> flights_;
    std::vector<Fate> fates_;
    Queue<Landing> landings_;
    Queue<Glow> glows_;
    Queue<Link> links_;

    Selection selected_, chosen_;
    std::vector<Hit<float>> hits_;
    std::vector<std::uint32_t> slots_;
    std::vector<std::uint8_t> ray_kinds_;
    /// Where the running service puts the colours that arrive.
    Planes arriving_ = nullptr;
};

}  // namespace lucida::plugin
