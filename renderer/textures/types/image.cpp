#include <bit>

#include "sampling/bilinear.simd.hpp"
#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

enum class Channel : std::uint8_t { color, red, green, blue, alpha };

const Image& picture_of(const Node& texture, const ProgramBuilder& builder) {
    const Node* owner = &texture;
    if (texture.is_set("same_as")) {
        if (has_image(texture)) texture.fail("same_as", "give either an image or same_as, not both");
        owner = &builder.document().referenced(texture, "same_as", texture.get<NodeId>("same_as"));
        if (!has_image(*owner)) texture.fail("same_as", "that texture has no image of its own");
    }
    if (!has_image(*owner)) texture.fail({}, "give either an image file, or pixels and their size");
    return builder.image_of(*owner);
}

/// 1 on the image and 0 beyond it along one axis. Like a border of black texels, it blends over the width of one.
Term coverage(const Term& coordinate, int texels, ImageFilter filter, ProgramBuilder& builder) {
    using enum MathOperation;
    const Term from_middle = builder.math(absolute, builder.math(subtract, coordinate, 0.5F));
    if (filter == ImageFilter::nearest) return builder.math(less_than, from_middle, 0.5F);
    const auto size = static_cast<float>(texels);
    return builder.clamped(builder.math(multiply_add, from_middle, -size, 0.5F * (size + 1)));
}

Term compile(const Node& texture, ProgramBuilder& builder) {
    const Image& image = picture_of(texture, builder);
    const auto channel = texture.get_choice<Channel>("channel");
    const auto filter = texture.get_choice<ImageFilter>("filter");
    const auto& space = texture.get<std::string>("color_space");
    TexelFormat format = format_of(image);
    format.alpha = channel == Channel::alpha;
    format.srgb = !format.alpha && (space == "auto" ? image.srgb && !builder.is_used_as_data() : space == "srgb");

    const auto is_black = [&](std::string_view name) { return texture.get<std::string>(name) == "black"; };
    const auto wrap = [&](std::string_view name) {
        return is_black(name) ? Wrap::clamp : texture.get_choice<Wrap>(name);
    };
    const bool is_opaque = format.alpha && image.channels % 2 == 1;
    if (is_opaque && !is_black("wrap_u") && !is_black("wrap_v")) return 1;

    const Term uv = mapped_uv(texture, builder);
    Term value = is_opaque ? 1
                           : builder.emit({Operation::image,
                                           {uv},
                                           options(wrap("wrap_u"), wrap("wrap_v"), filter),
                                           {std::bit_cast<Constant>(source_of(image))},
                                           format});
    if (is_black("wrap_u"))
        value = builder.product(value, coverage(builder.component(uv, 0), image.width, filter, builder));
    if (is_black("wrap_v"))
        value = builder.product(value, coverage(builder.component(uv, 1), image.height, filter, builder));
    return channel == Channel::color || format.alpha ? value : builder.component(value, static_cast<int>(channel) - 1);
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

TextureType image_texture() {
    const std::vector<std::string_view> wraps{"repeat", "clamp", "mirror", "black"};
    return {
        {Kind::texture, "image", "A picture, with UV (0, 0) at its lower left.",
         image_parameters() +
             Parameters{
                 reference("same_as", Kind::texture, "Instead of any of those: another image, whose pixels it shares."),
                 choice("color_space", {"auto", "srgb", "linear"},
                        "auto: 8- and 16-bit files are sRGB where they give a colour, and all else is linear."),
                 choice("channel", {"color", "red", "green", "blue", "alpha"}, "What is read."),
                 choice("wrap_u", wraps, "What lies beyond the left and right edges."),
                 choice("wrap_v", wraps, "What lies beyond the top and the bottom."),
                 choice("filter", {"bilinear", "nearest", "cubic"}, "How it is read between the pixels' centres.")} +
             uv_mapping_parameters(1)},
        compile};
}

}  // namespace lucida
