#include "integrators/guiding/guide.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"

namespace lucida {
namespace {

/// A cell with more findings is split.
constexpr std::size_t most_findings = 1000;
constexpr int deepest_node = 24;
constexpr float most_guided_share = 0.75F;
constexpr float least_shadow_ray_share = 0.1F;
/// Where shadow rays bring this share of a cell's light or more, each vertex sends one.
constexpr float telling_direct_share = 0.1F;

struct Tree {
    std::vector<Guide::Node> nodes{1};
    std::vector<std::pair<std::uint32_t, std::span<Finding>>> leaves;
};

/// At the mean, across the axis with the most variance.
void split(Tree& tree, std::uint32_t node, std::span<Finding> findings, int depth) {
    if (findings.size() > most_findings && depth < deepest_node) {
        const std::size_t stride = findings.size() / 256 + 1;
        Vector3d total{0, 0, 0}, squares{0, 0, 0};
        double count = 0;
        for (std::size_t i = 0; i < findings.size(); i += stride, ++count) {
            const Vector3d offset = (findings[i].position - findings[0].position).as<double>();
            total += offset;
            squares += square(offset);
        }
        const Vector3d spread = squares - square(total) / count;
        const int axis = spread.x == max_component(spread) ? 0 : spread.y == max_component(spread) ? 1 : 2;
        const auto middle = static_cast<float>(findings[0].position[axis] + total[axis] / count);
        const std::size_t above =
            std::ranges::partition(findings, [&](const Finding& one) { return one.position[axis] <= middle; }).size();
        if (above > 0 && above < findings.size()) {
            const auto children = static_cast<std::uint32_t>(tree.nodes.size());
            tree.nodes[node] = {middle, 4 * children + axis};
            tree.nodes.resize(children + 2);
            split(tree, children, findings.first(findings.size() - above), depth + 1);
            split(tree, children + 1, findings.last(above), depth + 1);
            return;
        }
    }
    tree.nodes[node] = {infinity, 4 * node};
    tree.leaves.emplace_back(node, findings);
}

/// Calls `use(bin, share)` for the four bins around a direction.
template <class Use>
void for_each_bin(const Vector2f& direction, Use use) {
    const auto place = [](float coordinate) {
        return std::clamp(coordinate * Guide::side - 0.5F, 0.0F, Guide::side - 1.001F);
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
        return std::min(static_cast<std::uint32_t>(coordinate * Guide::side), Guide::side - 1);
    };
    return morton_index(index(direction.x), index(direction.y));
}

/// Returns the sum of the weighted logarithms for Guide::gain.
double learn(std::span<Finding> findings, GuideCell& cell, Guide::Histogram& histogram) {
    const auto weight_of = [](std::span<const Finding> some) {
        return std::accumulate(some.begin(), some.end(), 0.0F,
                               [](float total, const Finding& one) { return total + one.weight; });
    };
    const std::span<const Finding> scattered =
        std::ranges::partition(findings, [](const Finding& one) { return one.bsdf_density < 0; });
    const float total = weight_of(scattered);
    const float direct = weight_of(findings.first(findings.size() - scattered.size()));
    // A cell that has found little may have missed the light by chance.
    const float direct_share = (direct + 1) / (direct + total + 1);
    cell = {0, std::clamp(std::sqrt(direct_share / telling_direct_share), least_shadow_ray_share, 1.0F)};
    histogram = {};
    if (scattered.size() < 2) return 0;

    const auto bin = [&](std::uint32_t index) -> float& {
        return histogram[Guide::first_bin_block + index / 4][index % 4];
    };
    const float scale = square(Guide::side) / total;
    for (const Finding& one : scattered)
        for_each_bin(one.direction,
                     [&](std::uint32_t index, float share) { bin(index) += one.weight * share * scale; });
    for (std::size_t block = histogram.size() - 1; block > 0; --block)
        histogram[(block - 1) / 4][(block - 1) % 4] =
            std::accumulate(histogram[block].begin(), histogram[block].end(), 0.0F);

    std::vector<float> ratios;
    ratios.reserve(scattered.size());
    for (const Finding& one : scattered) {
        const std::uint32_t own = bin_of(one.direction);
        float others = bin(own);
        for_each_bin(one.direction, [&](std::uint32_t index, float share) {
            others -= index == own ? one.weight * share * scale : 0;
        });
        ratios.push_back(max(others, 0.0F) * total / max(total - one.weight, 1e-3F) / max(one.bsdf_density, 1e-3F));
    }
    // Expectation-maximisation finds the blend under which the findings are likeliest.
    float share = 0.5F;
    for (int round = 0; round < 4; ++round) {
        float explained = 0;
        for (std::size_t i = 0; i < ratios.size(); ++i)
            explained += scattered[i].weight * share * ratios[i] / mix(1.0F, ratios[i], share);
        share = min(explained / total, most_guided_share);
    }
    cell.guided_share = share;
    double gain = 0;
    for (std::size_t i = 0; i < ratios.size(); ++i) gain += scattered[i].weight * std::log(mix(1.0F, ratios[i], share));
    return gain;
}

}  // namespace

Guide::Guide(std::span<Finding> findings, const Monitor& monitor) : nodes(facings) {
    double scattered_weight = 0;
    for (const Finding& one : findings) scattered_weight += one.bsdf_density < 0 ? 0 : one.weight;

    std::array<std::span<Finding>, facings> faced;
    for (std::uint32_t facing = 0; facing < facings; ++facing) {
        const std::span<Finding> rest =
            std::ranges::partition(findings, [&](const Finding& one) { return one.facing == facing; });
        faced[facing] = findings.first(findings.size() - rest.size());
        findings = rest;
    }
    std::array<Tree, facings> trees;
    run_in_parallel(facings, [&](std::size_t facing) {
        monitor.throw_if_cancelled();
        split(trees[facing], 0, faced[facing], 0);
    });

    std::vector<std::span<Finding>> members;
    for (std::uint32_t facing = 0; facing < facings; ++facing) {
        const auto shift = static_cast<std::uint32_t>(nodes.size() - 1);
        const auto moved = [&](std::uint32_t node) { return node == 0 ? facing : node + shift; };
        nodes.resize(shift + trees[facing].nodes.size());
        leaves.resize(nodes.size());
        for (std::uint32_t node = 0; const auto& [at, link] : trees[facing].nodes)
            nodes[moved(node++)] = {at, 4 * moved(link / 4) + link % 4};
        for (const auto& [node, own] : trees[facing].leaves) {
            leaves[moved(node)] = static_cast<std::uint32_t>(members.size());
            members.push_back(own);
        }
    }

    cells.resize(members.size());
    histograms.resize(members.size());
    std::vector<double> gains(members.size());
    run_in_parallel(members.size(), [&](std::size_t leaf) {
        monitor.throw_if_cancelled();
        gains[leaf] = learn(members[leaf], cells[leaf], histograms[leaf]);
    });
    gain = std::accumulate(gains.begin(), gains.end(), 0.0) / std::max(scattered_weight, 1.0);
}

}  // namespace lucida
