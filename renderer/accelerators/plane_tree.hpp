// What the k-d tree and the BSP tree share: a plane cuts each cell in two, and a ray visits them from near to far.
#pragma once

#include "accelerators/structure.hpp"

namespace lucida::textbook {

/// The chance that a ray meets a box is in proportion to this.
inline double area_of(const Bounds& box) {
    const Vector3d size = box.diagonal().as<double>();
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// The lower and the upper part of a box that is cut across an axis.
inline std::array<Bounds, 2> halves_of(const Bounds& box, int axis, float position) {
    const auto moved = [&](const Vector3f& corner) {
        return Vector3f{axis == 0 ? position : corner.x, axis == 1 ? position : corner.y,
                        axis == 2 ? position : corner.z};
    };
    return {{{box.lower, moved(box.upper)}, {moved(box.lower), box.upper}}};
}

/// At most so many, evenly spread, which stand for all when a plane is chosen.
template <class Member>
std::vector<const Member*> sample_of(const std::vector<Member>& members, std::size_t most) {
    std::vector<const Member*> sample(std::min(members.size(), most));
    for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = &members[i * members.size() / sample.size()];
    return sample;
}

/// A Cell has a Plane, whose height() of a point and rate() of a direction are positive towards its front. It has
/// `members`, each with its `primitive`, may choose_plane(), and can be cut() into its back and its front.
template <class Cell>
class PlaneTree final : public Structure {
public:
    PlaneTree(const Contents& contents, Cell root) : bounds_(contents.bounds), nodes_(1) {
        build(contents.monitor, 0, std::move(root), 0, 1);
    }

    void traverse(Traversal& ray) const override { visit(ray, nodes_[0], ray.clip(bounds_)); }
    std::size_t bytes() const override { return bytes_of(nodes_) + bytes_of(references_); }

private:
    static constexpr std::size_t most_in_leaf = 4;
    static constexpr int deepest = 80;

    struct Node {
        Cell::Plane plane;
        /// Of its references, or of its children: the back and then the front.
        std::uint32_t first;
        /// no_index if it has children.
        std::uint32_t count;
    };

    /// `copies` is by how much the cuts above it have multiplied the references.
    void build(const Monitor& monitor, std::size_t node, Cell cell, int depth, double copies) {
        monitor.throw_if_cancelled();
        const std::size_t count = cell.members.size();
        if (const auto plane = count > most_in_leaf && depth < deepest ? cell.choose_plane() : std::nullopt) {
            auto [back, front] = cell.cut(*plane);
            copies *= static_cast<double>(back.members.size() + front.members.size()) / static_cast<double>(count);
            if (copies <= most_copies) {
                cell.members = decltype(cell.members)();
                const auto children = static_cast<std::uint32_t>(nodes_.size());
                nodes_[node] = {*plane, children, no_index};
                nodes_.resize(children + 2);
                build(monitor, children, std::move(back), depth + 1, copies);
                build(monitor, children + 1, std::move(front), depth + 1, copies);
                return;
            }
        }
        nodes_[node] = {{}, static_cast<std::uint32_t>(references_.size()), static_cast<std::uint32_t>(count)};
        for (const auto& member : cell.members) references_.push_back(member.primitive);
    }

    /// `inside` is the part of the ray that is in the node's cell.
    void visit(Traversal& ray, const Node& node, const Interval& inside) const {
        if (inside.empty() || inside.entry > ray.reach()) return;
        if (node.count != no_index) return ray.test(references_, node.first, node.count);

        ray.count_node();
        const double inverse_rate = inverse_of(node.plane.rate(ray.direction()));
        // The plane is as thick as the margin, so a ray that runs within it visits both sides.
        const double height = node.plane.height(ray.origin());
        const double one_face = (-height - ray.margin()) * inverse_rate;
        const double other_face = (-height + ray.margin()) * inverse_rate;
        const std::uint32_t nearer = inverse_rate > 0 ? 0 : 1;
        visit(ray, nodes_[node.first + nearer], {inside.entry, min(inside.exit, max(one_face, other_face))});
        visit(ray, nodes_[node.first + 1 - nearer], {max(inside.entry, min(one_face, other_face)), inside.exit});
    }

    Bounds bounds_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> references_;
};

}  // namespace lucida::textbook
