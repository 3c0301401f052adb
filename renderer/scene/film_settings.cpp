#include "scene/film_settings.hpp"

#include <fmt/format.h>

namespace lucida {
namespace {

constexpr std::int64_t most_pixels = std::int64_t{1} << 28;

}  // namespace

const Type& film_type() {
    using namespace parameter;
    static const Type type{
        Kind::film,
        "film",
        "The picture's pixels.",
        {size("size", {640, 480}, {1, 65'535}, "Width and height. At most 268 million pixels in all."),
         choice("filter", {"blackman_harris", "gaussian", "tent", "box"},
                "How a pixel weights what is around its centre. In that order they are 3, 3, 2 and 1 pixels wide."),
         boolean("transparent", false,
                 "Where the camera sees the environment, alpha is 0. The environment still gives light.")}};
    return type;
}

FilmSettings read_film_settings(const Node& node) {
    const auto [width, height] = node.get<Size2>("size");
    if (width * height > most_pixels) {
        node.fail("size", fmt::format("{}x{} is more than the limit of {} pixels", width, height, most_pixels));
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), node.get_choice<Filter>("filter"),
            node.get<bool>("transparent")};
}

}  // namespace lucida
