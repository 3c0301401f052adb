#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include "scene_text.hpp"

using namespace lucida;

namespace {

bool moves(std::string_view transform, Vector3d from, Vector3d to) {
    const Document document = load_text(fmt::format("objects: [{{type: sphere, transform: {}}}]", transform));
    return length(object(document).get<Transform>("transform").point(from) - to) < 1e-12;
}

std::string replaced(std::string_view text, char old, std::string_view replacement) {
    std::string result;
    for (const char& character : text) result += character == old ? replacement : std::string_view(&character, 1);
    return result;
}

}  // namespace

TEST_CASE("Every section may be left out", "[yaml]") {
    const Document document = load_text(GENERATE("", "# nothing\n", "---\n", "{}", "version: 1\ncamera:\nobjects:\n"));
    for (const Kind kind : {Kind::camera, Kind::film, Kind::render, Kind::environment}) CHECK(document.first(kind));
    CHECK(document.all(Kind::object).empty());
}

TEST_CASE("Values are read with their places", "[yaml]") {
    const Document document = load_text(R"(camera:
  position: [+1, -.5, 2e1]
  fov: 40.
film: {size: [640, 360], filter: Box}
render: {samples: 1e3, max_bounces: 010}
environment: {color: 0.25}
lights: [{type: Sun, name: noon, direction: [0, -1, 0]}]
objects: [{type: sphere, movable: yes, radius: "2"}]
)");
    const Node& camera = *document.first(Kind::camera);
    CHECK(camera.get<Vector3d>("position") == Vector3d{1, -0.5, 20});
    CHECK(camera.get<double>("fov") == 40);
    CHECK(located(camera.where("fov"), "").ends_with("scene.yaml:3:8: "));
    CHECK(document.first(Kind::film)->get<Size2>("size") == Size2{640, 360});
    CHECK(document.first(Kind::film)->get<std::string>("filter") == "box");
    CHECK(document.first(Kind::render)->get<std::int64_t>("samples") == 1000);
    CHECK(document.first(Kind::render)->get<std::int64_t>("max_bounces") == 10);
    CHECK(document.first(Kind::environment)->get<Vector3d>("color") == Vector3d::all(0.25));
    CHECK(document.find(Kind::light, "noon")->type().name == "sun");
    CHECK(object(document).get<bool>("movable"));
    CHECK(object(document).get<double>("radius") == 2);
}

TEST_CASE("A reference is a name, from anywhere in the file, or a definition", "[yaml]") {
    const Document document = load_text(R"(
objects:
  - {type: sphere, material: 木}
  - {type: sphere, material: {type: diffuse, color: {type: checker, color1: 0.125}}}
  - {type: sphere, material: {type: diffuse, color: "1"}}
  - {type: mesh, file: a.ply, materials: [木, {type: glass}]}
materials:
  木: {type: diffuse, color: wood}
textures:
  wood: {image: wood.jpg}
  1: {type: checker}
)");
    const auto texture_of = [&](std::size_t index) -> const Node& {
        return follow(document, follow(document, object(document, index), "material"), "color");
    };
    CHECK(texture_of(0).name() == "wood");
    CHECK(texture_of(1).get<Vector3d>("color1") == Vector3d::all(0.125));
    CHECK(texture_of(2).name() == "1");
    const auto materials = array_of<NodeId>(object(document, 3), "materials");
    REQUIRE(materials.size() == 2);
    CHECK(document.find(materials[0])->name() == "木");
    CHECK(document.find(materials[1])->type().name == "glass");
}

TEST_CASE("Paths start at the file that names them", "[yaml]") {
    const TemporaryFolder folder;
    Monitor monitor;
    const Document document = load_scene(
        folder.write("my scenes/A.YML", "objects: [{type: mesh, file: ../a b.ply}, {type: mesh, file: /b.ply}]"),
        monitor);
    CHECK(object(document, 0).get<std::string>("file") == folder / "my scenes/../a b.ply");
    CHECK(object(document, 1).get<std::string>("file") == "/b.ply");
}

TEST_CASE("Transform steps act in the order in which they are written", "[yaml]") {
    CHECK(moves("[]", {1, 2, 3}, {1, 2, 3}));
    CHECK(moves("{scale: [2, 3, -4]}", {1, 1, 1}, {2, 3, -4}));
    CHECK(moves("[{translate: [1, 0, 0]}, {scale: 2}]", {1, 1, 1}, {4, 2, 2}));
    CHECK(moves("[{scale: 2}, {rotate: {axis: [0, 5, 0], angle: 90}}, {translate: [1, 0, 0]}]", {1, 0, 0}, {1, 0, -2}));
    CHECK(
        moves("{matrix: [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [0, 0, 0, 1]]}", {1, 10, 100}, {325, 773, 1221}));
    CHECK(moves("{matrix: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}", {1, 10, 100}, {325, 773, 1221}));
}

