#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

Register mapped_uv(const Node& texture, ProgramBuilder& builder) {
    const Register uv = builder.emit(Operation::uv);
    const auto& scale = texture.get<Vector2d>("scale");
    const auto& offset = texture.get<Vector2d>("offset");
    if (scale == Vector2d{1, 1} && offset == Vector2d{0, 0}) return uv;
    const auto constant = [&](const Vector2d& pair) {
        return builder.constant(Vector3d{pair.x, pair.y, 0}.as<float>());
    };
    return builder.emit(Operation::multiply_add, {uv, constant(scale), constant(offset)});
}

Register compile_image(const Node& texture, ProgramBuilder& builder) {
    if (!has_image(texture)) texture.fail({}, "give either an image file, or pixels and their size");
    const auto& space = texture.get<std::string>("color_space");
    const bool srgb = space == "auto" ? builder.image_of(texture).srgb && !builder.wants_data() : space == "srgb";
    return builder.image(texture, srgb, mapped_uv(texture, builder));
}

Register compile_checker(const Node& texture, ProgramBuilder& builder) {
    return builder.emit(Operation::checker, {mapped_uv(texture, builder), builder.input(texture, "color1"),
                                             builder.input(texture, "color2")});
}

std::vector<Parameter> with_mapping(double scale, std::vector<Parameter> own) {
    own.push_back(pair("scale", {scale, scale}, "Multiplies the UVs."));
    own.push_back(pair("offset", {0, 0}, "Is added to the UVs after that."));
    return own;
}

std::vector<Parameter> image_texture_parameters() {
    std::vector<Parameter> parameters = image_parameters();
    parameters.push_back(
        choice("color_space", {"auto", "srgb", "linear"},
               "auto: 8- and 16-bit files are sRGB where they give a colour, and all else is linear."));
    return with_mapping(1, std::move(parameters));
}

}  // namespace

std::span<const TextureType> texture_types() {
    static const std::vector<TextureType> types{
        {{Kind::texture, "image", "A picture: bilinear, repeating, with UV (0, 0) at its lower left.",
          image_texture_parameters()},
         compile_image},
        {{Kind::texture, "checker", "Squares of two colours. `scale` is their number for each unit of UV.",
          with_mapping(8, {textured(color("color1", 0.8, not_negative, "The square at UV (0, 0).")),
                           textured(color("color2", 0.2, not_negative, "Its neighbours."))})},
         compile_checker},
    };
    return types;
}

}  // namespace lucida
