#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

const std::string stage = R"(
camera: {position: [0, 5, 5]}
film: {size: [40, 40]}
render: {integrator: whitted, samples: 16}
objects:
- {type: quad, corner: [-3, 0, 3], edge_u: [6, 0, 0], edge_v: [0, 0, -6]}
)";
const std::string things = R"(- {type: sphere, center: [-1, 0.7, 0], radius: 0.7}
- {type: quad, corner: [0.3, 0.8, 1], edge_u: [1, 0.2, -0.3], edge_v: [0, 0.3, -1]}
)";

Picture mapped(const std::string& yaml, const std::string& parameters) {
    return render(fmt::format("{}\nintegrators: {{whitted: {{shadows: map, {}}}}}", yaml, parameters));
}

std::string warnings_of(const std::string& yaml) {
    Monitor monitor;
    Render(compile(yaml + "\nintegrators: {whitted: {shadows: map, map_size: 4}}")).run(monitor);
    std::string all;
    for (const std::string& warning : monitor.take_warnings()) all += warning;
    return all;
}

}  // namespace

TEST_CASE("Shadow maps approach traced shadows as they grow", "[shadow_maps]") {
    const std::string light =
        GENERATE("type: sun, direction: [0.4, -1, 0.3]", "type: point, position: [0.2, 1.8, -0.8]",
                 "type: spot, position: [1, 4, 0], direction: [-0.3, -1, 0], angle: 70",
                 "type: spot, position: [0, 2, -1], angle: 170");
    const int filter = GENERATE(0, 3);
    CAPTURE(light, filter);
    const std::string yaml = stage + things + "lights: [{" + light + "}]";
    const Picture traced = render(yaml);
    const auto error = [&](int size) {
        Picture apart = mapped(yaml, fmt::format("map_size: {}, map_filter: {}", size, filter));
        std::ranges::transform(apart.rgba, traced.rgba, apart.rgba.begin(),
                               [](float a, float b) { return abs(a - b); });
        return mean(apart).x / mean(traced).x;
    };
    // The band in which they differ is some texels wide.
    const double coarse = error(16), middling = error(64), fine = error(256);
    CAPTURE(coarse, middling, fine);
    CHECK(coarse > 0.01);
    CHECK(middling < coarse / 2);
    CHECK(fine < middling / 2);
    CHECK(fine < 0.01);
}

TEST_CASE("The bias keeps a surface from shadowing itself, at any scale", "[shadow_maps]") {
    const double scale = GENERATE(1e-4, 1.0, 1e6);
    const bool is_sun = GENERATE(true, false);
    CAPTURE(scale, is_sun);
    const std::string yaml =
        fmt::format(R"(
camera: {{position: [0, {0}, {0}]}}
film: {{size: [24, 24]}}
render: {{integrator: whitted, samples: 2}}
objects: [{{type: quad, corner: [-1, 0, 1], edge_u: [2, 0, 0], edge_v: [0, 0, -2], transform: {{scale: {0}}}}}]
lights: [{{{1}}}]
)",
                    scale,
                    is_sun ? "type: sun, direction: [1, -0.3, 0.4]"
                           : fmt::format("type: point, position: [0, {}, 0], intensity: {}", scale / 8, square(scale)));
    const Picture traced = render(yaml);
    CHECK(block_difference(mapped(yaml, "map_size: 32"), traced, 1) < 1e-5);
    CHECK(block_difference(mapped(yaml, "map_size: 32, map_filter: 5"), traced, 1) < 1e-5);
    // Without it, half of each texel is farther from the sun than its middle.
    if (is_sun) CHECK_THAT(mean(mapped(yaml, "map_size: 32, map_bias: 0")).x / mean(traced).x, WithinAbs(0.5, 0.05));
}

TEST_CASE("A filtered map turns a shadow's edge into a ramp as wide as the filter", "[shadow_maps]") {
    // A roof covers x < 0 under a sun that is overhead. A texel is 0.1 wide, and so is a pixel.
    const std::string yaml = R"(
camera: {type: orthographic, position: [0, 1, 0], height: 0.1}
film: {size: [8, 1], filter: box}
render: {integrator: whitted, samples: 64}
lights: [{type: sun, irradiance: 3.14159265}]
objects:
- {type: quad, corner: [-2, 0, 2], edge_u: [4, 0, 0], edge_v: [0, 0, -4], material: {type: diffuse, color: 1}}
- {type: quad, corner: [-2, 2, 2], edge_u: [2, 0, 0], edge_v: [0, 0, -4]}
)";
    const Picture hard = mapped(yaml, "map_size: 40"), soft = mapped(yaml, "map_size: 40, map_filter: 4");
    for (int x = 0; x < 8; ++x) {
        CHECK_THAT(pixel(hard, x, 0).x, WithinAbs(x < 4 ? 0 : 1, 1e-3));
        CHECK_THAT(pixel(soft, x, 0).x, WithinAbs(std::clamp((x - 1.5) / 4, 0.0, 1.0), 5e-3));
    }
}

TEST_CASE("What a map cannot hold is traced", "[shadow_maps]") {
    const std::string yaml =
        GENERATE(stage + R"(- {type: sphere, center: [-1, 1, 0], material: {type: transparent, color: [0.9, 0.5, 0.2]}}
- {type: sphere, center: [1, 1, 0], casts_shadows: false}
environment: {color: 0.2}
lights: [{type: sun}, {type: disk, position: [0, 4, 0]}, {type: point, position: [1, 3, 1]}]
integrators: {whitted: {map_size: 8}})",
                 stage + things + "lights: [{type: sun}]\nintegrators: {whitted: {map_size: 1, map_distance: 0.5}}",
                 stage + R"(- {type: quad, corner: [-9, 7, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18]}
lights: [{type: point, position: [0.3, 7, 0.1]}]
integrators: {whitted: {map_size: 8}})");
    CAPTURE(yaml);
    CHECK(block_difference(render(yaml, {{"integrators.whitted.shadows", "map"}}), render(yaml), 1) < 1e-5);
}

TEST_CASE("A plane shades from the sun's map even where it lies beyond the scene's bounds", "[shadow_maps]") {
    const std::string yaml =
        stage + "- {type: plane, point: [0, 6, 0]}\nlights: [{type: sun, direction: [1, -0.1, 0]}]";
    CHECK(mean(mapped(yaml, "map_size: 32")).x == 0);
    const std::string ground =
        stage + "- {type: plane, point: [0, -0.01, 0]}\nlights: [{type: sun, direction: [1, -1, 0]}]";
    CHECK(block_difference(mapped(ground, "map_size: 32"), render(ground), 1) < 0.01);
}

TEST_CASE("The user is told where shadow maps do not apply or do not fit", "[shadow_maps]") {
    const std::string sun = "lights: [{type: sun}]";
    CHECK(warnings_of(stage + sun).empty());
    CHECK_THAT(warnings_of(stage + "lights: [{type: disk}]"), ContainsSubstring("all shadows here are traced"));
    CHECK_THAT(warnings_of(stage + "- {type: sphere, end_transform: {scale: 2}}\n" + sun), ContainsSubstring("moves"));
    CHECK_THAT(warnings_of(stage + "- {type: sphere, shadow_catcher: true}\n" + sun), ContainsSubstring("catcher"));
    CHECK_THROWS_WITH(mapped(stage + "lights: [{type: point}]", "map_size: 8192"),
                      ContainsSubstring("6 shadow maps of 8192 x 8192 texels"));
}
