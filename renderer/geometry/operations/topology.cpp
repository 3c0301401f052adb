#include "geometry/operations/topology.hpp"

#include "geometry/operations/operations.hpp"

namespace lucida {

Topology::Topology(const Mesh& mesh) : twins(mesh.indices.size(), no_index) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> edges;
    edges.reserve(mesh.indices.size());
    for_each_face(mesh, [&](std::size_t face, std::uint32_t first, std::uint32_t size) {
        const auto position = [&](std::uint32_t corner) {
            return triple_at(mesh.positions, mesh.indices[corner]).as<double>();
        };
        Vector3d area{0, 0, 0};
        for (std::uint32_t corner = first; corner < first + size; ++corner) {
            faces.push_back(static_cast<std::uint32_t>(face));
            next.push_back(corner + 1 < first + size ? corner + 1 : first);
            edges.emplace_back(edge_key(mesh.indices[corner], mesh.indices[next.back()]), corner);
            area += cross(position(corner) - position(first), position(next.back()) - position(first));
        }
        normals.push_back((length(area) > 0 ? normalize(area) : area).as<float>());
    });

    std::ranges::sort(edges);
    for (std::size_t start = 0, end = 0; start < edges.size(); start = end) {
        while (end < edges.size() && edges[end].first == edges[start].first) ++end;
        const std::uint32_t one = edges[start].second, other = edges[end - 1].second;
        if (end - start != 2 || mesh.indices[one] == mesh.indices[other]) continue;
        twins[one] = other;
        twins[other] = one;
    }
}

bool Topology::is_smooth(std::uint32_t corner, double cosine) const {
    if (twins[corner] == no_index) return false;
    const Vector3f &own = normals[faces[corner]], &other = normals[faces[twins[corner]]];
    return own == Vector3f{} || other == Vector3f{} || dot(own, other) >= cosine - 8 * unit_roundoff;
}

/// The faces around a vertex that smooth edges join share a normal, in which each counts by its angle there.
Mesh with_normals(Mesh mesh, double sharp_angle) {
    const Topology topology(mesh);
    const double cosine = std::cos(sharp_angle);
    const auto position = [&](std::uint32_t corner) {
        return triple_at(mesh.positions, mesh.indices[corner]).as<double>();
    };
    std::vector<std::uint32_t> indices(mesh.indices.size(), no_index);
    std::vector<float> normals;
    // Fans that have an end come first, so that each is walked from there. The rest are closed.
    for (const bool open_fans : {true, false}) {
        for (std::uint32_t start = 0; start < indices.size(); ++start) {
            if (indices[start] != no_index ||
                (open_fans && topology.is_smooth(topology.next[topology.next[start]], cosine)))
                continue;
            Vector3d total{0, 0, 0};
            for (std::uint32_t corner = start; indices[corner] == no_index;
                 corner = topology.next[topology.twins[corner]]) {
                indices[corner] = static_cast<std::uint32_t>(normals.size() / 3);
                const Vector3d out = position(topology.next[corner]) - position(corner);
                const Vector3d back = position(topology.next[topology.next[corner]]) - position(corner);
                total += topology.normals[topology.faces[corner]].as<double>() *
                         std::atan2(length(cross(out, back)), dot(out, back));
                if (!topology.is_smooth(corner, cosine)) break;
            }
            const Vector3f normal = (length(total) > 0 ? normalize(total) : total).as<float>();
            normals.insert(normals.end(), {normal.x, normal.y, normal.z});
        }
    }
    mesh.normals = {Array(std::move(normals)), Array(std::move(indices))};
    return mesh;
}

}  // namespace lucida
