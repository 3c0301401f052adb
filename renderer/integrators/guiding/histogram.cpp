#include "integrators/guiding/histogram.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace lucida {
namespace {

/// Light that is found with a higher density, such as a sun, needs no histogram and would only blur it.
constexpr float easy_density = 32;
/// A lower mean gain does not pay for looking the histogram up.
constexpr double least_gain = 0.05;

/// Calls `use(bin, share)` for the four bins around a direction.
template <class Use>
void for_each_bin(const Vector2f& direction, Use use) {
    const auto place = [](float coordinate) {
        return std::clamp(coordinate * Histogram::side - 0.5F, 0.0F, Histogram::side - 1.001F);
    };
    const float x = place(direction.x), y = place(direction.y);
    const auto column = static_cast<std::uint32_t>(x), row = static_cast<std::uint32_t>(y);
    const auto share = [](float coordinate, std::uint32_t bin) {
        return 1 - std::abs(coordinate - static_cast<float>(bin));
    };
    for (const std::uint32_t down : {row, row + 1}) {
        for (const std::uint32_t across : {column, column + 1})
            use(morton_index(across, down), share(x, across) * share(y, down));
    }
}

std::uint32_t bin_of(const Vector2f& direction) {
    const auto index = [](float coordinate) {
        return std::min(static_cast<std::uint32_t>(coordinate * Histogram::side), Histogram::side - 1);
    };
    return morton_index(index(direction.x), index(direction.y));
}

float need_of(const Finding& finding) { return finding.weight / (1 + finding.density / easy_density); }

/// Expectation-maximisation finds the blend under which the findings are likeliest.
Histogram::Blend best_blend(std::span<const Finding> findings, std::span<const float> ratios, float rivals,
                            float most_share) {
    const float total = weight_of(findings) + rivals;
    float share = 0.5F;
    for (int round = 0; round < 4; ++round) {
        float explained = 0;
        for (std::size_t i = 0; i < ratios.size(); ++i)
            explained += findings[i].weight * share * ratios[i] / mix(1.0F, ratios[i], share);
        share = min(explained / total, most_share);
    }
    double gain = rivals * std::log(1 - share);
    for (std::size_t i = 0; i < ratios.size(); ++i) gain += findings[i].weight * std::log(mix(1.0F, ratios[i], share));
    return gain > least_gain * total ? Histogram::Blend{share, gain} : Histogram::Blend();
}

}  // namespace

float weight_of(std::span<const Finding> findings) {
    return std::accumulate(findings.begin(), findings.end(), 0.0F,
                           [](float total, const Finding& one) { return total + one.weight; });
}

Histogram::Blend Histogram::learn(std::span<const Finding> findings, float rivals, float most_share) {
    std::array<float, bin_count> sums{};
    for (const Finding& one : findings)
        for_each_bin(one.direction, [&](std::uint32_t bin, float share) { sums[bin] += need_of(one) * share; });
    const float total = std::accumulate(sums.begin(), sums.end(), 0.0F);
    if (findings.size() < 2 || !std::isnormal(total)) return {};

    float running = 0;
    for (std::uint32_t bin = 0, ticket = 0; bin < bin_count; ++bin) {
        running += sums[bin];
        const auto end = static_cast<std::uint32_t>(std::lround(running / total * ticket_count));
        counts[bin] = static_cast<std::uint16_t>(end - ticket);
        while (ticket < end) tickets[ticket++] = static_cast<std::uint8_t>(bin);
    }

    std::vector<float> ratios;
    ratios.reserve(findings.size());
    for (const Finding& one : findings) {
        const std::uint32_t own = bin_of(one.direction);
        float others = sums[own];
        for_each_bin(one.direction,
                     [&](std::uint32_t bin, float share) { others -= bin == own ? need_of(one) * share : 0; });
        ratios.push_back(bin_count * max(others, 0.0F) / max(total - need_of(one), 1e-3F) / max(one.density, 1e-3F));
    }
    return best_blend(findings, ratios, rivals, most_share);
}

}  // namespace lucida
