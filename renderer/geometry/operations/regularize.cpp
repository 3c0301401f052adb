// Botsch and Kobbelt's remeshing: split long edges, collapse short ones, flip towards six triangles at each vertex, and
// slide each vertex along the surface to the middle of its neighbours.
#include <queue>

#include "geometry/operations/closest_points.hpp"
#include "geometry/operations/editable_mesh.hpp"
#include "geometry/operations/operations.hpp"

namespace lucida {
namespace {

using Index = EditableMesh::Index;

constexpr int rounds = 8;
/// The cosine of the most that one change may turn a face.
constexpr double least_alignment = 0.5;
/// In radians: the most that a feature may bend at a vertex that is removed from it.
constexpr double straight = 1e-3;

/// Whether an attribute or the material changes across an edge that has a twin.
bool is_seam(const Mesh& mesh, const Topology& topology, Index corner) {
    const Index twin = topology.twins[corner];
    if (!mesh.face_materials.empty() && mesh.face_materials[corner / 3] != mesh.face_materials[twin / 3]) return true;
    return std::ranges::any_of(carried_attributes(), [&](const MeshAttributeSchema& schema) {
        const Array<Index>& indices = (mesh.*schema.member).indices;
        return !indices.empty() &&
               (indices[corner] != indices[topology.next[twin]] || indices[twin] != indices[topology.next[corner]]);
    });
}

Vector3d area_of(const Triangle& triangle) { return cross(triangle[1] - triangle[0], triangle[2] - triangle[0]); }

/// Whether a face keeps an area, and faces much the same way as before.
bool is_aligned(const Vector3d& before, const Vector3d& after) {
    return length(after) > 0 && dot(before, after) >= least_alignment * length(before) * length(after);
}

class Remesher {
public:
    Remesher(const Mesh& original, double edge_length, double sharp_angle, const Monitor& monitor)
        : original_(original),
          surface_(original, monitor),
          mesh_(original),
          shortest_(edge_length * 4 / 5),
          longest_(edge_length * 4 / 3),
          monitor_(monitor) {
        const Topology topology(original);
        for (Index corner = 0; corner < original.indices.size(); ++corner) {
            if (!topology.is_smooth(corner, std::cos(sharp_angle)) || is_seam(original, topology, corner))
                mesh_.add_feature(original.indices[corner], original.indices[topology.next[corner]]);
        }
    }

    Mesh run() {
        for (int round = 0; round < rounds; ++round) {
            split_long_edges();
            for_each_edge([&](Index a, Index b) { return distance(a, b) < shortest_ && try_collapse(a, b); });
            for_each_edge([&](Index a, Index b) { return a < b && try_flip(a, b); });
            for (Index vertex = 0; vertex < mesh_.vertex_count(); ++vertex) relax(vertex);
        }
        return result();
    }

private:
    const Vector3d& at(Index vertex) const { return mesh_.positions[vertex]; }
    double distance(Index a, Index b) const { return length(at(a) - at(b)); }
    /// With one of its vertices in another place.
    Triangle triangle(Index face, Index vertex, const Vector3d& place) const {
        const EditableMesh::Face corners = mesh_.from(face, vertex);
        return {place, at(corners[1]), at(corners[2])};
    }
    bool may_move(Index face, Index vertex, const Vector3d& place) const {
        return is_aligned(area_of(triangle(face, vertex, at(vertex))), area_of(triangle(face, vertex, place)));
    }

    /// From both of its ends. It goes on to the next vertex once `change` returns true.
    void for_each_edge(const auto& change) {
        for (Index vertex = 0; vertex < mesh_.vertex_count(); ++vertex) {
            monitor_.throw_if_cancelled();
            for (const Index neighbour : mesh_.neighbours_of(vertex)) {
                if (change(vertex, neighbour)) break;
            }
        }
    }

    /// The longest first, or slivers would only get thinner.
    void split_long_edges() {
        std::priority_queue<std::tuple<double, Index, Index>> edges;
        const auto note = [&](Index a, Index b) {
            if (a > b && distance(a, b) > longest_) edges.emplace(distance(a, b), a, b);
            return false;
        };
        for_each_edge(note);
        while (!edges.empty()) {
            monitor_.throw_if_cancelled();
            const auto [edge_length, a, b] = edges.top();
            edges.pop();
            const Index middle = mesh_.split(a, b);
            for (const Index neighbour : mesh_.neighbours_of(middle)) note(middle, neighbour);
        }
    }

    bool lies_within_straight_feature(Index vertex, Index towards, std::span<const Index> neighbours) const {
        std::vector<Index> along;
        std::ranges::copy_if(neighbours, std::back_inserter(along),
                             [&](Index other) { return mesh_.is_feature(vertex, other); });
        return along.size() == 2 && mesh_.is_feature(vertex, towards) &&
               length(normalize(at(along[0]) - at(vertex)) + normalize(at(along[1]) - at(vertex))) < straight;
    }

