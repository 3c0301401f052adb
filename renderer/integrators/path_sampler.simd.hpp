#pragma once

#include "integrators/integrator.hpp"
#include "sampling/sobol.simd.hpp"

namespace lucida {

/// The random numbers of a wave's paths, in numbered sets of four. A path's "slot" is its index in the wave.
class PathSampler {
public:
    /// The first two sets start a path, and each surface that it meets has two more.
    static constexpr std::uint32_t first_step_set = 2;
    static constexpr std::uint32_t sets_per_step = 2;

    virtual ~PathSampler() = default;
    virtual Randoms draw(std::uint32_t set, UInt slot) = 0;

    /// Of the path from the camera in a slot, and of a path from a light that is joined to it.
    Float time_of(UInt slot, const Scene& scene) {
        if (!scene.geometry.moves && !scene.camera.moves()) return 0;
        return (shared_moment ? *shared_moment : draw(1, slot).pair.x) * scene.camera.shutter;
    }

    /// From 0 to 1 while the shutter is open, if all paths must have the same time.
    std::optional<float> shared_moment;
};

/// Which pixel of a work unit a slot belongs to, and which of that pixel's samples it is.
struct SlotPlace {
    static SlotPlace of(UInt slot, std::uint32_t samples) {
        const UInt pixel = truncate((to_float(slot) + 0.5F) * (1 / static_cast<float>(samples)));
        return {pixel, slot - pixel * samples};
    }

    UInt pixel, sample;
};

/// Stratifies the samples of each pixel.
class PixelSampler final : public PathSampler {
public:
    explicit PixelSampler(std::uint32_t seed) : sobol_(seed) {}

    void start(const WorkUnit& unit) {
        samples_ = unit.samples;
        sobol_.use_samples(unit.first_sample, unit.samples);
        pixel_seeds_.resize(unit.pixels.size());
        std::ranges::transform(unit.pixels, pixel_seeds_.begin(), [&](PixelId pixel) { return sobol_.seed_of(pixel); });
    }

    Randoms draw(std::uint32_t set, UInt slot) override {
        const auto [pixel, sample] = SlotPlace::of(slot, samples_);
        // The lanes of a batch often share their pixel, and a gather is slow.
        const std::uint32_t first = pixel.per_lane()[0];
        return sobol_.draw(set, sample,
                           all(pixel == first) ? UInt(pixel_seeds_[first]) : gather(pixel_seeds_.data(), pixel));
    }

private:
    SobolSampler sobol_;
    std::uint32_t samples_ = 0;
    std::vector<std::uint32_t> pixel_seeds_;
};

/// Stratifies all paths of a render together, which suits those that belong to no pixel.
class SequenceSampler final : public PathSampler {
public:
    /// Each has a sequence of its own.
    enum class Use : std::uint8_t { light_paths = 1, photons, moments, survey };

    SequenceSampler(std::uint32_t seed, Use use) : sobol_(hash(hash(seed) + static_cast<std::uint32_t>(use))) {}

    void start(std::uint64_t first_path) { first_ = first_path; }
    Randoms draw(std::uint32_t set, UInt slot) override {
        return sobol_.draw_point(set, slot + first_, sobol_.seed_of(static_cast<std::uint32_t>(first_ >> 32)));
    }

private:
    SobolSampler sobol_;
    std::uint64_t first_ = 0;
};

}  // namespace lucida
