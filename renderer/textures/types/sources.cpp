#include "geometry/ray.hpp"
#include "image/light_units.hpp"
#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

/// The Attribute that a choice names, if its choices are in the order of those from `first` on.
Attribute chosen_attribute(const Node& texture, std::string_view parameter, Attribute first) {
    return static_cast<Attribute>(static_cast<int>(first) + texture.get_choice<int>(parameter));
}

Term compile_vertex_color(const Node& texture, ProgramBuilder& builder) {
    return builder.attribute(chosen_attribute(texture, "channel", Attribute::color));
}

Term compile_coordinates(const Node& texture, ProgramBuilder& builder) {
    return builder.transformed(
        texture.get<Transform>("transform"),
        builder.attribute(texture.get_choice<Attribute>("source"), texture.get<std::int64_t>("uv_set")));
}

Term compile_object_value(const Node& texture, ProgramBuilder& builder) {
    return builder.attribute(chosen_attribute(texture, "value", Attribute::object_color));
}

Term compile_ray(const Node& texture, ProgramBuilder& builder) {
    constexpr std::array<std::uint8_t, 5> kinds{camera_ray, shadow_ray, diffuse_ray, glossy_ray, transmission_ray};
    return builder.attribute(Attribute::ray, kinds[texture.get_choice<std::size_t>("kind")]);
}

Term compile_blackbody(const Node& texture, ProgramBuilder& /*builder*/) {
    return blackbody_color(texture.get<double>("temperature")).as<float>();
}

}  // namespace

std::vector<TextureType> source_textures() {
    return {
        {{Kind::texture,
          "vertex_color",
          "A mesh's colours. White where there are none.",
          {choice("channel", {"color", "alpha"}, "What is read.")}},
         compile_vertex_color},
        {{Kind::texture,
          "coordinates",
          "Where a point is and how it is seen, for the `coordinates` and operands of other textures.",
          {choice("source",
                  {"uv", "object", "world", "normal", "true_normal", "tangent", "barycentric", "window", "to_viewer",
                   "side"},
                  "object is a mesh's own space, the unit sphere or the unit square. Directions are in the world, and "
                  "normals point to the front. window is (0, 0) at the picture's lower left and (1, 1) at its upper "
                  "right. side is 1 from the front and -1 from behind."),
           uv_set_parameter(), transform("transform", "Acts on the coordinates.")}},
         compile_coordinates},
        {{Kind::texture,
          "object_value",
          "What the object gives, so that objects with one material can differ.",
          {choice("value", {"color", "alpha", "index", "random"}, "The object's parameter that is read.")}},
         compile_object_value},
        {{Kind::texture,
          "ray",
          "1 for one kind of ray, and else 0. Paths that start at lights cannot draw it.",
          {choice("kind", {"camera", "shadow", "diffuse", "glossy", "transmission"}, "What sent the ray on its way.")}},
         compile_ray},
        {{Kind::texture,
          "blackbody",
          "The colour of a glowing body, with a luminance of 1.",
          {number("temperature", 6500, blackbody_range, "In kelvins.")}},
         compile_blackbody},
    };
}

}  // namespace lucida
