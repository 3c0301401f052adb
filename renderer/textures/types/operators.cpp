#include <fmt/format.h>

#include "textures/texture_types.hpp"

namespace lucida {
namespace {

using namespace parameter;

constexpr std::size_t most_stops = 255;

Term compile_mix(const Node& texture, ProgramBuilder& builder) {
    const Term first = builder.input(texture, "color1");
    const Term second = builder.input(texture, "color2");
    return builder.mix(first, second, builder.clamped(builder.input(texture, "factor")));
}

Term compile_math(const Node& texture, ProgramBuilder& builder) {
    const auto operation = texture.get_choice<MathOperation>("operation");
    const std::array terms{builder.input(texture, "a"), builder.input(texture, "b"), builder.input(texture, "c")};
    if (operation == MathOperation::multiply) return builder.product(terms[0], terms[1]);
    return builder.math(operation, terms[0], terms[1], terms[2]);
}

Term compile_component(const Node& texture, ProgramBuilder& builder) {
    return builder.component(builder.input(texture, "value"), texture.get_choice<int>("axis"));
}

Term compile_transform(const Node& texture, ProgramBuilder& builder) {
    Term value = builder.input(texture, "value");
    for (const bool leaves_world : {false, true}) {
        if (const auto space = texture.get_choice<Space>(leaves_world ? "to" : "from"); space != Space::world)
            value = builder.emit(
                {Operation::space, {value}, options(space, leaves_world, texture.get_choice<Quantity>("quantity"))});
    }
    return builder.transformed(texture.get<Transform>("transform"), value);
}

Term compile_ramp(const Node& texture, ProgramBuilder& builder) {
    const auto& colors = texture.get<Array<float>>("colors");
    const auto& positions = texture.get<Array<float>>("positions");
    const std::size_t count = colors.size() / 3;
    if (count < 2 || count > most_stops)
        texture.fail("colors", fmt::format("it needs from 2 to {} colors, not {}", most_stops, count));
    if (!positions.empty() && positions.size() != count)
        texture.fail("positions", fmt::format("there are {} positions for {} colors", positions.size(), count));
    if (!std::ranges::is_sorted(positions)) texture.fail("positions", "positions must not fall");

    std::vector<Constant> stops(count);
    for (std::size_t i = 0; i < count; ++i) {
        stops[i] = {colors[3 * i], colors[3 * i + 1], colors[3 * i + 2],
                    positions.empty() ? static_cast<float>(i) / static_cast<float>(count - 1) : positions[i]};
    }
    return builder.emit(
        {Operation::ramp, {builder.input(texture, "factor")}, options(count, texture.get_choice<int>("blend")), stops});
}

Term compile_normal_map(const Node& texture, ProgramBuilder& builder) {
    ProgramBuilder::Use as_data = builder.use();
    as_data.as_data = true;
    return builder.emit({Operation::normal_map,
                         {builder.input(texture, "color", as_data), builder.input(texture, "strength")},
                         options(texture.get<std::int64_t>("uv_set"))});
}

Term compile_bump(const Node& texture, ProgramBuilder& builder) {
    const Constant sizes{texture.get_float("distance"), texture.get_float("step"), texture.get_float("step_in_pixels")};
    const auto height = [&](BumpAxis axis) {
        return builder.input(texture, "height", {true, axis, axis == BumpAxis::none ? Constant{} : sizes});
    };
    return builder.emit(
        {Operation::bump,
         {height(BumpAxis::none), height(BumpAxis::first), height(BumpAxis::second),
          texture.is_set("normal") ? builder.input(texture, "normal") : builder.attribute(Attribute::normal)},
         {},
         {sizes}});
}

}  // namespace

Parameter operand(std::string_view name, std::string_view help) {
    return textured(color(name, 0, {-1e30, 1e30}, help));
}

std::vector<TextureType> operator_textures() {
    Parameter flat = textured(color("color", 0, unit_range, "Red along +u, green along +v and blue along the normal."));
    flat.fallback = Vector3d{0.5, 0.5, 1};
    return {
        {{Kind::texture,
          "mix",
          "Blends two colours.",
          {operand("color1", "At factor 0."), operand("color2", "At factor 1."),
           textured(number("factor", 0.5, unit_range, "How much of color2 it has."))}},
         compile_mix},
        {{Kind::texture,
          "math",
          "Computes with each of three components. What is undefined gives 0, and angles are in radians.",
          {choice("operation", {"add",       "subtract", "multiply",    "divide",    "multiply_add", "mix",
                                "minimum",   "maximum",  "power",       "less_than", "greater_than", "absolute",
                                "floor",     "fraction", "square_root", "sine",      "cosine",       "atan2",
                                "length",    "dot",      "combine",     "logarithm", "exponential",  "cross",
                                "normalize", "select",   "to_hsv",      "from_hsv",  "from_srgb"},
                  "mix goes from a to b by c. combine takes its first component from a, its second from b and its "
                  "third from c. select is a where c is 0, and else b. The logarithm is the natural one."),
           operand("a", "The first operand."), operand("b", "The second."), operand("c", "The third.")}},
         compile_math},
        {{Kind::texture,
          "component",
          "One of three numbers, in all three.",
          {operand("value", "The three."), choice("axis", {"x", "y", "z", "luminance"}, "Which one.")}},
         compile_component},
        {{Kind::texture,
          "transform",
          "Takes a point, a vector or a normal from one space into another.",
          {operand("value", "What is transformed."),
           choice("quantity", {"point", "vector", "normal"}, "A normal comes out with a length of 1."),
           choice("from", {"world", "object", "camera"}, "The camera looks along its -Z."),
           choice("to", {"world", "object", "camera"}, "The space of the result."),
           transform("transform", "Then acts on the result, as on a point.")}},
         compile_transform},
        {{Kind::texture,
          "ramp",
          "Turns a number into a colour.",
          {textured(number("factor", 0.5, {}, "The number.")), required(floats("colors", 3, "From 2 to 255 of them.")),
           floats("positions", 1, "The number at each colour. Left out: even steps from 0 to 1."),
           choice("blend", {"linear", "smooth", "constant"}, "What lies between two colours.")}},
         compile_ramp},
        {{Kind::texture,
          "normal_map",
          "A normal in tangent space, for a material's `normal`.",
          {flat, textured(number("strength", 1, {}, "Scales the slopes.")), uv_set_parameter()}},
         compile_normal_map},
        {{Kind::texture,
          "bump",
          "The normal of a surface that is raised by a height, for a material's `normal`.",
          {textured(number("height", 0, {}, "Towards the front.")),
           number("distance", 0.01, {}, "How far a height of 1 is, in the world."),
           number("step", 0.001, positive, "The distance in the world over which slopes are measured."),
           number("step_in_pixels", 0, not_negative,
                  "The step is at least as long as this many pixels of the film there."),
           reference("normal", Kind::texture, "The normal that is bumped. Left out: the surface's.")}},
         compile_bump},
    };
}

}  // namespace lucida
