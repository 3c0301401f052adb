#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "renderer/import/yaml/scene_text.hpp"

namespace lucida {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Project : TemporaryFolder {
    Document load(std::string_view text) const {
        Monitor monitor;
        return load_scene(write("scene.yaml", text), monitor);
    }
};

TEST_CASE_METHOD(Project, "included files merge, and the including file wins", "[include]") {
    write("parts/set.yaml", R"(
camera: {fov: 10}
render: {samples: 3}
materials: {paint: {type: diffuse}}
objects: [{type: mesh, file: a.obj, material: paint}, {type: quad, name: hero}])");
    const Document scene = load(R"(
camera: {fov: 20}
materials: {paint: {type: glass}}
objects: [{type: sphere, name: hero}]
include: [parts/set.yaml])");
    CHECK(scene.first(Kind::camera)->get<double>("fov") == 20);
    CHECK(scene.first(Kind::render)->get<std::int64_t>("samples") == 3);
    REQUIRE(scene.all(Kind::object).size() == 2);
    CHECK(object(scene, 0).get<std::string>("file") == *this / "parts/a.obj");
    CHECK(follow(scene, object(scene, 0), "material").type().name == "glass");
    CHECK(object(scene, 1).type().name == "sphere");
}

TEST_CASE_METHOD(Project, "a file counts once however often it is included, and nesting has a limit", "[include]") {
    for (int i = 0; i < 40; ++i) {
        write(fmt::format("{}.yaml", i),
              fmt::format("include: [{0}.yaml, ./{0}.yaml]\nobjects: [{{type: quad}}]", i + 1));
    }
    write("40.yaml", "version: 1");
    CHECK(load("include: 10.yaml").all(Kind::object).size() == 30);
    CHECK_THROWS_WITH(load("include: 0.yaml"), ContainsSubstring("more than 32 deep"));
}

TEST_CASE_METHOD(Project, "a bad include is refused where it is written", "[include]") {
    write("back.yaml", "\ninclude: [scene.yaml]");
    write("wrong.yaml", "\n\ncamera: {fob: 3}");
    CHECK_THROWS_WITH(load("include: [back.yaml]"),
                      ContainsSubstring("back.yaml:2:11: 'scene.yaml' ends up including"));
    CHECK_THROWS_WITH(load("include: [gone.yaml]"), ContainsSubstring("scene.yaml:1:11: cannot include 'gone.yaml'"));
    CHECK_THROWS_WITH(load("include: [wrong.yaml]"), ContainsSubstring("wrong.yaml:3:10"));
    CHECK_THROWS_WITH(load("include: {a: b}"), ContainsSubstring("must be a file name"));
}

}  // namespace
}  // namespace lucida
