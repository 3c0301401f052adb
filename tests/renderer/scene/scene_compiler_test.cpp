#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "import/scene_file.hpp"
#include "renderer/rendering.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("A commit builds only the BVHs that changed, and gives the pixels of a fresh scene", "[scene]") {
    Document document = read_yaml(fmt::format(R"(
film: {{size: [24, 24]}}
render: {{samples: 4}}
materials: {{paint: {{type: diffuse}}, lamp: {{type: emitter}}}}
objects:
- {{name: fixed, type: mesh, {0}, material: paint}}
- {{name: loose, type: mesh, {0}, material: lamp, movable: true, transform: {{translate: [2, 0, 1]}}}}
- {{name: ball, type: sphere, center: [-2, 0, 0]}}
)",
                                              faceted_sphere(3, true)));
    SceneCompiler compiler;
    Monitor monitor;
    const auto builds_after = [&](std::string_view key, std::string_view text) {
        override_value(document, key, text);
        const auto scene = compiler.compile(document, monitor);
        CHECK(render(scene).rgba == render(compile(document)).rgba);
        return scene->statistics.bvh_builds;
    };
    CHECK(builds_after("render.seed", "1") == 4);
    CHECK(builds_after("render.integrator", "whitted") == 0);
    CHECK(builds_after("camera.position", "[0, 1, 6]") == 0);
    CHECK(builds_after("materials.lamp.radiance", "[1, 2, 3]") == 0);
    CHECK(builds_after("objects.fixed.material", "lamp") == 0);
    CHECK(builds_after("objects.ball.radius", "0.5") == 1);
    CHECK(builds_after("objects.loose.transform", "{translate: [2, 1, 1]}") == 1);
    CHECK(builds_after("objects.fixed.transform", "{scale: 0.5}") == 1);
}

TEST_CASE("Each face has its own material, unless the object has one", "[scene]") {
    const std::string scene = R"(
camera: {position: [0, 0, 1], fov: 90}
film: {size: [2, 1], filter: box}
materials: {red: {type: emitter, radiance: [1, 0, 0]}, blue: {type: emitter, radiance: [0, 0, 1]}}
objects:
- {type: mesh, positions: [-3,-2,0, 0,-2,0, 3,-2,0, 3,2,0, 0,2,0, -3,2,0], indices: [0,1,4,5, 1,2,3,4], face_sizes: [4, 4],
   materials: [red, blue], face_materials: [1, 0]}
)";
    const Picture own = render(scene);
    CHECK(pixel(own, 0, 0) == Vector3d{0, 0, 1});
    CHECK(pixel(own, 1, 0) == Vector3d{1, 0, 0});
    CHECK(mean(render(scene, {{"objects.0.material", "red"}})) == Vector3d{1, 0, 0});
    CHECK_THROWS_WITH(render(scene, {{"objects.0.face_materials", "[0, 2]"}}), ContainsSubstring("only 2 materials"));
}

TEST_CASE("What cannot be drawn is refused with its place and cause", "[scene]") {
    const auto refusal = [](std::string_view line, std::string_view cause) {
        CHECK_THROWS_WITH(compile(fmt::format("version: 1\n{}", line)),
                          ContainsSubstring("scene.yaml:2:") && ContainsSubstring(std::string(cause)));
    };
    refusal("film: {size: [60000, 60000]}", "more than the limit");
    refusal("lights: [{type: sun, direction: [0, 0, 0]}]", "must not be zero");
    refusal("objects: [{type: sphere, transform: {scale: [1, 0, 1]}}]", "flattens the sphere");
    refusal("objects: [{type: sphere, radius: 1e10, transform: {scale: 1e10}}]", "units from the origin");
    refusal("objects: [{type: mesh}]", "either a file");
    refusal("objects: [{type: mesh, positions: [0,0,0, 1,0,0, 0,1,0], indices: [0, 1, 3]}]", "3");
}
