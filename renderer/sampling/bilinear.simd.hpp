#pragma once

#include "math/simd.hpp"

namespace lucida {

/// What lies beyond the edge of a grid.
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// The two cells whose centres lie around a coordinate, and how far it is from the first to the second.
struct Neighbours {
    UInt first, second;
    Float fraction;
};

/// The grid's `size` cells span [0, 1]. The cells are valid whatever the coordinate is.
inline Neighbours neighbours(Float coordinate, Float size, Wrap wrap) {
    if (wrap == Wrap::mirror) coordinate = abs(coordinate - 2 * floor(0.5F * coordinate + 0.5F));
    const Float inside = wrap == Wrap::repeat ? coordinate - floor(coordinate) : min(coordinate, 1);
    const Float position = only_where(inside > 0, inside) * size - 0.5F;
    const Float first = floor(position);
    const Float last = size - 1;
    const bool repeats = wrap == Wrap::repeat;
    return {truncate(select(first < 0, repeats ? last : 0, first)),
            truncate(select(first >= last, repeats ? 0 : last, first + 1)), position - first};
}

/// Of `count` evenly spaced steps, of which the first is at 0 and the last at 1.
inline Neighbours steps_around(Float coordinate, Float count) {
    const Float position = only_where(coordinate > 0, min(coordinate, 1)) * (count - 1);
    const Float first = floor(position);
    return {truncate(first), truncate(min(first + 1, count - 1)), position - first};
}

/// Interpolates what `cell(x, y)` gives.
template <class Cell>
inline auto bilinear(const Neighbours& x, const Neighbours& y, Cell cell) {
    return mix(mix(cell(x.first, y.first), cell(x.second, y.first), x.fraction),
               mix(cell(x.first, y.second), cell(x.second, y.second), x.fraction), y.fraction);
}

}  // namespace lucida
