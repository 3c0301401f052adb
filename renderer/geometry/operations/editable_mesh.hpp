#pragma once

#include <unordered_set>

#include "geometry/operations/topology.hpp"

namespace lucida {

/// Triangles whose edges can be split, collapsed and flipped. They need not be manifold.
class EditableMesh {
public:
    using Index = std::uint32_t;
    using Face = std::array<Index, 3>;

    explicit EditableMesh(const Mesh& mesh);

    /// A feature is an edge that keeps its place. Its vertices are pinned.
    void add_feature(Index a, Index b);
    bool is_feature(Index a, Index b) const {
        return is_pinned(a) && is_pinned(b) && features_.contains(edge_key(a, b));
    }
    bool is_pinned(Index vertex) const { return pinned_[vertex]; }

    /// Those that were collapsed have no faces.
    Index vertex_count() const { return static_cast<Index>(positions.size()); }
    std::span<const Index> faces_at(Index vertex) const { return around_[vertex]; }
    std::vector<Index> faces_at(Index a, Index b) const;
    std::vector<Index> neighbours_of(Index vertex) const;
    /// The face's vertices, from `first` on.
    Face from(Index face, Index first) const;
    Index opposite(Index face, Index a, Index b) const {
        return faces_[face][0] ^ faces_[face][1] ^ faces_[face][2] ^ a ^ b;
    }
    /// Those that are left.
    std::vector<Face> faces() const;

    /// Returns the vertex in the middle.
    Index split(Index a, Index b);
    /// Merges `removed` into its neighbour.
    void collapse(Index removed, Index kept);
    /// The edge must have two faces.
    void flip(Index a, Index b);

    std::vector<Vector3d> positions;

private:
    void replace(Index face, Index old_vertex, Index new_vertex);

    /// A removed one starts with no_index.
    std::vector<Face> faces_;
    std::vector<std::vector<Index>> around_;
    std::vector<bool> pinned_;
    std::unordered_set<std::uint64_t> features_;
};

}  // namespace lucida
