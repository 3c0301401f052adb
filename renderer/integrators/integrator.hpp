#pragma once

#include "film/film.hpp"
#include "film/pixel_filter.hpp"
#include "geometry/ray.hpp"
#include "scene/scene.hpp"

namespace lucida {

/// Some samples of some pixels. What it gives depends on nothing else, so any thread may render it.
struct WorkUnit {
    std::span<const PixelId> pixels;
    std::uint32_t first_sample;
    std::uint32_t samples;
};

struct RayCounts {
    std::uint64_t rays = 0;
    std::uint64_t shadow_rays = 0;
};

/// What all threads of a render share.
struct RenderContext {
    const Scene& scene;
    const Tracer& tracer;
    const PixelFilter& filter;
    Film& film;
    const Monitor& monitor;
};

/// One thread's share of a method of light transport.
class Integrator {
public:
    virtual ~Integrator() = default;

    /// Adds the whole unit to the film, or throws Cancelled and adds nothing.
    virtual RayCounts render(const WorkUnit& unit) = 0;
};

std::unique_ptr<Integrator> make_path_integrator(const RenderContext& context);
std::unique_ptr<Integrator> make_whitted_integrator(const RenderContext& context);

}  // namespace lucida
