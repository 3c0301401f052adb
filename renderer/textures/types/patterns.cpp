#include "textures/patterns.simd.hpp"
#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

Parameters solid_mapping_parameters(double scale) {
    return {reference("coordinates", Kind::texture, "Left out: the object's own space."),
            operand("w", "The fourth coordinate."),
            integer("dimensions", 3, {1, 4}, "How many of x, y, z and w it depends on."),
            number("scale", scale, {}, "Cells for each unit.")};
}

/// Where a pattern is read.
struct Place {
    Term xyz, w;
    std::int64_t dimensions;
};

Place place_of(const Node& texture, ProgramBuilder& builder) {
    const Term xyz =
        texture.is_set("coordinates") ? builder.input(texture, "coordinates") : builder.attribute(Attribute::object);
    const Term scaled = builder.product(xyz, texture.get_float("scale"));
    const auto dimensions = texture.get<std::int64_t>("dimensions");
    if (dimensions < 4) return {scaled, scaled, dimensions};
    return {scaled, builder.product(builder.input(texture, "w"), texture.get_float("scale")), dimensions};
}

/// Three number parameters in one value. An empty name gives 0.
Term packed(const Node& texture, ProgramBuilder& builder, std::string_view x, std::string_view y,
            std::string_view z = {}) {
    const std::array parts{builder.input(texture, x), builder.input(texture, y),
                           z.empty() ? 0 : builder.input(texture, z)};
    return builder.math(MathOperation::combine, parts[0], parts[1], parts[2]);
}

Place moved(const Place& place, const Term& xyz, const Term& w, ProgramBuilder& builder) {
    const Term sum = builder.math(MathOperation::add, place.xyz, xyz);
    return {sum, place.dimensions < 4 ? sum : builder.math(MathOperation::add, place.w, w), place.dimensions};
}

/// Another part of the pattern for each seed, from 100 to 200 cells away along each axis.
Place far_from(const Place& place, std::int64_t seed, ProgramBuilder& builder) {
    const auto along = [&](float axis) {
        const PatternPoint key{{static_cast<float>(seed), axis, 0, 0}, place.dimensions == 1 ? 1U : 2U};
        return 100 + 100 * white_noise(key).x.per_lane()[0];
    };
    return moved(place, Vector3f{along(0), along(1), along(2)}, along(3), builder);
}

Term noise_at(const Place& place, Fractal fractal, const Term& spectrum, const Term& shape, ProgramBuilder& builder) {
    return builder.emit({Operation::noise, {place.xyz, place.w, spectrum, shape}, options(place.dimensions, fractal)});
}

Place distorted(const Place& place, const Term& amount, ProgramBuilder& builder) {
    if (amount.is(0)) return place;
    std::array<Term, 4> steps{0, 0, 0, 0};
    for (std::int64_t axis = 0; axis < place.dimensions; ++axis)
        steps[axis] = builder.product(noise_at(far_from(place, axis, builder), Fractal::sum, 1, 0, builder), amount);
    return moved(place, builder.math(MathOperation::combine, steps[0], steps[1], steps[2]), steps[3], builder);
}

Term compile_noise(const Node& texture, ProgramBuilder& builder) {
    const Place plain = place_of(texture, builder);
    const Place place = distorted(plain, builder.input(texture, "distortion"), builder);
    const Term spectrum = packed(texture, builder, "octaves", "roughness", "lacunarity");
    const Term shape = packed(texture, builder, "offset", "gain");
    const auto at = [&](const Place& where) {
        return noise_at(where, texture.get_choice<Fractal>("fractal"), spectrum, shape, builder);
    };
    const Term grey = at(place);
    if (texture.get<std::string>("output") == "grey") return grey;
    const Term green = at(far_from(place, place.dimensions, builder));
    return builder.math(MathOperation::combine, grey, green, at(far_from(place, place.dimensions + 1, builder)));
}

Term compile_voronoi(const Node& texture, ProgramBuilder& builder) {
    const Place place = place_of(texture, builder);
    const auto chosen = [&](std::string_view name) { return texture.get_choice<int>(name); };
    return builder.emit(
        {Operation::voronoi,
         {place.xyz, place.w, packed(texture, builder, "randomness", "smoothness", "exponent")},
         options(place.dimensions, chosen("output"), chosen("feature"), chosen("metric"), chosen("hash"))});
}

Term compile_white_noise(const Node& texture, ProgramBuilder& builder) {
    const Place place = place_of(texture, builder);
    return builder.emit({Operation::white_noise, {place.xyz, place.w}, options(place.dimensions)});
}

Term compile_checker(const Node& texture, ProgramBuilder& builder) {
    return builder.emit(
        {Operation::checker,
         {mapped_uv(texture, builder), builder.input(texture, "color1"), builder.input(texture, "color2")}});
}

