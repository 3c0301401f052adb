#pragma once

#include "integrators/integrator.hpp"

namespace lucida {

/// Cuts a render into numbered passes over fixed work units. It depends on the film's size alone.
class Schedule {
public:
    struct Pass {
        std::uint32_t first_sample;
        /// The last pass of a render may have fewer than were planned.
        std::uint32_t samples;
        std::size_t pixels_per_unit;
    };

    explicit Schedule(const FilmSettings& film);

    /// The pass that starts at this sample. Passes double in size at first, so that a rough picture comes soon.
    Pass pass_from(std::uint32_t first_sample) const;
    std::size_t unit_count(const Pass& pass) const {
        return (pixels_.size() + pass.pixels_per_unit - 1) / pass.pixels_per_unit;
    }
    WorkUnit unit(const Pass& pass, std::size_t index) const;

private:
    /// In an order in which each run of them is a compact patch.
    std::vector<PixelId> pixels_;
    std::uint32_t largest_pass_;
};

}  // namespace lucida
