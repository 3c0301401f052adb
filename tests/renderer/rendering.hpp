// Builds and renders scenes that the tests write as YAML.
#pragma once

#include "engine/render.hpp"
#include "scene/scene.hpp"

namespace lucida {

Document read_yaml(std::string_view yaml);
std::shared_ptr<const Scene> compile(const Document& document);
std::shared_ptr<const Scene> compile(std::string_view yaml);

/// Pairs of a dotted key and YAML text, as --set takes them.
using Overrides = std::vector<std::pair<std::string, std::string>>;

/// Fails the test if the render warns of anything but its integrator's limits, such as a sample that is not finite.
Picture render(const std::shared_ptr<const Scene>& scene);
Picture render(std::string_view yaml, const Overrides& overrides = {});

Vector3d pixel(const Picture& picture, int x, int y);
Vector3d mean(const Picture& picture);
/// The largest difference of any colour value.
double largest_difference(const Picture& a, const Picture& b);
/// The root mean square difference of the means of square blocks, over the mean of `b`.
double block_difference(const Picture& a, const Picture& b, int side);

/// The text of an object's `positions`, `indices` and `normals` for a closed unit sphere of few triangles.
std::string faceted_sphere(int rings, bool smooth);

}  // namespace lucida
