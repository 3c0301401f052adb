// An octree: a cube that holds too many primitives is cut into eight.
#include "accelerators/structure.hpp"

namespace lucida::textbook {
namespace {

constexpr std::size_t most_in_leaf = 8;
/// Single precision cannot halve a cube much more often.
constexpr int deepest = 22;

/// Bits 0, 1 and 2 choose the upper half along x, y and z.
Bounds octant_of(const Bounds& cube, int bits) {
    const Vector3f center = cube.center(), corner = corner_of(cube, bits);
    return {min(center, corner), max(center, corner)};
}

/// What lies in the wall between two octants belongs to the lower one.
bool touches_octant(const Bounds& box, const Vector3f& center, int bits) {
    for (int axis = 0; axis < 3; ++axis) {
        const bool is_above = box.upper[axis] > center[axis];
        if ((bits >> axis & 1) != 0 ? !is_above : is_above && box.lower[axis] >= center[axis]) return false;
    }
    return true;
}

class Octree final : public Structure {
public:
    explicit Octree(const Contents& contents) : cube_(contents.bounds), nodes_(1) {
        cube_.extend(cube_.lower + Vector3f::all(max_component(cube_.diagonal())));
        build(contents, 0, cube_, contents.all(), 0, 1);
    }

    void traverse(Traversal& ray) const override {
        // Counting the octants from the corner that the ray comes from puts none before one that hides it.
        int nearest_octant = 0;
        for (int axis = 0; axis < 3; ++axis) nearest_octant |= (ray.direction()[axis] < 0 ? 1 : 0) << axis;
        visit(ray, nodes_[0], cube_, nearest_octant);
    }

    std::size_t bytes() const override { return bytes_of(nodes_) + bytes_of(references_); }

private:
    struct Node {
        /// Of its references, or of its eight children.
        std::uint32_t first = 0;
        /// no_index if it has children.
        std::uint32_t count = 0;
    };

    /// `copies` is by how much the cuts above it have multiplied the references.
    void build(const Contents& contents, std::size_t node, const Bounds& cube,
               const std::vector<std::uint32_t>& members, int depth, double copies) {
        contents.monitor.throw_if_cancelled();
        std::array<std::vector<std::uint32_t>, 8> octants;
        double references = 0;
        for (int bits = 0; bits < 8 && members.size() > most_in_leaf && depth < deepest; ++bits) {
            for (const std::uint32_t member : members) {
                if (touches_octant(contents.boxes[member], cube.center(), bits)) octants[bits].push_back(member);
            }
            references += static_cast<double>(octants[bits].size());
        }
        if (references > 0) copies *= references / static_cast<double>(members.size());
        if (references == 0 || copies > most_copies) {
            nodes_[node] = {static_cast<std::uint32_t>(references_.size()), static_cast<std::uint32_t>(members.size())};
            references_.insert(references_.end(), members.begin(), members.end());
            return;
        }

        const auto first = static_cast<std::uint32_t>(nodes_.size());
        nodes_[node] = {first, no_index};
        nodes_.resize(first + 8);
        for (int bits = 0; bits < 8; ++bits)
            build(contents, first + bits, octant_of(cube, bits), std::exchange(octants[bits], {}), depth + 1, copies);
    }

    void visit(Traversal& ray, const Node& node, const Bounds& cube, int nearest_octant) const {
        if (node.count == 0 || ray.reach() < 0 || ray.clip(cube).empty()) return;
        if (node.count != no_index) return ray.test(references_, node.first, node.count);
        for (int turn = 0; turn < 8; ++turn) {
            const int bits = turn ^ nearest_octant;
            visit(ray, nodes_[node.first + bits], octant_of(cube, bits), nearest_octant);
        }
    }

    Bounds cube_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> references_;
};

}  // namespace

std::unique_ptr<Structure> make_octree(const Contents& contents) { return std::make_unique<Octree>(contents); }

}  // namespace lucida::textbook