TEST_CASE("Arrays are flat or in rows, and a row of indices is a face", "[yaml]") {
    const Document document = load_text(R"(objects:
  - {type: mesh, positions: [1, 2, 3, 4, 5, 6], indices: [0, 1, 2]}
  - {type: mesh, positions: [[1, 2, 3], [4, 5, 6]], indices: [[0, 1, 2, 3], [4, 5, 6]]}
)");
    CHECK(array_of<float>(object(document, 0), "positions") == std::vector<float>{1, 2, 3, 4, 5, 6});
    CHECK(array_of<float>(object(document, 1), "positions") == std::vector<float>{1, 2, 3, 4, 5, 6});
    CHECK_FALSE(object(document, 0).is_set("face_sizes"));
    CHECK(array_of<std::uint32_t>(object(document, 1), "indices") == std::vector<std::uint32_t>{0, 1, 2, 3, 4, 5, 6});
    CHECK(array_of<std::uint32_t>(object(document, 1), "face_sizes") == std::vector<std::uint32_t>{4, 3});
}

TEST_CASE("Aliases share what they point to, and a map's own keys win over merged ones", "[yaml]") {
    const Document document = load_text(R"(objects:
  - &ball {type: sphere, radius: 2, center: [1, 1, 1], material: {type: glass}}
  - {radius: 3, <<: *ball}
  - {<<: [{radius: 4}, *ball]}
  - {type: mesh, positions: &points [1, 2, 3]}
  - {type: mesh, positions: *points}
  - *ball
)");
    CHECK(object(document, 1).get<double>("radius") == 3);
    CHECK(object(document, 2).get<double>("radius") == 4);
    CHECK(object(document, 2).get<Vector3d>("center") == Vector3d::all(1));
    CHECK(object(document, 5).id() != object(document, 0).id());
    CHECK(document.all(Kind::material).size() == 1);
    CHECK(object(document, 3).value("positions") == object(document, 4).value("positions"));
}

TEST_CASE("A scene reads the same however its editor saved it", "[yaml]") {
    const std::string clean = "camera:\n  fov: 33  # narrow\n\nobjects:\n  - type: sphere\n    radius: 2\n";
    std::string utf16 = "\xff\xfe";
    for (const char character : clean) utf16 += {character, '\0'};
    for (const std::string& text : {replaced(clean, '\n', "\r\n"), replaced(clean, '\n', " \t\n"),
                                    "\xef\xbb\xbf" + clean, replaced(clean, '\n', "\r"), replaced(clean, '#', "# \xe9"),
                                    utf16, "%YAML 1.2\n---\n" + clean + "...\n", clean + "---\n"}) {
        CAPTURE(text);
        const Document document = load_text(text);
        CHECK(document.first(Kind::camera)->get<double>("fov") == 33);
        CHECK(object(document).get<double>("radius") == 2);
    }
}

TEST_CASE("Any number survives being written and read", "[yaml]") {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> exponent(-30, 11);
    std::vector<Vector3d> centers(300);
    std::string text = "objects:\n";
    for (Vector3d& center : centers) {
        center = {std::pow(10, exponent(random)), -std::pow(10, exponent(random)), exponent(random)};
        text += fmt::format("- {{type: sphere, center: [{}, {:.17E}, {:+}]}}\n", center.x, center.y, center.z);
    }
    const Document document = load_text(text);
    std::vector<Vector3d> read;
    for (const auto& node : document.all(Kind::object)) read.push_back(node->get<Vector3d>("center"));
    CHECK(read == centers);
}

TEST_CASE("An empty file gives a warning, as a failed export leaves one", "[yaml]") {
    const TemporaryFolder folder;
    Monitor monitor;
    load_scene(folder.write("a.yaml", ""), monitor);
    CHECK(monitor.take_warnings() == std::vector{folder / "a.yaml" + ": the scene file is empty"});
}

TEST_CASE("Loading a scene can be cancelled", "[yaml]") {
    const TemporaryFolder folder;
    Monitor monitor;
    monitor.cancel();
    CHECK_THROWS_AS(load_scene(folder.write("a.yaml", "version: 1"), monitor), Cancelled);
}
