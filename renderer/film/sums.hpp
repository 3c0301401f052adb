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

    /// The new totals of some pixels.
    struct Update {
        std::vector<std::size_t> indices;
        /// For each row that is kept, one for each pixel.
        std::vector<Vector3d> totals;
        std::uint32_t samples = 0;
        std::uint64_t invalid_samples = 0;
    };

    /// Keeps only what the scene's picture needs.
    explicit Sums(const Scene& scene);

    Update with(std::span<const PixelId> pixels, const Samples& taken) const;
    void store(const Update& update);

    const FilmSettings& settings() const { return settings_; }
    /// The film's and the camera's together, as a factor.
    double exposure() const { return exposure_; }
    PlaneSet planes() const;

    std::size_t index_of(PixelId pixel) const {
        const Crop& crop = settings_.crop;
        return std::size_t{row_of(pixel) - crop.top} * crop.width + (column_of(pixel) - crop.left);
    }
    std::uint32_t samples(std::size_t index) const { return samples_[index]; }
    /// Of a Plane or of Products; zero if it is not kept. The ids are not summed, but are those of the first sample.
    template <class Row>
    Vector3d total(Row row, std::size_t index) const {
        const std::vector<Vector3d>& totals = rows_[static_cast<std::size_t>(row)];
        return totals.empty() ? Vector3d::all(0) : totals[index];
    }

private:
    FilmSettings settings_;
    double exposure_;
    std::vector<std::uint32_t> samples_;
    std::array<std::vector<Vector3d>, plane_count + 2> rows_;
};

}  // namespace lucida
