#include "core/node.hpp"

#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/document.hpp"

using namespace lucida;

namespace {

const Type paint{
    Kind::material,
    "paint",
    "",
    {parameter::textured(parameter::color("color", 0.5, parameter::unit_range, "")),
     parameter::number("roughness", 0.25, parameter::unit_range, ""),
     parameter::choice("finish", {"matte", "gloss"}, ""), parameter::required(parameter::floats("points", 3, ""))}};

}  // namespace

TEST_CASE("A node gives defaults, and widens what it is given") {
    Node node(paint);
    CHECK(node.get<double>("roughness") == 0.25);
    node.set("color", std::int64_t{1}).set("finish", std::string("Gloss"));
    CHECK(node.get<Vector3d>("color") == Vector3d{1, 1, 1});
    CHECK(node.get<std::string>("finish") == "gloss");
    node.unset("color");
    CHECK(node.get<Vector3d>("color") == Vector3d::all(0.5));
}

TEST_CASE("A value that does not fit is refused with its place and cause, and changes nothing") {
    Location where = Location::of_file("room.yaml");
    where.line = 3;
    where.column = 7;
    Node node(paint, "wall");
    node.set("roughness", 0.5);

    CHECK_THROWS_WITH(node.set("roughness", 2.0, where),
                      "room.yaml:3:7: material 'wall': roughness must be at most 1, not 2");
    CHECK_THROWS_WITH(node.set("roughness", std::nan("")), "material 'wall': roughness must be finite, not nan");
    CHECK_THROWS_WITH(node.set("roughness", true), "material 'wall': roughness must be a number");
    CHECK_THROWS_WITH(node.set("colour", 1.0), "unknown paint parameter 'colour'; did you mean 'color'?");
    CHECK_THROWS_WITH(node.set("finish", std::string("x\n")),
                      "material 'wall': unknown finish 'x\\x0a'; choose from matte, gloss");
    CHECK_THROWS_WITH(node.set("points", Array<float>({1, 2})),
                      "material 'wall': points has 2 numbers, which is not a multiple of 3");
    CHECK_THROWS_WITH(node.value("points"), "material 'wall': points is missing");
    CHECK(node.get<double>("roughness") == 0.5);
}

TEST_CASE("Swapped letters in a short name still find the nearest one") {
    const std::array<std::string_view, 3> names{"up", "fov", "iso"};
    CHECK(unknown_name("key", "fvo", names) == "unknown key 'fvo'; did you mean 'fov'?");
}

TEST_CASE("A document keeps its order through edits, and its copies do not see them") {
    Document document;
    Node wall(paint, "wall");
    document.put(wall);
    const NodeId floor = document.put(Node(paint, "floor"));
    const Document before = document;

    document.put(wall.set("roughness", 1.0));
    CHECK(document.all(Kind::material).front()->get<double>("roughness") == 1);
    CHECK(before.find(Kind::material, "wall")->get<double>("roughness") == 0.25);

    CHECK_THROWS_WITH(document.put(Node(paint, "floor")), "material 'floor': another material has this name");
    document.remove(floor);
    CHECK(document.find(floor) == nullptr);
    CHECK(document.find(Kind::material, "floor") == nullptr);
    CHECK(before.find(floor) != nullptr);
}

TEST_CASE("After any edits, a document and its copies hold what plain lists would") {
    std::mt19937 random(1);
    std::vector<std::pair<Document, std::vector<std::shared_ptr<const Node>>>> copies(1);
    for (int edit = 0; edit < 2000; ++edit) {
        if (edit % 200 == 0) copies.push_back(copies[random() % copies.size()]);
        auto& [document, list] = copies[random() % copies.size()];
        const auto place = list.begin() + static_cast<std::ptrdiff_t>(random() % (list.size() + 1));
        if (place == list.end() || random() % 3 == 0) {
            document.put(list.emplace_back(std::make_shared<const Node>(paint, std::to_string(edit))));
        } else if (random() % 3 == 0) {
            document.put(*place = std::make_shared<const Node>(**place));
        } else {
            document.remove((*place)->id());
            list.erase(place);
        }
        REQUIRE(document.all(Kind::material) == list);
        REQUIRE(document.first(Kind::material) == (list.empty() ? nullptr : list.front().get()));
        for (const auto& node : list) {
            REQUIRE(document.find(node->id()) == node.get());
            REQUIRE(document.find(Kind::material, node->name()) == node.get());
        }
    }
}
