#pragma once

#include "film/film.hpp"
#include "film/pixel_filter.hpp"
#include "math/records.simd.hpp"

namespace lucida {

/// A point around the centre of each PixelId, in pixels from the film's upper left corner.
inline Vec2 sample_pixel(const PixelFilter& filter, UInt pixel, const Vec2& random) {
    const auto along = [&](UInt coordinate, Float number) {
        const Float position = number * static_cast<float>(PixelFilter::steps);
        const UInt step = truncate(position);
        const auto steps = step.per_lane();
        const Float4 around = load4(for_each_lane([&](std::size_t lane) { return &filter.quantiles[steps[lane]]; }));
        return to_float(coordinate) + 0.5F + mix(around[0], around[1], position - to_float(step));
    };
    return {along(pixel & 0xffff, random.x), along(pixel >> 16, random.y)};
}

struct PixelChoice {
    UInt id;
    /// The filter's weight there over the probability of the choice. Zero outside the crop.
    Float weight;
};

/// One of the pixels whose filter covers a point, as often as it counts there.
inline PixelChoice choose_pixel(const PixelFilter& filter, const Crop& crop, const Vec2& point, Float random) {
    Float weight = 1;
    const auto along = [&](Float coordinate, std::uint32_t first, std::uint32_t count) {
        const Float position = select(abs(coordinate) < 1e6F, coordinate, -1e6F);
        constexpr std::uint32_t third = PixelFilter::slices / 3;
        const UInt slice = min(truncate((position - floor(position)) * static_cast<float>(third)), third - 1);
        const auto density = [&](std::uint32_t part) { return gather(filter.densities.data(), slice + part * third); };
        const Float before = density(2), own = density(1), after = density(0);
        const Choice later = choose(before, own + after, random);
        const Choice last = choose(own, after, later.random);
        random = select(later.second, last.random, later.random);

        const Float pixel = floor(position) + select(later.second, only_where(last.second, Float(1)), -1);
        const Bool inside = pixel >= static_cast<float>(first) && pixel < static_cast<float>(first + count);
        weight *= only_where(inside, before + own + after);
        return truncate(pixel);
    };
    const UInt column = along(point.x, crop.left, crop.width);
    const UInt row = along(point.y, crop.top, crop.height);
    return {row << 16 | column, weight};
}

}  // namespace lucida
