#include "lights/light_types.hpp"

#include <fmt/format.h>

#include "geometry/ray.hpp"
#include "geometry/shape.hpp"
#include "image/light_units.hpp"
#include "materials/material_types.hpp"
#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

Vector3d unit_direction(const Node& light, std::string_view name) {
    const auto& direction = light.get<Vector3d>(name);
    if (!std::isnormal(squared_length(direction))) light.fail(name, fmt::format("{} must not be zero", name));
    return normalize(direction);
}

/// A colour parameter in watts. `spread` is what divides it if its unit is that of all the light's power.
Vector3d in_watts(const Node& light, std::string_view name, double spread) {
    const auto& unit = light.get<std::string>("unit");
    const Vector3d value =
        light.get<Vector3d>(name) * light_unit_factor(light) / (unit == "watts" || unit == "lumens" ? spread : 1);
    if (!(max_component(value) <= light_range.maximum)) light.fail(name, "it is too bright for single precision");
    return value;
}

void add_beam(const Node& light, Lights& lights, const Vector3d& axis, const Vector2d& fade, double solid_angle) {
    const Emitter<float> emitter{
        Transform{{fade.x, fade.y, 0}, {0, 0, 0}, axis, light.get<Vector3d>("position")}.as<float>(),
        in_watts(light, "intensity", solid_angle).as<float>(), point_emitter};
    if (sum(emitter.strength) > 0) lights.add_emitter(emitter, extent_of(emitter), 0, 0);
    lights.close_group();
}

void add_point(const Node& light, Lights& lights, std::vector<Node>& /*lamps*/) {
    add_beam(light, lights, {0, 0, 1}, {0, 1}, 4 * std::numbers::pi);
}

void add_spot(const Node& light, Lights& lights, std::vector<Node>& /*lamps*/) {
    const double angle = light.get<double>("angle");
    const double inner_angle = light.is_set("inner_angle") ? light.get<double>("inner_angle") : 0.85 * angle;
    if (inner_angle > angle) light.fail("inner_angle", "inner_angle must not be above angle");
    const double outer = std::cos(radians(angle / 2));
    const double fading = max(std::cos(radians(inner_angle / 2)) - outer, 1e-6);
    add_beam(light, lights, unit_direction(light, "direction"), {1 / fading, -outer / fading},
             2 * std::numbers::pi * (1 - outer - fading / 2));
}

void add_sun(const Node& light, Lights& lights, std::vector<Node>& /*lamps*/) {
    lights.add_sun(-unit_direction(light, "direction"), light.get<double>("angle"), in_watts(light, "irradiance", 1),
                   light.get<bool>("visible_to_camera") ? 0 : camera_ray);
}

/// Makes the nodes of a shape that shines and blocks nothing.
class Lamp {
public:
    Lamp(const Node& light, std::vector<Node>& nodes) : light_(light), nodes_(nodes) {}

    /// The reference lasts until the next call.
    template <class Types>
    Node& add(const Types& types, std::string_view name) {
        return nodes_.emplace_back(*std::ranges::find(types, name, &Type::name), std::string(), light_.where());
    }

    /// `mask` is a texture, or the number 1.
    Node& add_shape(std::string_view type, double area, const Value& mask) {
        const Vector3d radiance = in_watts(light_, "color", std::numbers::pi * area);
        const NodeId masked = add(texture_types(), "math")
                                  .set("operation", std::string("multiply"))
                                  .set("a", radiance)
                                  .set("b", mask)
                                  .id();
        const NodeId glow = add(material_types(), "emitter").set("radiance", masked).id();
        const NodeId clear = add(material_types(), "transparent").id();
        const NodeId both = add(material_types(), "add").set("first", glow).set("second", clear).id();
        return add(shape_types(), type)
            .set("material", both)
            .set("casts_shadows", false)
            .set("visible_to_camera", light_.value("visible_to_camera"));
    }

    void add_flat(const Vector2d& size, const Vector3d& up, double area, const Value& mask) {
        // It stands clear of a ceiling that it is flush with, beyond rounding, so that rays meet one after the other.
        const auto& position = light_.get<Vector3d>("position");
        const Vector3d direction = unit_direction(light_, "direction");
        const double clearance = 256 * unit_roundoff * (max_component(abs(position)) + size.x + size.y);
        const Transform frame = looking_along(position + direction * clearance, direction, up);
        add_shape("quad", area, mask)
            .set("corner", frame.point({size.x / 2, -size.y / 2, 0}))
            .set("edge_u", frame.x * -size.x)
            .set("edge_v", frame.y * size.y);
    }

private:
    const Node& light_;
    std::vector<Node>& nodes_;
};

