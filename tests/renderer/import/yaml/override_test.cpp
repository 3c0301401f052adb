#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "scene_text.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

namespace {

constexpr std::string_view scene = R"(
camera: {fov: 30}
materials:
  gold: {type: metal}
  gold.001: {type: metal, color: {type: checker}}
objects:
  - {type: sphere, material: gold}
  - {type: sphere, name: ball, material: gold.001}
)";

}  // namespace

TEST_CASE("A dotted key changes one value", "[yaml]") {
    Document document = load_text(scene);
    override_value(document, "render.max_bounces", "4");
    override_value(document, "camera.position", "[0,1,2]");
    override_value(document, "materials.gold.roughness", "0.125");
    override_value(document, "materials.gold.001.roughness", "0.75");
    override_value(document, "materials.gold.001.color.color1", "0.375");
    override_value(document, "objects.0.radius", "5");
    override_value(document, "objects.ball.radius", "6");

    CHECK(document.first(Kind::render)->get<std::int64_t>("max_bounces") == 4);
    CHECK(document.first(Kind::camera)->get<Vector3d>("position") == Vector3d{0, 1, 2});
    CHECK(document.first(Kind::camera)->get<double>("fov") == 30);
    CHECK(object(document, 0).get<double>("radius") == 5);
    CHECK(object(document, 1).get<double>("radius") == 6);
    CHECK(follow(document, object(document, 0), "material").get<double>("roughness") == 0.125);
    const Node& second = follow(document, object(document, 1), "material");
    CHECK(second.get<double>("roughness") == 0.75);
    CHECK(follow(document, second, "color").get<Vector3d>("color1") == Vector3d::all(0.375));
}

TEST_CASE("An override takes names and definitions, with paths from the working directory", "[yaml]") {
    Document document = load_text(scene);
    override_value(document, "objects.ball.material", "gold");
    override_value(document, "materials.gold.color", "{image: maps/a.png}");
    const Node& material = follow(document, object(document, 1), "material");
    CHECK(follow(document, material, "color").get<std::string>("image") == "maps/a.png");
}

TEST_CASE("An override removes the inline definitions that nothing uses any more", "[yaml]") {
    Document document = load_text(R"(
materials: {gold: {type: metal}}
objects:
  - {type: sphere, material: &paint {type: diffuse, color: {type: checker}}}
  - {type: sphere, material: *paint}
  - {type: sphere, material: gold}
)");
    const auto counts = [&] {
        return std::pair{document.all(Kind::material).size(), document.all(Kind::texture).size()};
    };
    using Counts = decltype(counts());
    for (int i = 0; i < 3; ++i) override_value(document, "objects.0.material", "{type: glass}");
    CHECK(counts() == Counts{3, 1});
    override_value(document, "objects.1.material", "gold");
    CHECK(counts() == Counts{2, 0});

    // A host holds the handle of a node that it has made, and may use it again.
    const NodeId hosts = document.put(Node(follow(document, object(document, 0), "material").type()));
    document.put(Node(object(document, 2)).set("material", hosts));
    for (const char* key : {"objects.1.material", "objects.2.material"}) override_value(document, key, "{type: glass}");
    CHECK(document.find(hosts));
    CHECK(document.find(Kind::material, "gold"));
}

TEST_CASE("A wrong override names its key and changes nothing", "[yaml]") {
    const auto [key, text, cause] = GENERATE(table<std::string, std::string, std::string>(
        {{"rendr.seed", "1", "did you mean 'render'?"},
         {"render.max_bounce", "1", "did you mean 'max_bounces'?"},
         {"render", "1", "render.PARAMETER"},
         {"materials.gold", "1", "materials.NAME.PARAMETER"},
         {"materials.golt.roughness", "1", "did you mean 'gold'?"},
         {"objects.2.radius", "1", "the scene has 2, counted from 0"},
         {"objects..radius", "1", "unknown object ''"},
         {"camera.position.x", "1", "set it as a whole"},
         {"camera.position", "[0,1", "expected ',' or ']'"},
         {"camera.fov", "40,5", "the decimal mark is a point"},
         {"camera.fov", "", "not empty"},
         {"camera.fov", "-1", "at least"},
         {"objects.0.material", "{type: metal, color: {type: checker}, roughness: x}", "must be a number"}}));
    Document document = load_text(scene);
    const Document before = document;
    CHECK_THROWS_WITH(override_value(document, key, text), StartsWith(key + ": ") && ContainsSubstring(cause));
    for (const Kind kind : {Kind::camera, Kind::render, Kind::texture, Kind::material, Kind::object}) {
        CHECK(document.all(kind) == before.all(kind));
    }
}
