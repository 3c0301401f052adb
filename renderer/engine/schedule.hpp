#pragma once

#include "integrators/integrator.hpp"

namespace lucida {

/// Cuts a render into numbered passes over fixed work units. It depends on neither the threads nor the clock.
class Schedule {
public:
    struct Pass {
        std::uint32_t first_sample;
        /// The last pass of a render may have fewer than were planned.
        std::uint32_t samples;
        std::size_t pixels_per_unit;
    };

    Schedule(const Crop& crop, bool adaptive);

    /// The pass that starts at this sample. Passes double in size at first, so that a rough picture comes soon.
    Pass pass_from(std::uint32_t first_sample) const;
    std::size_t unit_count(const Pass& pass) const {
        return (pixels_.size() + pass.pixels_per_unit - 1) / pass.pixels_per_unit;
    }
    WorkUnit unit(const Pass& pass, std::size_t index) const;

    /// Those that are still sampled, in an order in which each run of them is a compact patch.
    /// Some may be removed between passes.
    std::vector<PixelId>& pixels() { return pixels_; }

private:
    std::vector<PixelId> pixels_;
    bool adaptive_;
};

}  // namespace lucida
