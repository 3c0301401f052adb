#pragma once

#include "integrators/bidirectional/light_side.hpp"
#include "integrators/hit_groups.simd.hpp"
#include "integrators/path_sampler.simd.hpp"
#include "integrators/path_state.simd.hpp"
#include "lights/emission.simd.hpp"
#include "materials/shading.simd.hpp"

namespace lucida {

/// A ray that leaves a light.
template <class F>
struct LightStart {
    Ray<F> ray;
    LightPointOf<F> light;
    Vector3<F> power;
    UIntOf<F> slot;
    History<F> history;
    MediaOf<F> media;
};

/// Samples the lights, and runs the materials of those that are shapes.
class LightStarts {
public:
    LightStarts(const Scene& scene, const LightSide& side);

    /// One for each slot below `count` that has any power, in no order. `clock` gives their times.
    /// The result lasts until the next call.
    std::span<const LightStart<float>> sample(std::size_t count, PathSampler& sampler, PathSampler& clock);

private:
    /// What a start on a shape has drawn.
    template <class F>
    struct Pending {
        LightStart<F> start;
        Vector2<F> random;
        /// 1 for the front and -1 for the back.
        F side;
    };

    void leave_shapes();

    const Scene& scene_;
    const LightSide& side_;
    EmissionSampler emission_;
    HitGroups groups_;
    Shading shading_;
    Queue<Hit> hits_;
    Queue<Pending> pending_;
    Queue<LightStart> starts_;
};

}  // namespace lucida
