#include <bit>

#include "image/light_units.hpp"
#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

enum class Channel : std::uint8_t { color, red, green, blue, alpha };

Term compile_image(const Node& texture, ProgramBuilder& builder) {
    if (!has_image(texture)) texture.fail({}, "give either an image file, or pixels and their size");
    const Image& image = builder.image_of(texture);
    const auto channel = texture.get_choice<Channel>("channel");
    const auto& space = texture.get<std::string>("color_space");
    TexelFormat format = format_of(image);
    format.alpha = channel == Channel::alpha;
    format.srgb = !format.alpha && (space == "auto" ? image.srgb && !builder.use().as_data : space == "srgb");
    if (format.alpha && image.channels % 2 == 1) return 1;

    const auto chosen = [&](std::string_view name) { return texture.get_choice<int>(name); };
    const Term color = builder.emit({Operation::image,
                                     {mapped_uv(texture, builder)},
                                     options(chosen("wrap_u"), chosen("wrap_v"), chosen("filter")),
                                     {std::bit_cast<Constant>(source_of(image))},
                                     format});
    if (channel == Channel::color || channel == Channel::alpha) return color;
    return builder.emit({Operation::component, {color}, options(static_cast<int>(channel) - 1)});
}

Term compile_vertex_color(const Node& texture, ProgramBuilder& builder) {
    return builder.attribute(texture.get<std::string>("channel") == "alpha" ? Attribute::alpha : Attribute::color);
}

Term compile_coordinates(const Node& texture, ProgramBuilder& builder) {
    return builder.transformed(
        texture.get<Transform>("transform"),
        builder.attribute(texture.get_choice<Attribute>("source"), texture.get<std::int64_t>("uv_set")));
}

Term compile_blackbody(const Node& texture, ProgramBuilder& /*builder*/) {
    return blackbody_color(texture.get<double>("temperature")).as<float>();
}

Parameters image_texture_parameters() {
    const std::vector<std::string_view> wraps{"repeat", "clamp", "mirror"};
    return image_parameters() +
           Parameters{choice("color_space", {"auto", "srgb", "linear"},
                             "auto: 8- and 16-bit files are sRGB where they give a colour, and all else is linear."),
                      choice("channel", {"color", "red", "green", "blue", "alpha"}, "What is read."),
                      choice("wrap_u", wraps, "What lies beyond the left and right edges."),
                      choice("wrap_v", wraps, "What lies beyond the top and the bottom."),
                      choice("filter", {"bilinear", "nearest"}, "How it is read between the pixels' centres.")} +
           uv_mapping_parameters(1);
}

}  // namespace

Parameter uv_set_parameter() { return integer("uv_set", 0, {0, 3}, "Which of a mesh's UVs are used."); }

Parameters uv_mapping_parameters(double scale) {
    return {uv_set_parameter(), reference("coordinates", Kind::texture, "Takes the place of the UVs."),
            pair("scale", {scale, scale}, "Multiplies the UVs."),
            number("rotation", 0, {}, "Then turns them counter-clockwise about (0, 0), in degrees."),
            pair("offset", {0, 0}, "Is then added to them.")};
}

Term mapped_uv(const Node& texture, ProgramBuilder& builder) {
    const auto& scale = texture.get<Vector2d>("scale");
    const auto& offset = texture.get<Vector2d>("offset");
    const Transform map = Transform::translation({offset.x, offset.y, 0}) *
                          Transform::rotation({0, 0, 1}, radians(texture.get<double>("rotation"))) *
                          Transform::scaling({scale.x, scale.y, scale.x});
    return builder.transformed(map, texture.is_set("coordinates")
                                        ? builder.input(texture, "coordinates")
                                        : builder.attribute(Attribute::uv, texture.get<std::int64_t>("uv_set")));
}

std::vector<TextureType> source_textures() {
    return {
        {{Kind::texture, "image", "A picture, with UV (0, 0) at its lower left.", image_texture_parameters()},
         compile_image},
        {{Kind::texture,
          "vertex_color",
          "A mesh's colours. White where there are none.",
          {choice("channel", {"color", "alpha"}, "What is read.")}},
         compile_vertex_color},
        {{Kind::texture,
          "coordinates",
          "Where a point is, for the `coordinates` of other textures.",
          {choice("source", {"uv", "object", "world", "normal"},
                  "object is a mesh's own space, the unit sphere or the unit square. normal is in the world."),
           uv_set_parameter(), transform("transform", "Acts on the coordinates.")}},
         compile_coordinates},
        {{Kind::texture,
          "blackbody",
          "The colour of a glowing body, with a luminance of 1.",
          {number("temperature", 6500, blackbody_range, "In kelvins.")}},
         compile_blackbody},
    };
}

}  // namespace lucida
