#pragma once

#include <algorithm>

#include "film/sums.hpp"

namespace lucida {

/// What the sums say of one pixel. A pixel without samples is black and transparent.
class Estimate {
public:
    Estimate(const Sums& sums, std::size_t index)
        : sums_(sums), index_(index), count_(sums.samples(index) > 0 ? sums.weight(index) : 1) {}

    /// As it was sampled, with no exposure.
    Vector3d mean(Plane plane) const {
        return total(plane) / (shows_surface(plane) ? std::max(sums_.samples(index_), 1U) : count_);
    }
    Vector3d ids() const { return total(Plane::ids); }

    /// Of the colour or one of its parts. The backdrop counts as emission, so that the parts add up to the colour.
    Vector3d radiance(Plane plane) const {
        if (sums_.shown() == Shown::heat && plane == Plane::color) return heat_color(mean(plane).x) * sums_.exposure();
        const bool has_backdrop = plane == Plane::color || plane == Plane::emission;
        const Vector3d sampled = has_backdrop ? mean(plane) + mean(Plane::backdrop) * lit() : mean(plane);
        return (sampled + splatted(plane)) * sums_.exposure();
    }

    /// On a shadow catcher it is the backdrop, up to 1, so that the denoiser keeps the backdrop's detail.
    Vector3d albedo() const {
        return mean(Plane::albedo) + min(mean(Plane::backdrop), Vector3d::all(mean(Plane::catcher).x));
    }

    double alpha() const {
        if (sums_.samples(index_) == 0) return 0;
        if (!sums_.settings().transparent) return 1;
        return std::clamp(1 - (total(Plane::transparency).x + total(Plane::catcher).x * lit()) / count_, 0.0, 1.0);
    }

    double depth() const {
        const Vector3d hits = total(Plane::depth);
        return hits.y > 0 ? hits.x / hits.y : infinity;
    }

    /// Of the pixel's colour, as if its samples were independent. Stratified ones do better.
    Vector3d variance() const {
        const Vector3d spread =
            total(Sums::Products::radiance) / count_ - square(mean(Plane::color) + mean(Plane::backdrop));
        const Vector3d of_mean = max(spread, Vector3d::all(0)) / std::max(count_ - 1, 1.0);
        // Splats fall on a pixel as Poisson's events do.
        const Vector3d of_splats = sums_.mean(Sums::Splatted::squares, index_) / sums_.splat_samples();
        return (of_mean + of_splats + square(mean(Plane::backdrop)) * lit_variance()) * square(sums_.exposure());
    }

    /// Numbers from 0 to 1 with the mean m have a variance of at most m (1 - m).
    double alpha_variance() const {
        if (!sums_.settings().transparent) return 0;
        const double catcher = mean(Plane::catcher).x;
        const double clear = std::min(mean(Plane::transparency).x + catcher, 1.0);
        return clear * (1 - clear) / count_ + square(catcher) * lit_variance();
    }

private:
    template <class Row>
    Vector3d total(Row row) const {
        return sums_.total(row, index_);
    }

    /// Even steps on a display: black, red, yellow and white.
    static Vector3d heat_color(double heat) {
        const Vector3d shown = Vector3d::all(3 * heat) - Vector3d{0, 1, 2};
        return square(min(max(shown, Vector3d::all(0)), Vector3d::all(1)));
    }

    Vector3d splatted(Plane plane) const {
        if (plane == Plane::emission || sums_.samples(index_) == 0) return Vector3d::all(0);
        const Vector3d all = sums_.mean(Sums::Splatted::color, index_);
        if (plane == Plane::color) return all;
        const Vector3d direct = sums_.mean(Sums::Splatted::direct, index_);
        return plane == Plane::direct ? direct : all - direct;
    }

    /// The share of the light that reaches the shadow catcher.
    double lit() const {
        const Vector3d light = total(Plane::catcher);
        return light.z > 0 ? light.y / light.z : 1;
    }

    /// The ratio s = Σy / Σz has the variance Σ(y - s z)² / (Σz)².
    double lit_variance() const {
        const double unshadowed = total(Plane::catcher).z;
        if (unshadowed <= 0) return 0;
        const double s = lit();
        return std::max(dot(total(Sums::Products::catcher), {1, -2 * s, s * s}), 0.0) / square(unshadowed);
    }

    const Sums& sums_;
    std::size_t index_;
    double count_;
};

}  // namespace lucida
