#pragma once

#include "integrators/integrator.hpp"

namespace lucida {

/// Cuts a render into numbered passes over fixed work units. It depends on neither the threads nor the clock.
class Schedule {
public:
    Schedule(const Crop& crop, bool adaptive);

    /// The pass that starts at this sample. Passes double in size at first, so that a rough picture comes soon.
    SamplePass pass_from(std::uint32_t first_sample, std::uint32_t most_samples) const;

    /// Those that are still sampled, in an order in which each run of them is a compact patch.
    /// Some may be removed between passes.
    std::vector<PixelId>& pixels() { return pixels_; }

private:
    std::vector<PixelId> pixels_;
    bool adaptive_;
};

}  // namespace lucida
