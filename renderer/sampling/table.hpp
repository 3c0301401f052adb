#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lucida {

/// A function of N numbers from 0 to 1, at evenly spaced steps that include both ends.
template <std::size_t N>
struct Table {
    using Point = std::array<float, N>;

    template <class Function>
    Table(std::array<std::uint32_t, N> step_counts, Function function) : sizes(step_counts) {
        std::size_t count = 1;
        for (const std::uint32_t size : sizes) count *= size;
        for (std::size_t index = 0; index < count; ++index) {
            Point point{};
            std::size_t rest = index;
            for (std::size_t axis = 0; axis < N; rest /= sizes[axis++]) {
                point[axis] = static_cast<float>(rest % sizes[axis]) / static_cast<float>(sizes[axis] - 1);
            }
            values.push_back(function(point));
        }
    }

    std::array<std::uint32_t, N> sizes;
    /// The first axis changes fastest.
    std::vector<float> values;
};

}  // namespace lucida
