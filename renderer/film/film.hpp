#pragma once

#include <memory>
#include <mutex>
#include <span>

#include "film/samples.hpp"

namespace lucida {

struct Scene;
class Sums;

/// A pixel of the whole film, whatever the crop: its column in the lower 16 bits and its row, from the top, in the
/// upper.
using PixelId = std::uint32_t;

constexpr PixelId pixel_id(std::uint32_t column, std::uint32_t row) { return row << 16 | column; }
constexpr std::uint32_t column_of(PixelId pixel) { return pixel & 0xffff; }
constexpr std::uint32_t row_of(PixelId pixel) { return pixel >> 16; }

/// Light that lands on another pixel than the one that is being sampled.
struct Splat {
    Vector3f radiance;
    PixelId pixel;
    /// Whether it has bounced only once.
    bool is_direct;
    /// The integrator's own note of the path that it came from.
    std::uint32_t slot;
};

/// What the colour of a picture is.
enum class Shown : std::uint8_t {
    light,
    /// Numbers, to which a camera's exposure does not apply.
    values,
    /// A number from 0 to 1 in false colours.
    heat,
};

/// Sums the samples of each pixel. Any thread may read it, and threads may add to different pixels at once.
class Film {
public:
    /// Takes no time: its memory comes when it is first needed. The scene must outlive it.
    explicit Film(const Scene& scene, Shown shown = Shown::light);
    ~Film();

    Shown shown() const { return shown_; }
    /// What the film wants to be told of each sample.
    PlaneSet planes() const;

    /// Samples are added one by one, so the sums do not depend on how the samples were split into passes.
    void add(std::span<const PixelId> pixels, const Samples& taken);

    /// The splats of some paths, of which one for each pixel of the crop counts as a sample. The sums depend on the
    /// order of the calls.
    void add(std::span<const Splat> splats, std::size_t paths);

    /// As Sums::discount().
    void discount(double factor);

    /// Calls `use` with the sums, to which nothing is added meanwhile.
    template <class Use>
    auto read(const Use& use) const {
        const Sums& all = sums();
        const std::scoped_lock lock(mutex_);
        return use(all);
    }
    double mean_samples() const;
    /// How many samples were not finite, and counted as black.
    std::uint64_t invalid_samples() const;

private:
    Sums& sums() const;

    const Scene& scene_;
    Shown shown_;
    mutable std::mutex mutex_;
    mutable std::once_flag allocated_;
    mutable std::unique_ptr<Sums> sums_;
    std::uint64_t samples_ = 0;
    std::uint64_t invalid_samples_ = 0;
};

}  // namespace lucida
