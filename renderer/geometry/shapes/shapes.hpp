// The types of object beyond spheres, quads and meshes, without the parameters that all objects have.
#pragma once

#include "geometry/shape.hpp"

namespace lucida {

ShapeType plane_shape();
ShapeType box_shape();
ShapeType disk_shape();
ShapeType polygon_shape();
ShapeType points_shape();
ShapeType curves_shape();
ShapeType bezier_patches_shape();
ShapeType bspline_surface_shape();
ShapeType implicit_shape();

/// The parameters that name a model file.
Parameters file_parameters();

PlacedShape as_shape(Mesh mesh);

/// Takes the XY plane to the one through `origin` that faces the object's `normal`.
Transform facing_normal(const Node& object, const Vector3d& origin);

/// The array of a parameter that has `components` numbers for each of `count` things, or none.
Array<float> one_for_each(const Node& object, std::string_view parameter, std::size_t count, std::string_view thing);

/// Throws InputError if making and tracing that many triangles would take more memory than the machine has.
void check_room(const Node& object, std::string_view parameter, double triangles);

}  // namespace lucida
