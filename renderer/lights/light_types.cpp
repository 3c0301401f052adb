#include "lights/lights.hpp"

namespace lucida {
namespace {

void add_point(const Node& light, Lights& lights) {
    lights.add_point(light.get_vector3f("position"), light.get_vector3f("intensity"));
}

void add_sun(const Node& light, Lights& lights) {
    const auto& direction = light.get<Vector3d>("direction");
    if (!std::isnormal(squared_length(direction))) light.fail("direction", "direction must not be zero");
    const Vector3f irradiance = light.get_vector3f("irradiance");
    if (average(irradiance) > 0) lights.suns.push_back({-normalize(direction).as<float>(), irradiance});
}

}  // namespace

std::span<const LightType> light_types() {
    using namespace parameter;
    static const std::vector<LightType> types{
        {{Kind::light,
          "point",
          "Shines equally in all directions from one point.",
          {vector("position", {0, 0, 0}, "Where it is."),
           color("intensity", 1, light_range, "In watts per steradian.")}},
         add_point},
        {{Kind::light,
          "sun",
          "Parallel light from infinitely far away.",
          {vector("direction", {0, -1, 0}, "The way the light travels."),
           color("irradiance", 1, not_negative, "In watts per square unit that faces it.")}},
         add_sun},
    };
    return types;
}

}  // namespace lucida