Term compile_bricks(const Node& texture, ProgramBuilder& builder) {
    const auto period = [&](std::string_view name) { return static_cast<float>(texture.get<std::int64_t>(name)); };
    const Term wall = builder.emit(
        {Operation::bricks,
         {mapped_uv(texture, builder), packed(texture, builder, "width", "height", "bias"),
          packed(texture, builder, "mortar", "mortar_smoothness")},
         {},
         {{texture.get_float("shift"), period("shift_period"), texture.get_float("squash"), period("squash_period")}}});
    const std::array colors{builder.input(texture, "color1"), builder.input(texture, "color2"),
                            builder.input(texture, "mortar_color")};
    const Term brick = builder.mix(colors[0], colors[1], builder.component(wall, 0));
    return builder.mix(brick, colors[2], builder.component(wall, 1));
}

Parameters noise_parameters() {
    return {
        textured(number("octaves", 3, {0, 16}, "How many sizes of detail it has. A fraction fades the last in.")),
        textured(number("roughness", 0.5, not_negative, "The strength of each octave, over that of the one before.")),
        textured(number("lacunarity", 2, {}, "How much finer each octave is.")),
        textured(number("distortion", 0, {}, "How far other noise moves the coordinates, in cells.")),
        choice("fractal", {"mean", "sum", "multifractal", "hybrid", "ridged", "terrain"},
               "How the octaves combine. Only their mean stays between 0 and 1."),
        textured(number("offset", 0, {}, "Raises each octave of hybrid, ridged and terrain.")),
        textured(number("gain", 1, {}, "How much an octave of hybrid and ridged strengthens the next.")),
        choice("output", {"grey", "color"}, "color is three independent noises.")};
}

Parameters voronoi_parameters() {
    return {textured(number("randomness", 1, unit_range, "0 puts the points on a grid.")),
            choice("output", {"distance", "color", "edge", "position", "w", "radius"},
                   "The distance to the point, a random colour for it, the distance to its cell's edge, its scaled "
                   "coordinates, or half the way from it to the next."),
            choice("feature", {"nearest", "second", "smooth"}, "Which point counts. smooth blends the nearest ones."),
            textured(number("smoothness", 1, unit_range, "How far that blend reaches.")),
            choice("metric", {"euclidean", "manhattan", "chebyshev", "minkowski"}, "How distances are measured."),
            textured(number("exponent", 0.5, not_negative, "Minkowski's.")),
            choice("hash", {"pcg", "jenkins"}, "What scatters the points: that of Blender 5, or of earlier versions.")};
}

Parameters brick_parameters() {
    return {textured(color("color1", 0.8, {}, "Each brick is a random blend of this and color2.")),
            textured(color("color2", 0.2, {}, "See color1.")),
            textured(number("bias", 0, {}, "Is added to that blend, so -1 gives only color1.")),
            textured(color("mortar_color", 0, {}, "Of the joints.")),
            textured(number("width", 0.5, {}, "Of a brick.")),
            textured(number("height", 0.25, {}, "Of a row.")),
            textured(number("mortar", 0.02, {}, "Half the width of a joint.")),
            textured(number("mortar_smoothness", 0, {}, "The share of that over which it blends into the brick.")),
            number("shift", 0.5, {}, "Moves some rows along, in bricks."),
            integer("shift_period", 2, {1, 1000}, "One row in this many is moved."),
            number("squash", 1, {}, "Multiplies the width of the bricks in some rows."),
            integer("squash_period", 2, {1, 1000}, "One row in this many is squashed.")};
}

}  // namespace

std::vector<TextureType> pattern_textures() {
    return {
        {{Kind::texture, "checker", "Squares of two colours, or cubes if the coordinates have a depth.",
          Parameters{textured(color("color1", 0.8, not_negative, "The square at UV (0, 0).")),
                     textured(color("color2", 0.2, not_negative, "Its neighbours."))} +
              uv_mapping_parameters(8)},
         compile_checker},
        {{Kind::texture, "bricks", "Rows of bricks, with mortar between them.",
          brick_parameters() + uv_mapping_parameters(5)},
         compile_bricks},
        {{Kind::texture, "noise", "Perlin's gradient noise in octaves.",
          solid_mapping_parameters(5) + noise_parameters()},
         compile_noise},
        {{Kind::texture, "voronoi", "Cells around scattered points.",
          solid_mapping_parameters(5) + voronoi_parameters()},
         compile_voronoi},
        {{Kind::texture, "white_noise", "A random colour for each point. Round the coordinates to get cells.",
          solid_mapping_parameters(1)},
         compile_white_noise},
    };
}

}  // namespace lucida
