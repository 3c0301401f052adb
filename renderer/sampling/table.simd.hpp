#pragma once

#include "sampling/bilinear.simd.hpp"
#include "sampling/table.hpp"

namespace lucida {
namespace detail {

template <std::size_t Axes, std::size_t N>
inline Float interpolate_axes(const Table<N>& table, const std::array<Neighbours, N>& steps, UInt index) {
    if constexpr (Axes == 0) {
        return gather(table.values.data(), index);
    } else {
        const Neighbours& step = steps[Axes - 1];
        const UInt start = Axes == N ? UInt(0) : index * table.sizes[Axes - 1];
        return mix(interpolate_axes<Axes - 1>(table, steps, start + step.first),
                   interpolate_axes<Axes - 1>(table, steps, start + step.second), step.fraction);
    }
}

}  // namespace detail

/// Interpolates linearly along each axis.
template <std::size_t N>
inline Float look_up(const Table<N>& table, const std::type_identity_t<std::array<Float, N>>& point) {
    std::array<Neighbours, N> steps;
    for (std::size_t axis = 0; axis < N; ++axis)
        steps[axis] = steps_around(point[axis], static_cast<float>(table.sizes[axis]));
    return detail::interpolate_axes<N>(table, steps, 0);
}

}  // namespace lucida
