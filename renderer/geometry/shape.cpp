#include "geometry/shape.hpp"

namespace lucida {
namespace {

using namespace parameter;

Shape read_sphere(const Node& object) {
    const Transform size = Transform::scaling(Vector3d::all(object.get<double>("radius")));
    return {ShapeKind::sphere, nullptr, Transform::translation(object.get<Vector3d>("center")) * size};
}

Shape read_quad(const Node& object) {
    static const auto unit_square =
        std::make_shared<const Mesh>(Mesh{.positions = Array<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}),
                                          .indices = Array<std::uint32_t>({0, 1, 2, 0, 2, 3}),
                                          .uvs = {Array<float>({0, 0, 1, 0, 1, 1, 0, 1})}});
    const auto& edge_u = object.get<Vector3d>("edge_u");
    const auto& edge_v = object.get<Vector3d>("edge_v");
    const Vector3d normal = cross(edge_u, edge_v);
    const Vector3d depth = length(normal) > 0 ? normal / std::sqrt(length(normal)) : normal;
    return {ShapeKind::quad, unit_square, {edge_u, edge_v, depth, object.get<Vector3d>("corner")}};
}

Shape read_mesh(const Node& object) {
    if (!object.is_set("positions")) object.fail({}, "give either a file, or positions and indices");
    const auto numbers = [&](std::string_view name) { return object.get<Array<float>>(name); };
    const auto whole_numbers = [&](std::string_view name) { return object.get<Array<std::uint32_t>>(name); };
    const Mesh mesh{.positions = numbers("positions"),
                    .indices = whole_numbers("indices"),
                    .face_sizes = whole_numbers("face_sizes"),
                    .normals = {numbers("normals"), whole_numbers("normal_indices")},
                    .uvs = {numbers("uvs"), whole_numbers("uv_indices")},
                    .face_materials = whole_numbers("face_materials")};
    return {ShapeKind::mesh, std::make_shared<const Mesh>(mesh), Transform::identity()};
}

ShapeType object_type(std::string_view name, std::string_view help, Shape (*read)(const Node&),
                      std::vector<Parameter> own) {
    own.push_back(reference("material", Kind::material, "Left out: a mesh's own materials, or else a matte grey."));
    own.push_back(transform("transform", "Moves the object. A mirroring transform keeps the front side in front."));
    own.push_back(boolean("movable", false, "Gives a mesh a BVH of its own, so that moving it later rebuilds little."));
    return {{Kind::object, name, help, std::move(own)}, read};
}

}  // namespace

std::span<const ShapeType> shape_types() {
    static const std::vector<ShapeType> types{
        object_type("sphere", "An exact sphere. Its front side is the outside.", read_sphere,
                    {vector("center", {0, 0, 0}, "Where it is."), number("radius", 1, {1e-12}, "Half its diameter.")}),
        object_type("quad", "A parallelogram. Its front side faces edge_u × edge_v.", read_quad,
                    {vector("corner", {0, 0, 0}, "The corner at UV (0, 0)."),
                     vector("edge_u", {1, 0, 0}, "From that corner to the one at UV (1, 0)."),
                     vector("edge_v", {0, 1, 0}, "From that corner to the one at UV (0, 1).")}),
        object_type(
            "mesh", "Polygons, from a file or from arrays. Seen from the front, corners go counter-clockwise.",
            read_mesh,
            {path("file", "A model file, instead of the arrays."), floats("positions", 3, "x, y and z of each vertex."),
             indices("indices", "The vertex at each corner, face after face, counted from 0."),
             indices("face_sizes", "The number of corners of each face. Left out: all are triangles."),
             floats("normals", 3, "For smooth shading. Left out: the faces are flat."),
             indices("normal_indices", "The normal at each corner. Left out: one normal for each vertex."),
             floats("uvs", 2, "Texture coordinates."),
             indices("uv_indices", "The UV at each corner. Left out: one UV for each vertex."),
             references("materials", Kind::material, "The mesh's own materials."),
             indices("face_materials", "Which of them each face has. Left out: the first.")}),
    };
    return types;
}

Shape read_shape(const Node& object) {
    Shape shape = static_cast<const ShapeType&>(object.type()).read(object);
    shape.to_world = object.get<Transform>("transform") * shape.to_world;
    shape.movable = object.get<bool>("movable");
    if (!shape.mesh && shape.to_world.determinant() == 0) object.fail("transform", "the transform flattens the sphere");
    return shape;
}

}  // namespace lucida
