#include "geometry/operations/editable_mesh.hpp"

namespace lucida {

using Index = EditableMesh::Index;

EditableMesh::EditableMesh(const Mesh& mesh) : around_(mesh.positions.size() / 3), pinned_(around_.size()) {
    for (std::size_t vertex = 0; vertex < around_.size(); ++vertex)
        positions.push_back(triple_at(mesh.positions, vertex).as<double>());
    for (const Index* corners = mesh.indices.begin(); corners != mesh.indices.end(); corners += 3) {
        const Face face{corners[0], corners[1], corners[2]};
        if (face[0] == face[1] || face[1] == face[2] || face[2] == face[0]) continue;
        for (const Index vertex : face) around_[vertex].push_back(static_cast<Index>(faces_.size()));
        faces_.push_back(face);
    }
}

void EditableMesh::add_feature(Index a, Index b) {
    features_.insert(edge_key(a, b));
    pinned_[a] = pinned_[b] = true;
}

std::vector<Index> EditableMesh::faces_at(Index a, Index b) const {
    if (around_[a].size() > around_[b].size()) std::swap(a, b);
    std::vector<Index> shared;
    std::ranges::copy_if(around_[a], std::back_inserter(shared),
                         [&](Index face) { return std::ranges::count(faces_[face], b) > 0; });
    return shared;
}

std::vector<Index> EditableMesh::neighbours_of(Index vertex) const {
    std::vector<Index> neighbours;
    neighbours.reserve(2 * around_[vertex].size());
    for (const Index face : around_[vertex]) {
        const Face corners = from(face, vertex);
        neighbours.insert(neighbours.end(), {corners[1], corners[2]});
    }
    std::ranges::sort(neighbours);
    neighbours.erase(std::ranges::unique(neighbours).begin(), neighbours.end());
    return neighbours;
}

EditableMesh::Face EditableMesh::from(Index face, Index first) const {
    const auto [a, b, c] = faces_[face];
    return first == a ? Face{a, b, c} : first == b ? Face{b, c, a} : Face{c, a, b};
}

std::vector<EditableMesh::Face> EditableMesh::faces() const {
    std::vector<Face> left = faces_;
    std::erase_if(left, [](const Face& face) { return face[0] == no_index; });
    return left;
}

Index EditableMesh::split(Index a, Index b) {
    const Index middle = vertex_count();
    positions.push_back((positions[a] + positions[b]) / 2);
    around_.emplace_back();
    pinned_.push_back(false);
    if (features_.erase(edge_key(a, b)) > 0) {
        add_feature(a, middle);
        add_feature(middle, b);
    }
    for (const Index face : faces_at(a, b)) {
        Face half = faces_[face];
        std::ranges::replace(half, a, middle);
        for (const Index vertex : half) around_[vertex].push_back(static_cast<Index>(faces_.size()));
        faces_.push_back(half);
        replace(face, b, middle);
    }
    return middle;
}

void EditableMesh::collapse(Index removed, Index kept) {
    for (const Index neighbour : neighbours_of(removed)) {
        if (features_.erase(edge_key(removed, neighbour)) > 0 && neighbour != kept) add_feature(kept, neighbour);
    }
    for (const Index face : faces_at(removed, kept)) {
        for (const Index vertex : faces_[face]) std::erase(around_[vertex], face);
        faces_[face][0] = no_index;
    }
    while (!around_[removed].empty()) replace(around_[removed].back(), removed, kept);
}

void EditableMesh::flip(Index a, Index b) {
    const std::vector<Index> pair = faces_at(a, b);
    const Index c = opposite(pair[0], a, b), d = opposite(pair[1], a, b);
    replace(pair[0], a, d);
    replace(pair[1], b, c);
}

void EditableMesh::replace(Index face, Index old_vertex, Index new_vertex) {
    std::ranges::replace(faces_[face], old_vertex, new_vertex);
    std::erase(around_[old_vertex], face);
    around_[new_vertex].push_back(face);
}

}  // namespace lucida