    bool try_collapse(Index removed, Index kept) {
        const std::vector<Index> neighbours = mesh_.neighbours_of(removed), shared = mesh_.faces_at(removed, kept);
        if (mesh_.is_pinned(removed) && !lies_within_straight_feature(removed, kept, neighbours)) return false;
        if (std::ranges::any_of(neighbours, [&](Index other) { return distance(kept, other) > longest_; }))
            return false;
        // Any other common neighbour would pinch the surface, and a tetrahedron would go flat.
        const auto is_common = [&](Index other) { return other != kept && !mesh_.faces_at(kept, other).empty(); };
        if (std::ranges::count_if(neighbours, is_common) != std::ssize(shared)) return false;
        if (neighbours.size() <= 3 && mesh_.faces_at(kept).size() <= 3) return false;
        for (const Index face : mesh_.faces_at(removed)) {
            if (std::ranges::count(shared, face) == 0 && !may_move(face, removed, at(kept))) return false;
        }
        mesh_.collapse(removed, kept);
        return true;
    }

    /// How many more triangles a vertex has than would make each of its angles 60 degrees.
    double excess_at(Index vertex) const {
        const auto count = static_cast<double>(mesh_.faces_at(vertex).size());
        if (!mesh_.is_pinned(vertex)) return count - 6;
        double angle = 0;
        for (const Index face : mesh_.faces_at(vertex)) {
            const auto [a, b, c] = triangle(face, vertex, at(vertex));
            angle += std::atan2(length(cross(b - a, c - a)), dot(b - a, c - a));
        }
        return count - angle / radians(60);
    }

    bool try_flip(Index a, Index b) {
        const std::vector<Index> pair = mesh_.faces_at(a, b);
        if (pair.size() != 2 || mesh_.is_feature(a, b)) return false;
        const Index c = mesh_.opposite(pair[0], a, b), d = mesh_.opposite(pair[1], a, b);
        // The sum of the squares of the excesses must fall.
        if (excess_at(a) + excess_at(b) - excess_at(c) - excess_at(d) < 2.01) return false;
        if (c == d || !mesh_.faces_at(c, d).empty() || !may_move(pair[0], a, at(d)) || !may_move(pair[1], b, at(c)))
            return false;
        mesh_.flip(a, b);
        return true;
    }

    void relax(Index vertex) {
        const std::span<const Index> faces = mesh_.faces_at(vertex);
        if (faces.empty() || mesh_.is_pinned(vertex)) return;
        Vector3d normal{0, 0, 0}, step{0, 0, 0};
        for (const Index face : faces) {
            const Triangle corners = triangle(face, vertex, at(vertex));
            normal += area_of(corners);
            step += (corners[1] - corners[0]) / static_cast<double>(faces.size());
        }
        if (length(normal) > 0) step = step - normal * (dot(step, normal) / squared_length(normal));
        const Vector3d place = surface_.to(at(vertex) + step).position;
        const bool is_safe = std::ranges::all_of(faces, [&](Index face) { return may_move(face, vertex, place); });
        mesh_.positions[vertex] = is_safe ? place : surface_.to(at(vertex)).position;
    }

    /// Each corner takes its attributes from the original's nearest face: on a seam, the one on its own side.
    Mesh result() const {
        std::vector<float> positions;
        for (const Vector3d& position : mesh_.positions) {
            for (int axis = 0; axis < 3; ++axis) positions.push_back(static_cast<float>(position[axis]));
        }
        std::vector<Index> indices, materials, in_order;
        std::vector<std::vector<float>> values(carried_attributes().size());
        for (const EditableMesh::Face& face : mesh_.faces()) {
            monitor_.throw_if_cancelled();
            const Vector3d middle = (at(face[0]) + at(face[1]) + at(face[2])) / 3;
            if (!original_.face_materials.empty())
                materials.push_back(original_.face_materials[surface_.to(middle).face]);
            for (const Index vertex : face) {
                in_order.push_back(static_cast<Index>(indices.size()));
                indices.push_back(vertex);
                const Index source = surface_.to(mix(at(vertex), middle, mesh_.is_pinned(vertex) ? 0.01 : 0)).face;
                const Vector3d weights = weights_in(triangle_at(original_, source), at(vertex));
                for (std::size_t i = 0; i < values.size(); ++i)
                    append(values[i], carried_attributes()[i], source, weights);
            }
        }
        Mesh mesh{.positions = Array(std::move(positions)),
                  .indices = Array(std::move(indices)),
                  .face_materials = Array(std::move(materials))};
        const Array corners(std::move(in_order));
        for (std::size_t i = 0; i < values.size(); ++i)
            mesh.*carried_attributes()[i].member = {Array(std::move(values[i])), corners};
        return weld(mesh).mesh;
    }

    void append(std::vector<float>& values, const MeshAttributeSchema& schema, Index face,
                const Vector3d& weights) const {
        const MeshAttribute& attribute = original_.*schema.member;
        for (std::size_t i = 0; i < schema.components && !attribute.values.empty(); ++i) {
            const auto corner = [&](Index which) {
                return attribute.values[schema.components * attribute.indices[3 * face + which] + i];
            };
            values.push_back(static_cast<float>(dot(weights, {corner(0), corner(1), corner(2)})));
        }
    }

    const Mesh& original_;
    ClosestPoints surface_;
    EditableMesh mesh_;
    double shortest_, longest_;
    const Monitor& monitor_;
};

}  // namespace

Mesh regularize(const Mesh& mesh, double edge_length, double sharp_angle, const Monitor& monitor) {
    return Remesher(mesh, edge_length, sharp_angle, monitor).run();
}

}  // namespace lucida
