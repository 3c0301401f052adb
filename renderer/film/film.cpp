#include "film/film.hpp"

#include "film/sums.hpp"
#include "scene/scene.hpp"

namespace lucida {

Film::Film(const Scene& scene, Shown shown) : scene_(scene), shown_(shown) {}
Film::~Film() = default;

Sums& Film::sums() const {
    std::call_once(allocated_, [&] { sums_ = std::make_unique<Sums>(scene_, shown_); });
    return *sums_;
}

PlaneSet Film::planes() const { return sums().planes(); }

void Film::add(std::span<const PixelId> pixels, const Samples& taken) {
    // No other thread writes these pixels, so they are summed outside the lock.
    const Sums::Update update = sums().with(pixels, taken);

    const std::scoped_lock lock(mutex_);
    sums_->store(update);
    samples_ += taken[Plane::color].size();
    invalid_samples_ += update.invalid_samples;
}

void Film::add(std::span<const Splat> splats, std::size_t paths) {
    Sums& all = sums();
    const std::scoped_lock lock(mutex_);
    invalid_samples_ += all.add(splats, paths);
}

void Film::discount(double factor) {
    Sums& all = sums();
    const std::scoped_lock lock(mutex_);
    all.discount(factor);
}

double Film::mean_samples() const {
    const std::scoped_lock lock(mutex_);
    return static_cast<double>(samples_) / static_cast<double>(scene_.film.crop.pixel_count());
}

std::uint64_t Film::invalid_samples() const {
    const std::scoped_lock lock(mutex_);
    return invalid_samples_;
}

}  // namespace lucida
