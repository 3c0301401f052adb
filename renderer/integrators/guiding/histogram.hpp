#pragma once

#include <array>
#include <span>

#include "integrators/guiding/finding.hpp"

namespace lucida {

/// Directions are drawn from a list of tickets, in which each bin stands as often as it should be drawn.
struct Histogram {
    static constexpr std::uint32_t side = 16;
    static constexpr std::uint32_t bin_count = side * side;
    static constexpr std::uint32_t ticket_count = 512;

    struct Blend {
        /// How often to prefer the histogram.
        float share = 0;
        /// The weighted sum of the logarithms of how much likelier that makes the findings, each judged by a histogram
        /// without it.
        double gain = 0;
    };

    /// What it takes from the unguided samples is also lost to other findings, which weigh `rivals` together.
    Blend learn(std::span<const Finding> findings, float rivals, float most_share);

    /// Bins are in Morton order, so that numbers which are spread evenly give directions which are too.
    std::array<std::uint8_t, ticket_count> tickets;
    std::array<std::uint16_t, bin_count> counts;
};

/// Interleaves the bits of a bin's column and row.
template <class Bits>
inline Bits morton_index(Bits column, Bits row) {
    const auto spread = [](Bits bits) {
        bits = (bits | bits << 2) & 0x33U;
        return (bits | bits << 1) & 0x55U;
    };
    return spread(column) | spread(row) << 1;
}

template <class Bits>
inline Bits morton_column(Bits index) {
    const Bits pairs = ((index & 0x55U) | (index & 0x55U) >> 1) & 0x33U;
    return (pairs | pairs >> 2) & 0xfU;
}

float weight_of(std::span<const Finding> findings);

}  // namespace lucida
