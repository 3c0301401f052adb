#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

Parameters solid_mapping_parameters() {
    return {reference("coordinates", Kind::texture, "Left out: the object's own space."),
            number("scale", 5, {}, "Cells for each unit.")};
}

Term solid_coordinates(const Node& texture, ProgramBuilder& builder) {
    return builder.product(
        texture.is_set("coordinates") ? builder.input(texture, "coordinates") : builder.attribute(Attribute::object),
        texture.get_float("scale"));
}

Term compile_checker(const Node& texture, ProgramBuilder& builder) {
    return builder.emit(
        {Operation::checker,
         {mapped_uv(texture, builder), builder.input(texture, "color1"), builder.input(texture, "color2")}});
}

Term compile_noise(const Node& texture, ProgramBuilder& builder) {
    return builder.emit({Operation::noise,
                         {solid_coordinates(texture, builder), builder.input(texture, "roughness")},
                         options(texture.get<std::int64_t>("octaves"), texture.get_choice<int>("output")),
                         {{texture.get_float("lacunarity")}}});
}

Term compile_voronoi(const Node& texture, ProgramBuilder& builder) {
    return builder.emit({Operation::voronoi,
                         {solid_coordinates(texture, builder), builder.input(texture, "randomness")},
                         options(texture.get_choice<int>("output"))});
}

}  // namespace

std::vector<TextureType> pattern_textures() {
    return {
        {{Kind::texture, "checker", "Squares of two colours, or cubes if the coordinates have a depth.",
          Parameters{textured(color("color1", 0.8, not_negative, "The square at UV (0, 0).")),
                     textured(color("color2", 0.2, not_negative, "Its neighbours."))} +
              uv_mapping_parameters(8)},
         compile_checker},
        {{Kind::texture, "noise", "Perlin's gradient noise in octaves, from 0 to 1.",
          solid_mapping_parameters() +
              Parameters{integer("octaves", 3, {1, 16}, "How many sizes of detail it has."),
                         textured(number("roughness", 0.5, unit_range,
                                         "The strength of each octave, over that of the one before.")),
                         number("lacunarity", 2, {1, 16}, "How much finer each octave is."),
                         choice("output", {"grey", "color"}, "color is three independent noises.")}},
         compile_noise},
        {{Kind::texture, "voronoi", "Cells around scattered points.",
          solid_mapping_parameters() +
              Parameters{textured(number("randomness", 1, unit_range, "0 puts the points on a grid.")),
                         choice("output", {"distance", "color", "edge"},
                                "The distance to the nearest point, a random colour for its cell, or how much farther "
                                "the next point is.")}},
         compile_voronoi},
    };
}

}  // namespace lucida
