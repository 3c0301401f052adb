#pragma once

#include "film/film.hpp"
#include "scene/film_settings.hpp"

namespace lucida {

/// What a film keeps of the samples of each pixel in its crop. Pixels are indexed row by row, from the crop's top.
class Sums {
public:
    /// Sums of products, from which variances follow. They are numbered after the planes.
    enum class Products : std::uint8_t {
        /// The square of the colour plus the backdrop.
        radiance = plane_count,
        /// y², y z and z² of the catcher plane.
        catcher,
    };

    /// Sums of splats. They have their own count of samples.
    enum class Splatted : std::uint8_t { color, direct, squares };

    /// The new totals of some pixels.
    struct Update {
        std::vector<std::size_t> indices;
        /// For each row that is kept, one for each pixel.
        std::vector<Vector3d> totals;
        std::uint32_t samples = 0;
        std::uint64_t invalid_samples = 0;
    };

    /// Keeps only what the scene's picture needs.
    Sums(const Scene& scene, Shown shown);

    Update with(std::span<const PixelId> pixels, const Samples& taken) const;
    void store(const Update& update);
    /// Makes the light of all samples so far count for less than that to come. All pixels must have equally many, and
    /// no splats.
    void discount(double factor);
    /// Returns how many were left out because they are not finite.
    std::uint64_t add(std::span<const Splat> splats, std::size_t paths);

    const FilmSettings& settings() const { return settings_; }
    /// The film's and the camera's together, as a factor.
    double exposure() const { return exposure_; }
    Shown shown() const { return shown_; }
    PlaneSet planes() const;

    std::size_t index_of(PixelId pixel) const {
        const Crop& crop = settings_.crop;
        return std::size_t{row_of(pixel) - crop.top} * crop.width + (column_of(pixel) - crop.left);
    }
    std::uint32_t samples(std::size_t index) const { return samples_[index]; }
    /// What its samples count for together.
    double weight(std::size_t index) const { return samples_[index] - lost_weight_; }
    /// Of a Plane or of Products; zero if it is not kept. The ids are not summed, but are those of the first sample.
    template <class Row>
    Vector3d total(Row row, std::size_t index) const {
        const std::vector<Vector3d>& totals = rows_[static_cast<std::size_t>(row)];
        return totals.empty() ? Vector3d::all(0) : totals[index];
    }

    /// Zero if it is not kept.
    Vector3d mean(Splatted row, std::size_t index) const {
        const std::vector<Vector3d>& totals = splatted_[static_cast<std::size_t>(row)];
        return totals.empty() ? Vector3d::all(0) : totals[index] / splat_samples();
    }
    double splat_samples() const {
        return static_cast<double>(std::max<std::uint64_t>(splat_paths_, 1)) / static_cast<double>(samples_.size());
    }

private:
    FilmSettings settings_;
    Shown shown_;
    double exposure_;
    std::vector<std::uint32_t> samples_;
    double lost_weight_ = 0;
    std::array<std::vector<Vector3d>, plane_count + 2> rows_;
    /// Empty until the first splat.
    std::array<std::vector<Vector3d>, 3> splatted_;
    std::uint64_t splat_paths_ = 0;
};

}  // namespace lucida
