#pragma once

#include <memory>
#include <string>

#include "core/monitor.hpp"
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
};

/// One picture of one committed scene.
class Render {
public:
    explicit Render(std::shared_ptr<const Scene> scene);
    ~Render();

    /// Renders on the threads of the caller's TBB arena until the scene's samples or seconds are reached.
    /// Throws Cancelled if the monitor says so, and the picture so far stays.
    void run(Monitor& monitor);

    /// Any thread may call these, during run() too.
    Picture picture() const;
    RenderStatistics statistics() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace lucida
