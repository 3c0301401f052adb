#include "lights/light_tree.hpp"

#include <algorithm>
#include <array>

#include <tbb/parallel_invoke.h>

namespace lucida {
namespace {

constexpr int bin_count = 16;
/// From this depth on, nodes are split in the middle, which bounds the recursion.
constexpr int deepest_free_split = 48;
constexpr std::size_t smallest_parallel_node = 4096;

struct Item : EmitterExtent {
    std::uint32_t emitter;
};

struct Cluster {
    Bounds bounds;
    Bounds normals;
    double intensity = 0;

    void add(const Item& item) { add({item.bounds, {item.normal, item.normal}, item.intensity}); }
    void add(const Cluster& other) {
        bounds.extend(other.bounds);
        normals.extend(other.normals);
        intensity += other.intensity;
    }
    /// Grows with how much the light from the cluster's members can differ.
    double cost() const { return intensity * squared_length(bounds.diagonal()) * (2 + length(normals.diagonal())); }
};

/// Reorders the items, and returns how many go to the first child.
std::size_t split(std::span<Item> items) {
    Bounds centers;
    for (const Item& item : items) centers.extend(item.bounds.center());
    const auto bin_of = [&](const Item& item, int axis) {
        const float position = (item.bounds.center()[axis] - centers.lower[axis]) / centers.diagonal()[axis];
        return std::min(static_cast<int>(position * bin_count), bin_count - 1);
    };

    struct Split {
        double cost;
        int axis;
        int last_bin;
    } best{infinity, -1, 0};
    for (int axis = 0; axis < 3; ++axis) {
        if (centers.diagonal()[axis] <= 0) continue;
        std::array<Cluster, bin_count> bins;
        for (const Item& item : items) bins[bin_of(item, axis)].add(item);
        std::array<Cluster, bin_count> from = bins;
        for (int bin = bin_count - 2; bin > 0; --bin) from[bin].add(from[bin + 1]);
        Cluster before;
        for (int bin = 0; bin + 1 < bin_count; ++bin) {
            if (bins[bin].bounds.empty()) continue;
            before.add(bins[bin]);
            const double cost = before.cost() + from[bin + 1].cost();
            if (cost < best.cost) best = {cost, axis, bin};
        }
    }
    if (best.axis < 0) return items.size() / 2;
    return items.size() - std::ranges::partition(items, [&](const Item& item) {
                              return bin_of(item, best.axis) <= best.last_bin;
                          }).size();
}

LightNode<float> node_around(std::span<const Item> items) {
    Cluster cluster;
    Vector3f normals{0, 0, 0};
    for (const Item& item : items) {
        cluster.add(item);
        normals += item.normal;
    }
    const Vector3f axis = length(normals) > 1e-3F ? normalize(normals) : Vector3f{0, 0, 1};
    float cos_spread = 1;
    for (const Item& item : items)
        cos_spread = min(cos_spread, item.normal == Vector3f{0, 0, 0} ? -1 : dot(item.normal, axis));
    return {cluster.bounds.center(),
            length(cluster.bounds.diagonal()) / 2,
            axis,
            cos_spread,
            std::sqrt(max(1 - square(cos_spread), 0.0F)),
            static_cast<float>(cluster.intensity)};
}

struct Place {
    std::uint32_t node;
    std::uint32_t parent;
    /// Where the node's descendants go. Under a node with n leaves there are 2 (n - 1).
    std::uint32_t descendants;
    int depth;
};

void build(LightTree& tree, std::span<Item> items, Place place) {
    LightNode<float>& node = tree.nodes[place.node] = node_around(items);
    node.parent = place.parent;
    if (items.size() == 1) {
        node.link = LightTree::leaf + items[0].emitter;
        tree.leaves[items[0].emitter] = place.node;
        return;
    }
    const std::uint32_t children = node.link = place.descendants;
    const auto count = static_cast<std::uint32_t>(place.depth < deepest_free_split ? split(items) : items.size() / 2);
    const auto first = [&] { build(tree, items.first(count), {children, place.node, children + 2, place.depth + 1}); };
    const auto second = [&] {
        build(tree, items.subspan(count), {children + 1, place.node, children + 2 * count, place.depth + 1});
    };
    if (items.size() >= smallest_parallel_node) {
        tbb::parallel_invoke(first, second);
    } else {
        first();
        second();
    }
}

}  // namespace

LightTree::LightTree(std::span<const EmitterExtent> emitters) : nodes(2 * emitters.size()), leaves(emitters.size()) {
    std::vector<Item> items;
    items.reserve(emitters.size());
    for (const EmitterExtent& emitter : emitters) items.push_back({emitter, static_cast<std::uint32_t>(items.size())});
    if (!items.empty()) build(*this, items, {root, root, root + 1, 0});
}

}  // namespace lucida
