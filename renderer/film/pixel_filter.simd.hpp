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

}  // namespace lucida
