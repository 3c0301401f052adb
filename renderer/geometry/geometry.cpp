#include "geometry/geometry.hpp"

#include <unordered_map>

#include <fmt/format.h>

namespace lucida {
namespace {

/// Baked triangles are quicker to trace, so a repeated mesh is instanced only if its copies add up to more than this.
constexpr std::size_t most_triangles_in_copies = 100'000;

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds;
    for (const float* p = mesh.positions.begin(); p != mesh.positions.end(); p += 3)
        bounds.extend(Vector3f{p[0], p[1], p[2]});
    return bounds;
}

/// The map whose entries are the absolute values of those of `map`.
Transform absolute(const Transform& map) { return {abs(map.x), abs(map.y), abs(map.z), abs(map.origin)}; }

void check_extent(const Node& object, const Transform& to_world, const Bounds& bounds) {
    if (bounds.empty()) return;
    const double reach =
        max_component(absolute(to_world).point(max(abs(bounds.lower), abs(bounds.upper)).as<double>()));
    if (reach > largest_number) {
        object.fail("transform",
                    fmt::format("it reaches {:g} units from the origin, and the limit is {:g}", reach, largest_number));
    }
}

Bvh::Content content_for(const Shape& shape, std::size_t uses) {
    if (!shape.mesh) return Bvh::Content::spheres;
    const bool repeats =
        shape.kind == ShapeKind::mesh && uses > 1 && uses * shape.primitive_count() > most_triangles_in_copies;
    // Embree inverts an instance's transform in single precision.
    const bool invertible = std::isnormal(static_cast<float>(shape.to_world.determinant()));
    return invertible && (shape.movable || repeats) ? Bvh::Content::instances : Bvh::Content::triangles;
}

Placement<float> placement_of(const Transform& to_world, Bvh::Content content) {
    // Skeel's condition number.
    const double spread = content == Bvh::Content::triangles
                              ? 0
                              : max_component((absolute(to_world) * absolute(to_world.inverse())).vector({1, 1, 1}));
    return {to_world.as<float>(), to_world.determinant() < 0 ? -1.0F : 1.0F, static_cast<float>(spread)};
}

MeshView view_of(const Mesh& mesh) {
    static constexpr std::array<float, 4> zeros{};
    const auto view = [&](const MeshAttribute& attribute) -> MeshView::Attribute {
        if (attribute.values.empty()) return {zeros.data(), nullptr};
        return {attribute.values.data(), (attribute.indices.empty() ? mesh.indices : attribute.indices).data()};
    };
    return {view({mesh.positions}), view(mesh.normals), view(mesh.uvs)};
}

}  // namespace

Geometry GeometryBuilder::build(std::span<const std::shared_ptr<const Node>> objects, const Monitor& monitor) {
    Geometry geometry;
    geometry.shapes = read_shapes(objects, monitor);

    std::unordered_map<const Mesh*, std::size_t> uses;
    for (const Shape& shape : geometry.shapes) ++uses[shape.mesh.get()];

    std::map<Bvh::Content, std::vector<std::uint32_t>> members;
    for (std::uint32_t index = 0; index < geometry.shapes.size(); ++index) {
        const Shape& shape = geometry.shapes[index];
        const Bvh::Content content = content_for(shape, uses[shape.mesh.get()]);
        if (shape.primitive_count() > 0) members[content].push_back(index);
        geometry.placements.push_back(placement_of(shape.to_world, content));
        geometry.meshes.push_back(shape.mesh ? view_of(*shape.mesh) : MeshView{});
    }
    for (auto& [content, indices] : members) add_layer(geometry, content, std::move(indices), monitor);

    meshes_.sweep();
    prototypes_.sweep();
    layers_.sweep();
    return geometry;
}

std::vector<Shape> GeometryBuilder::read_shapes(std::span<const std::shared_ptr<const Node>> objects,
                                                const Monitor& monitor) {
    std::vector<Shape> shapes;
    shapes.reserve(objects.size());
    for (const auto& object : objects) {
        monitor.throw_if_cancelled();
        Shape& shape = shapes.emplace_back(read_shape(*object));
        if (!shape.mesh) {
            check_extent(*object, shape.to_world, {Vector3f::all(-1), Vector3f::all(1)});
            continue;
        }
        PreparedMesh& prepared = meshes_[*shape.mesh];
        try {
            if (!prepared.triangles) {
                validate(*shape.mesh);
                prepared = {std::make_shared<const Mesh>(triangulate(*shape.mesh)), bounds_of(*shape.mesh)};
            }
        } catch (const std::invalid_argument& error) {
            object->fail({}, error.what());
        }
        shape.mesh = prepared.triangles;
        check_extent(*object, shape.to_world, prepared.bounds);
    }
    return shapes;
}

void GeometryBuilder::add_layer(Geometry& geometry, Bvh::Content content, std::vector<std::uint32_t> members,
                                const Monitor& monitor) {
    const auto build_bvh = [&](Bvh::Content of, std::vector<Shape> shapes,
                               std::vector<std::shared_ptr<const Bvh>> prototypes) {
        ++geometry.bvh_builds;
        return std::make_shared<const Bvh>(device_, of, std::move(shapes), std::move(prototypes), monitor);
    };

    std::vector<Shape> shapes;
    std::vector<std::shared_ptr<const Bvh>> prototypes;
    for (const std::uint32_t index : members) {
        const Shape& shape = shapes.emplace_back(geometry.shapes[index]);
        if (content != Bvh::Content::instances) continue;
        std::shared_ptr<const Bvh>& prototype = prototypes_[shape.mesh];
        if (!prototype)
            prototype = build_bvh(Bvh::Content::triangles, {{shape.kind, shape.mesh, Transform::identity()}}, {});
        prototypes.push_back(prototype);
    }
    geometry.instance_count += prototypes.size();

    std::shared_ptr<const Bvh>& bvh = layers_[content];
    if (!bvh || bvh->shapes() != shapes) bvh = build_bvh(content, std::move(shapes), std::move(prototypes));
    geometry.bounds.extend(bvh->bounds());
    geometry.layers.push_back({bvh, std::move(members)});
}

}  // namespace lucida
