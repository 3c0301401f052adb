// A bounding volume hierarchy, in which each box is split at the median of its primitives along their longest axis.
#include <algorithm>

#include "accelerators/structure.hpp"

namespace lucida::textbook {
namespace {

constexpr std::uint32_t most_in_leaf = 4;

class MedianBvh final : public Structure {
public:
    explicit MedianBvh(const Contents& contents) : nodes_(1), order_(contents.all()) {
        build(contents, 0, 0, static_cast<std::uint32_t>(order_.size()));
    }

    void traverse(Traversal& ray) const override { visit(ray, nodes_[0]); }
    std::size_t bytes() const override { return bytes_of(nodes_) + bytes_of(order_); }

private:
    struct Node {
        Bounds box;
        /// Of its primitives in `order_`, or of its two children.
        std::uint32_t first;
        /// 0 if it has children.
        std::uint16_t count;
        std::uint16_t axis;
    };

    void build(const Contents& contents, std::size_t node, std::uint32_t first, std::uint32_t count) {
        contents.monitor.throw_if_cancelled();
        const std::span members = std::span(order_).subspan(first, count);
        Bounds box, centers;
        for (const std::uint32_t member : members) {
            box.extend(contents.boxes[member]);
            centers.extend(contents.boxes[member].center());
        }
        if (count <= most_in_leaf) {
            nodes_[node] = {box, first, static_cast<std::uint16_t>(count), 0};
            return;
        }

        const int axis = std::ranges::max({0, 1, 2}, {}, [&](int each) { return centers.diagonal()[each]; });
        const std::uint32_t half = count / 2;
        std::ranges::nth_element(members, members.begin() + half, {},
                                 [&](std::uint32_t member) { return contents.boxes[member].center()[axis]; });
        const auto children = static_cast<std::uint32_t>(nodes_.size());
        nodes_[node] = {box, children, 0, static_cast<std::uint16_t>(axis)};
        nodes_.resize(children + 2);
        build(contents, children, first, half);
        build(contents, children + 1, first + half, count - half);
    }

    void visit(Traversal& ray, const Node& node) const {
        if (ray.reach() < 0 || ray.clip(node.box).empty()) return;
        if (node.count > 0) return ray.test(order_, node.first, node.count);
        // A hit in the nearer child may spare the other.
        const std::uint32_t nearer = ray.direction()[node.axis] < 0 ? 1 : 0;
        visit(ray, nodes_[node.first + nearer]);
        visit(ray, nodes_[node.first + 1 - nearer]);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> order_;
};

}  // namespace

std::unique_ptr<Structure> make_median_bvh(const Contents& contents) { return std::make_unique<MedianBvh>(contents); }

}  // namespace lucida::textbook
