#include "film/film.hpp"

#include <algorithm>
#include <array>

namespace lucida {

Film::Film(std::uint32_t width, std::uint32_t height)
    : width_(width), height_(height), pixels_(std::size_t{width} * height) {}

void Film::add(std::span<const PixelId> pixels, const Samples& taken) {
    const std::span radiance(taken[Plane::color]);
    const auto pixel_at = [&](PixelId id) -> Pixel& { return pixels_[std::size_t{id >> 16} * width_ + (id & 0xffff)]; };
    const std::size_t samples = radiance.size() / pixels.size();

    // No other thread writes these pixels, so they are summed outside the lock.
    std::vector<Pixel> updated(pixels.size());
    std::uint64_t invalid = 0;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        Pixel pixel = pixel_at(pixels[i]);
        for (const Vector3f& sample : radiance.subspan(i * samples, samples)) {
            if (std::isfinite(sum(sample))) {
                pixel.sum += sample.as<double>();
            } else {
                ++invalid;
            }
        }
        updated[i] = {pixel.sum, pixel.samples + samples};
    }

    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixel_at(pixels[i]) = updated[i];
    samples_ += radiance.size();
    invalid_samples_ += invalid;
}

Picture Film::picture() const {
    Picture picture{static_cast<int>(width_), static_cast<int>(height_), std::vector<float>(4 * pixels_.size())};
    const std::scoped_lock lock(mutex_);
    for (std::size_t i = 0; i < pixels_.size(); ++i) {
        if (pixels_[i].samples == 0) continue;
        const Vector3f mean = (pixels_[i].sum / static_cast<double>(pixels_[i].samples)).as<float>();
        std::ranges::copy(std::array{mean.x, mean.y, mean.z, 1.0F}, &picture.rgba[4 * i]);
    }
    return picture;
}

double Film::mean_samples() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<double>(samples_) / static_cast<double>(pixels_.size());
}

std::uint64_t Film::invalid_samples() const {
    const std::scoped_lock lock(mutex_);
    return invalid_samples_;
}

}  // namespace lucida
