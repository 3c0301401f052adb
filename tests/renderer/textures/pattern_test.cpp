#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include "renderer/rendering.hpp"

using namespace lucida;

TEST_CASE("Patterns give the colours that Cycles renders", "[textures]") {
    // From Blender 5.3, and from 3.4 for Jenkins' hash.
    const auto [pattern, expected] = GENERATE(table<std::string, Vector3d>({
        {"noise, scale: 1.5, octaves: 3.5, distortion: 0.4, output: color", {0.42226, 0.53015, 0.3098}},
        {"noise, scale: 1.5, octaves: 2, dimensions: 4, w: 0.8, output: color", {0.4799, 0.62138, 0.51768}},
        {"voronoi, scale: 1.5, output: color", {0.40684, 0.05374, 0.44082}},
        {"voronoi, scale: 1.5, output: color, hash: jenkins", {0.2885, 0.56699, 0.84159}},
        {"voronoi, scale: 1.5, dimensions: 2, feature: smooth", Vector3d::all(0.39415)},
        {"voronoi, scale: 1.5, output: edge, hash: jenkins", Vector3d::all(0.03162)},
        {"white_noise", {0.2168, 0.56058, 0.37001}},
        {"bricks, scale: 1.5, mortar: 0.1, mortar_smoothness: 1, color1: [1, 0, 0], color2: [0, 1, 0], mortar_color: "
         "[0, 0, 1]",
         {0.10736, 0.61089, 0.28175}},
    }));
    CAPTURE(pattern);
    const Picture picture = render(fmt::format(
        "camera: {{fov: 1}}\nfilm: {{size: [1, 1]}}\nobjects: [{{type: sphere, material: {{type: emitter, radiance: "
        "{{type: {}, coordinates: {{type: math, a: [0.37, -1.21, 2.6]}}}}}}}}]",
        pattern));
    CHECK(length(mean(picture) - expected) < 1e-4);
}
