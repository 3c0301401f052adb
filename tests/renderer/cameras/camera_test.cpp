#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "renderer/rendering.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

/// Everything to the right of x = 0 in the plane z = 0 shines.
const std::string bright_half =
    "objects: [{type: quad, corner: [0, -20, 0], edge_u: [40, 0, 0], edge_v: [0, 40, 0], material: {type: "
    "emitter}}]\n";

}  // namespace

TEST_CASE("The field of view is vertical, +X is to the right and +Y is up", "[camera]") {
    const Picture picture = render(
        "camera: {position: [0, 0, 4], fov: 90}\nfilm: {size: [16, 8], filter: box}\n"
        "objects: [{type: quad, corner: [2, 1, 0], material: {type: emitter}}]");
    CHECK_THAT(pixel(picture, 10, 2).x, WithinAbs(1, 1e-6));
    CHECK_THAT(mean(picture).x, WithinAbs(1.0 / 128, 1e-6));
}

TEST_CASE("A filter spreads an edge by its cumulative weight", "[camera]") {
    // What lies more than half a pixel to one side of the centre, by numerical integration.
    const auto [filter, beyond] = GENERATE(
        table<std::string, double>({{"box", 0}, {"tent", 0.125}, {"gaussian", 0.15773}, {"blackman_harris", 0.11859}}));
    const Picture picture =
        render(bright_half + fmt::format("render: {{samples: 16384}}\nfilm: {{size: [6, 1], filter: {}}}", filter));
    CHECK(pixel(picture, 0, 0).x == 0);
    CHECK_THAT(pixel(picture, 2, 0).x, WithinAbs(beyond, 3e-4));
    CHECK_THAT(pixel(picture, 3, 0).x, WithinAbs(1 - beyond, 3e-4));
}

TEST_CASE("A thin lens is sharp in its focal plane, and blurs by a disk elsewhere", "[camera]") {
    const auto through_lens = [](double focus) {
        return render(bright_half +
                      fmt::format("render: {{samples: 4096}}\nfilm: {{size: [100, 1], filter: box}}\n"
                                  "camera: {{position: [0, 0, 6], fov: {}, aperture_radius: 0.25, focus_distance: {}}}",
                                  2 * std::atan(0.01 / 6) / radians(1), focus));
    };
    const Picture focused = through_lens(6);
    CHECK_THAT(pixel(focused, 49, 0).x, WithinAbs(0, 1e-3));
    CHECK_THAT(pixel(focused, 50, 0).x, WithinAbs(1, 1e-3));

    // A pixel is 0.02 wide at the edge's distance, where the blur's radius is 0.25 (6 - 2) / 2.
    const Picture blurred = through_lens(2);
    for (const int x : {20, 30, 42, 50, 66, 80}) {
        const double chord = std::clamp((x - 49.5) * 0.02 / 0.5, -1.0, 1.0);
        CHECK_THAT(
            pixel(blurred, x, 0).x,
            WithinAbs(0.5 + (std::asin(chord) + chord * std::sqrt(1 - chord * chord)) / std::numbers::pi, 0.006));
    }
}

TEST_CASE("A camera without a direction is refused at its place", "[camera]") {
    CHECK_THROWS_WITH(compile("camera:\n  position: [1, 2, 3]\n  look_at: [1, 2, 3]"),
                      ContainsSubstring("scene.yaml:3:") && ContainsSubstring("no direction"));
    CHECK_THROWS_WITH(compile("camera: {up: [0, 0, 0]}"), ContainsSubstring("up must not be zero"));
}
