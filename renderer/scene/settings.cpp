#include "scene/settings.hpp"

#include <fmt/format.h>

namespace lucida {
namespace {

using namespace parameter;

constexpr std::int64_t most_pixels = std::int64_t{1} << 28;

}  // namespace

Type render_type(std::vector<std::string_view> integrators) {
    return {Kind::render,
            "render",
            "How the picture is computed.",
            {choice("integrator", std::move(integrators), "The method of light transport."),
             integer("samples", 64, {1, 1 << 30}, "Paths for each pixel. Powers of two are best."),
             number("seconds", 0, not_negative,
                    "Stops after this long, if the samples are not done by then. 0 is no limit."),
             integer("seed", 0, {0, 0xffffffff}, "Another seed gives independent noise."),
             integer("max_bounces", 64, {0, 10'000}, "1 is direct light only, and 0 shows only the lights themselves."),
             color("ambient", 1, not_negative, "Multiplies the ambient colour of blinn_phong under whitted."),
             choice("instruction_set", {"auto", "baseline", "avx2", "avx512"},
                    "auto is the widest that the processor has.")}};
}

const Type& film_type() {
    static const Type type{
        Kind::film,
        "film",
        "The picture's pixels.",
        {size("size", {640, 480}, {1, 65'535}, "Width and height. At most 268 million pixels in all."),
         choice("filter", {"blackman_harris", "gaussian", "tent", "box"},
                "How a pixel weights what is around its centre. In that order they are 3, 3, 2 and 1 pixels wide.")}};
    return type;
}

RenderSettings read_render_settings(const Node& node) {
    const auto whole = [&](std::string_view name) { return static_cast<std::uint32_t>(node.get<std::int64_t>(name)); };
    return {node.get<std::string>("integrator"),
            node.get<std::string>("instruction_set"),
            whole("samples"),
            node.get<double>("seconds"),
            whole("seed"),
            whole("max_bounces"),
            node.get_vector3f("ambient")};
}

FilmSettings read_film_settings(const Node& node) {
    const auto [width, height] = node.get<Size2>("size");
    if (width * height > most_pixels) {
        node.fail("size", fmt::format("{}x{} is more than the limit of {} pixels", width, height, most_pixels));
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), node.get_choice<Filter>("filter")};
}

}  // namespace lucida
