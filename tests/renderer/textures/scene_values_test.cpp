#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "renderer/rendering.hpp"

using namespace lucida;

namespace {

/// What a texture gives at (1, 2, 0), on a quad that is stretched along X and seen from (1, 2, 4).
Vector3d seen(std::string_view texture, std::string_view object = {}) {
    return mean(render(fmt::format(
               "camera: {{position: [1, 2, 4], look_at: [1, 2, 0], fov: 1e-4}}\nfilm: {{size: [1, 1]}}\n"
               "objects: [{{type: quad, edge_u: [4, 0, 0], edge_v: [0, 4, 0], {} material: {{type: emitter, radiance: "
               "{{type: math, operation: add, a: {}, b: 10}}}}}}]",
               object, texture))) -
           Vector3d::all(10);
}

bool is_near(const Vector3d& a, const Vector3d& b, double tolerance = 1e-4) { return length(a - b) < tolerance; }

}  // namespace

TEST_CASE("Textures go between the spaces of the world, the object and the camera", "[textures]") {
    CHECK(is_near(seen("{type: transform, value: {type: coordinates, source: world}, to: camera}"), {0, 0, -4}));
    CHECK(is_near(seen("{type: transform, value: [1, 1, 0], from: camera, to: object}"), {0.5, 0.75, 1}));
    CHECK(is_near(seen("{type: transform, value: [1, 1, 0], from: camera, quantity: vector}"), {1, 1, 0}));
    CHECK(is_near(
        seen("{type: transform, value: [3, 8, 0], from: object, quantity: normal}", "transform: {scale: [1, 2, 1]},"),
        {0.6, 0.8, 0}));
    CHECK(is_near(seen("{type: coordinates, source: to_viewer}"), {0, 0, 1}));
    CHECK(is_near(seen("{type: coordinates, source: tangent}"), {1, 0, 0}));
}

TEST_CASE("Window coordinates follow the picture, whatever the camera", "[textures]") {
    for (const std::string_view camera : {"fov: 50, shift: [0.2, -0.1]", "type: orthographic"}) {
        const Picture picture =
            render(fmt::format("camera: {{{}}}\nfilm: {{size: [40, 20]}}\nobjects: [{{type: quad, corner: [-50, -50, "
                               "0], edge_u: [100, 0, 20], edge_v: [0, 100, -50], "
                               "material: {{type: emitter, radiance: {{type: coordinates, source: window}}}}}}]",
                               camera));
        CHECK(is_near(pixel(picture, 30, 4), {30.5 / 40, 1 - 4.5 / 20, 0}, 3e-3));
    }
}

TEST_CASE("Objects hand their own values to a material, and copies get random numbers", "[textures]") {
    CHECK(is_near(seen("{type: object_value}", "color: [0.1, 0.2, 0.3],"), {0.1, 0.2, 0.3}));
    CHECK(is_near(seen("{type: object_value, value: index}", "index: 7,"), {7, 7, 7}));
    const auto scene = compile(
        "objects: [{type: instance, random: [0.25], transforms: [1,0,0,0, 0,1,0,0, 0,0,1,0, 1,0,0,3, 0,1,0,0, 0,0,1,0, "
        "1,0,0,6, 0,1,0,0, 0,0,1,0], "
        "object: {type: sphere, enabled: false, material: {type: diffuse, color: {type: object_value, value: "
        "random}}}}]");
    const auto& values = scene->materials.scene.objects;
    REQUIRE(values.size() == 3);
    CHECK(values[0].random == 0.25F);
    CHECK(values[1].random != values[2].random);
    CHECK(compile("objects: [{type: sphere}]")->materials.scene.objects.empty());
}

TEST_CASE("A material may differ for the camera and for shadow rays", "[textures]") {
    CHECK(is_near(seen("{type: ray, kind: camera}"), {1, 1, 1}));
    CHECK(is_near(seen("{type: ray, kind: glossy}"), {0, 0, 0}));
    // The camera is under a black roof, which lets half of the sun through.
    const Picture floor = render(
        "camera: {position: [0.5, 0.5, 1], look_at: [0.5, 0.5, 0], fov: 1}\nfilm: {size: [1, 1]}\n"
        "lights: [{type: sun, direction: [0, 0, -1], irradiance: 3.14159265}]\n"
        "objects: [{type: quad, material: {type: diffuse, color: 1}}, {type: quad, corner: [0, 0, 2], material: "
        "{type: mix, factor: {type: ray, kind: shadow}, first: {type: diffuse, color: 0}, second: {type: transparent, "
        "color: 0.5}}}]");
    CHECK(is_near(mean(floor), {0.5, 0.5, 0.5}));
}

TEST_CASE("An environment may be a texture, whose image is kept while it stays the same", "[textures]") {
    const std::string environment =
        "environment: {texture: {type: math, operation: add, a: {type: coordinates, source: world}, b: 1}, resolution: "
        "250, transform: {rotate: {axis: [1, 2, 3], angle: 50}}}\n";
    const Picture picture =
        render("camera: {position: [0, 0, 0], look_at: [2, -1, 2], fov: 1e-3}\nfilm: {size: [1, 1]}\n" + environment);
    CHECK(is_near(mean(picture), Vector3d{5, 2, 5} / 3, 1e-3));

    SceneCompiler compiler;
    Monitor monitor;
    const auto map_of = [&](std::string_view yaml) {
        return compiler.compile(read_yaml(yaml), monitor)->lights.environment.map;
    };
    const auto first = map_of("environment: {texture: {type: noise}, resolution: 16}");
    CHECK(map_of("environment: {texture: {type: noise}, resolution: 16, strength: 2}") == first);
    CHECK(map_of("environment: {texture: {type: noise, scale: 3}, resolution: 16}") != first);
    CHECK_THROWS_WITH(compile("environment: {texture: {type: noise}, pixels: [1], size: [1, 1]}"),
                      Catch::Matchers::ContainsSubstring("not both"));
}
