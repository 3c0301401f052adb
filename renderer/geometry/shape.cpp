#include "geometry/shape.hpp"

#include "geometry/operations/operations.hpp"
#include "geometry/shapes/shapes.hpp"

namespace lucida {
namespace {

using namespace parameter;

PlacedShape read_sphere(const Node& object) {
    const Transform size = Transform::scaling(Vector3d::all(object.get<double>("radius")));
    return {{ShapeKind::sphere}, Transform::translation(object.get<Vector3d>("center")) * size};
}

PlacedShape read_quad(const Node& object) {
    static const auto unit_square =
        std::make_shared<const Mesh>(Mesh{.positions = Array<float>({0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}),
                                          .indices = Array<std::uint32_t>({0, 1, 2, 0, 2, 3}),
                                          .uvs = {Array<float>({0, 0, 1, 0, 1, 1, 0, 1})}});
    const auto& edge_u = object.get<Vector3d>("edge_u");
    const auto& edge_v = object.get<Vector3d>("edge_v");
    const Vector3d normal = cross(edge_u, edge_v);
    const Vector3d depth = length(normal) > 0 ? normal / std::sqrt(length(normal)) : normal;
    return {{.kind = ShapeKind::quad, .mesh = unit_square}, {edge_u, edge_v, depth, object.get<Vector3d>("corner")}};
}

PlacedShape read_mesh(const Node& object) {
    if (!object.is_set("positions") || !object.is_set("indices"))
        object.fail({}, "give either a file, or positions and indices");
    const auto numbers = [&](std::string_view name) { return object.get<Array<float>>(name); };
    const auto whole_numbers = [&](std::string_view name) { return object.get<Array<std::uint32_t>>(name); };
    Mesh mesh{.positions = numbers("positions"),
              .indices = whole_numbers("indices"),
              .face_sizes = whole_numbers("face_sizes"),
              .motion_positions = numbers("motion_positions"),
              .face_materials = whole_numbers("face_materials")};
    for (const MeshAttributeSchema& schema : mesh_attributes)
        mesh.*schema.member = {numbers(schema.name), whole_numbers(schema.indices_name)};
    return as_shape(std::move(mesh));
}

Parameters mesh_parameters() {
    Parameters parameters{floats("positions", 3, "x, y and z of each vertex."),
                          indices("indices", "The vertex at each corner, face after face, counted from 0."),
                          indices("face_sizes", "The number of corners of each face. Left out: all are triangles.")};
    for (const MeshAttributeSchema& schema : mesh_attributes) {
        parameters.push_back(floats(schema.name, schema.components, schema.help));
        parameters.push_back(
            indices(schema.indices_name, "Which of them each corner has. Left out: one for each vertex."));
    }
    return parameters + Parameters{floats("motion_positions", 3,
                                          "All positions again, once or more, at even steps up to one frame later."),
                                   references("materials", Kind::material, "The mesh's own materials."),
                                   indices("face_materials", "Which of them each face has. Left out: the first.")};
}

ShapeType with_common_parameters(ShapeType type) {
    const Parameters common{
        reference("material", Kind::material, "Left out: the materials that come with it, or else a matte grey."),
        transform("transform", "Moves the object. A mirroring transform keeps the front side in front."),
        without_default(transform("end_transform", "Its transform one frame later, for motion blur.")),
        boolean("movable", false, "Gives a mesh a BVH of its own, so that moving it later rebuilds little."),
        boolean("enabled", true, "If false, it is drawn only by its instances."),
        boolean("visible_to_camera", true, "Whether the camera sees it."),
        boolean("visible_to_diffuse", true, "Whether it lights matte surfaces, or reflects light onto them."),
        boolean("visible_to_glossy", true, "Whether it shows in reflections."),
        boolean("visible_to_transmission", true, "Whether it shows in glass."),
        boolean("casts_shadows", true, "Whether it blocks light on its way from a light."),
        boolean("shadow_catcher", false, "The camera sees only the shadows that fall on it."),
        boolean("holdout", false, "The camera sees it as black, and on a transparent film as a hole."),
        color("color", 1, {},
              "For the object_value texture, like the next three. Those of the outermost instance count."),
        number("alpha", 1, {}, "See color."),
        number("index", 0, {}, "See color."),
        floats("random", 1, "One number for each copy. Those that are left out are drawn from 0 to 1."),
        without_default(
            integer("id", 0, {1, 1 << 24}, "For the object_id pass. Left out: its place among the objects, from 1."))};
    type.parameters = type.parameters + common;
    return type;
}

ShapeType object_type(std::string_view name, std::string_view help, PlacedShape (*read)(const Node&), Parameters own) {
    return with_common_parameters({{Kind::object, name, help, std::move(own)}, read});
}

}  // namespace

std::span<const ShapeType> shape_types() {
    static const std::vector<ShapeType> types{
        object_type("sphere", "An exact sphere. Its front side is the outside.", read_sphere,
                    {vector("center", {0, 0, 0}, "Where it is."), number("radius", 1, positive, "Half its diameter.")}),
        object_type("quad", "A parallelogram. Its front side faces edge_u × edge_v.", read_quad,
                    {vector("corner", {0, 0, 0}, "The corner at UV (0, 0)."),
                     vector("edge_u", {1, 0, 0}, "From that corner to the one at UV (1, 0)."),
                     vector("edge_v", {0, 1, 0}, "From that corner to the one at UV (0, 1).")}),
        object_type("mesh", "Polygons, from a file or from arrays. Seen from the front, corners go counter-clockwise.",
                    read_mesh, file_parameters() + mesh_parameters() + operation_parameters()),
        with_common_parameters(plane_shape()),
        with_common_parameters(box_shape()),
        with_common_parameters(disk_shape()),
        with_common_parameters(polygon_shape()),
        with_common_parameters(points_shape()),
        with_common_parameters(curves_shape()),
        with_common_parameters(bezier_patches_shape()),
        with_common_parameters(bspline_surface_shape()),
        with_common_parameters(implicit_shape()),
        object_type("instance", "Copies of another object, which share its memory.", nullptr,
                    {required(reference("object", Kind::object,
                                        "What is copied, with its own transform. It may be an instance.")),
                     floats("transforms", 12,
                            "Three rows of four for each copy, acting before `transform`. Left out: one copy."),
                     floats("end_transforms", 12, "Each of them one frame later, for motion blur.")}),
    };
    return types;
}

}  // namespace lucida
