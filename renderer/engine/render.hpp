#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/monitor.hpp"
#include "film/development.hpp"
#include "image/picture.hpp"

namespace lucida {

struct Scene;

struct RenderStatistics {
    std::string integrator;
    std::string instruction_set;
    /// The mean over the pixels.
    double samples = 0;
    double seconds = 0;
    std::uint64_t rays = 0;
    std::uint64_t shadow_rays = 0;
    /// Means for a ray of any sort. Embree does not count them.
    std::optional<double> node_tests, primitive_tests;
};

struct PassImage {
    std::uint32_t width;
    std::uint32_t height;
    PassLayer layer;
};

/// One picture of one committed scene.
class Render {
public:
    explicit Render(std::shared_ptr<const Scene> scene);
    ~Render();

    /// Renders on the threads of the caller's TBB arena until the scene's samples, seconds or noise are reached, and
    /// then denoises if the film asks. Throws Cancelled if the monitor says so, and the noisy picture so far stays.
    void run(Monitor& monitor);

    /// Any thread may call these, during run() too. Darkroom describes them.
    void set_development(const Development& development);
    void interrupt_denoising();
    Picture picture() const;
    PassImage pass(std::string_view name) const;
    RenderStatistics statistics() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Throws the InputError that a Render of the scene would.
void check_renderable(const Scene& scene);
bool has_passes(const Scene& scene);

}  // namespace lucida
