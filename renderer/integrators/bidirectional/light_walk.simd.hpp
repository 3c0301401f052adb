#pragma once

#include "integrators/bidirectional/light_starts.simd.hpp"
#include "integrators/bidirectional/passage.simd.hpp"
#include "integrators/wavefront.simd.hpp"

namespace lucida {

/// Keeps a record for each slot of a wave, beside what Wavefront moves along.
template <template <class> class Record>
class SlotTable {
public:
    void resize(std::size_t count) { records_.resize(count); }
    Record<Float> load(UInt slot) const { return gather(records_.data(), slot); }
    void store(Bool chosen, UInt slot, const Record<Float>& values) {
        const auto slots = slot.per_lane();
        const std::uint64_t bits = chosen.bits();
        Record<float> discarded;
        store_records(values,
                      [&](std::size_t lane) { return (bits >> lane & 1) != 0 ? &records_[slots[lane]] : &discarded; });
    }

private:
    std::vector<Record<float>> records_;
};

/// Limits by kind would change a BSDF's pdf with the length of the path, so subpaths apply them to their values alone.
inline BounceLimits without_kinds(const BounceLimits& limits) {
    return {limits.bounces, {}, limits.transparent_surfaces};
}

/// A sample whose lobe is `forbidden` ends its path if it is sharp, and else counts as one of the other lobes.
inline BsdfSample within_limits(BsdfSample sample, const Bsdf& bsdf, UInt forbidden, Float random) {
    const Bool is_forbidden = (forbidden & sample.kind) != 0;
    if (!any(is_forbidden)) return sample;
    sample.scattering = only_where(!(is_forbidden && sample.is_sharp), sample.scattering);
    sample.kind = select(is_forbidden, bsdf.choose_kind(finer(random), forbidden), sample.kind);
    return sample;
}

/// Paths from the lights. A derived class makes use of their vertices.
class LightWalk : public Wavefront {
public:
    /// `clock` gives each path's time.
    void follow(std::size_t count, PathSampler& sampler, PathSampler& clock);

protected:
    LightWalk(const RenderContext& context, const LightSide& side, const Techniques& techniques,
              ShadowQueue::Delivery deliver);

    const Techniques& techniques() const { return techniques_; }

private:
    template <class F>
    struct Origin {
        LightPointOf<F> light;
        /// What multiplies the throughput.
        Vector3<F> power;
    };

    /// Is called where the `chosen` lanes bring `power` to a surface that is not sharp.
    virtual void use(const Vertex& vertex, const Shading::Request& request, Bool chosen, const Color& power,
                     const Rivals& rivals) = 0;

    void visit(const Vertex& vertex, const Shading::Request& request) final;
    void go_on(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals);
    Rivals rivals_at(const Vertex& vertex, const Vec3& to_light, const LightPoint& light) const;

    const Techniques& techniques_;
    LightStarts starts_;
    OneLightSampler lights_;
    EmissionSampler emission_;
    SlotTable<Origin> origins_;
    SlotTable<RayRivalsOf> rivals_;
};

}  // namespace lucida