void add_sphere(const Node& light, Lights& /*lights*/, std::vector<Node>& lamps) {
    const double radius = light.get<double>("radius");
    Lamp(light, lamps)
        .add_shape("sphere", 4 * std::numbers::pi * square(radius), 1.0)
        .set("center", light.value("position"))
        .set("radius", radius);
}

void add_rectangle(const Node& light, Lights& /*lights*/, std::vector<Node>& lamps) {
    const auto& size = light.get<Vector2d>("size");
    if (min(size.x, size.y) <= 0) light.fail("size", "size must be above zero");
    Lamp(light, lamps).add_flat(size, unit_direction(light, "up"), size.x * size.y, 1.0);
}

/// A square that is dark outside its circle.
void add_disk(const Node& light, Lights& /*lights*/, std::vector<Node>& lamps) {
    Lamp lamp(light, lamps);
    const NodeId centred =
        lamp.add(texture_types(), "coordinates").set("transform", Transform::translation({-0.5, -0.5, 0})).id();
    const NodeId distance =
        lamp.add(texture_types(), "math").set("operation", std::string("length")).set("a", centred).id();
    const NodeId inside = lamp.add(texture_types(), "math")
                              .set("operation", std::string("less_than"))
                              .set("a", distance)
                              .set("b", 0.5)
                              .id();
    const double radius = light.get<double>("radius");
    lamp.add_flat({2 * radius, 2 * radius}, {0, 1, 0}, std::numbers::pi * square(radius), inside);
}

}  // namespace

std::span<const LightType> light_types() {
    static const std::vector<LightType> types = [] {
        const Parameter position = vector("position", {0, 0, 0}, "Where it is.");
        const Parameter direction = vector("direction", {0, -1, 0}, "The way the light travels.");
        const Parameter radius = number("radius", 0.1, positive, "Half its diameter.");
        const Parameter seen = boolean("visible_to_camera", false, "Whether the camera sees the light itself.");
        const Parameters beam = Parameters{color("intensity", 1, light_range, "Its colour and strength.")} +
                                light_unit_parameters({"watts_per_steradian", "candelas", "watts", "lumens"});
        const Parameters area = Parameters{color("color", 1, light_range, "Its colour and strength.")} +
                                light_unit_parameters({"watts", "lumens", "watts_per_square_unit_steradian", "nits"}) +
                                Parameters{seen};
        return std::vector<LightType>{
            {{Kind::light, "point", "Shines equally in all directions from one point.", Parameters{position} + beam},
             add_point},
            {{Kind::light, "spot", "A cone of light from one point.",
              Parameters{position, direction, number("angle", 45, {0.5, 360}, "The cone's full width, in degrees."),
                         without_default(number("inner_angle", 0, {0, 360},
                                                "The width at which it starts to fade. Left out: 85% of angle."))} +
                  beam},
             add_spot},
            {{Kind::light, "sun", "Light from infinitely far away.",
              Parameters{direction,
                         number("angle", 0, {0, 180},
                                "Its diameter in degrees, which softens shadows. The real sun's is 0.53."),
                         color("irradiance", 1, not_negative, "On a surface that faces it.")} +
                  light_unit_parameters({"watts_per_square_unit", "lux"}) + Parameters{seen}},
             add_sun},
            {{Kind::light, "sphere", "A glowing ball that casts no shadow.", Parameters{position, radius} + area},
             add_sphere},
            {{Kind::light, "disk", "A round panel that shines to one side and casts no shadow.",
              Parameters{position, direction, radius} + area},
             add_disk},
            {{Kind::light, "rectangle", "A panel that shines to one side and casts no shadow.",
              Parameters{position, direction,
                         vector("up", {0, 1, 0}, "Along its height. If the light travels that way, -Z is."),
                         pair("size", {1, 1}, "Its width and height.")} +
                  area},
             add_rectangle},
        };
    }();
    return types;
}

}  // namespace lucida
