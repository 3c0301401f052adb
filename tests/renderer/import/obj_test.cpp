#include <algorithm>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_vector.hpp>

#include "support/models.hpp"

namespace lucida {
namespace {

using Catch::Matchers::ContainsSubstring;
using Floats = std::vector<float>;
using Indices = std::vector<std::uint32_t>;

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

LoadedModel load(const std::string& contents) { return LoadedModel(TemporaryFolder().write("m.obj", contents)); }
std::string refusal(const std::string& contents) { return refusal_of(TemporaryFolder().write("m.obj", contents)); }

TEST_CASE("an OBJ keeps its polygons, through all its groups", "[obj]") {
    const LoadedModel model = load(square + "o first\ns 1\nf 1 2 3 4\ng second\nf 4 3 1\n");
    CHECK(model.floats("positions") == Floats{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    CHECK(model.indices("indices") == Indices{0, 1, 2, 3, 3, 2, 0});
    CHECK(model.indices("face_sizes") == Indices{4, 3});
    CHECK(model.floats("normals").empty());
    CHECK_FALSE(model.mesh().is_set("materials"));
    CHECK(model.warnings.empty());
}

TEST_CASE("OBJ indices may count back from their line, or point ahead", "[obj]") {
    CHECK(load(square + "f -1 -2 -4\nv 5 5 5\nf -1 1 6\nv 6 6 6\n").indices("indices") == Indices{3, 2, 0, 4, 0, 5});
}

TEST_CASE("OBJ corners without a normal or a UV get zeros", "[obj]") {
    const LoadedModel model =
        load(square + "vn 0 0 1\nvt 0.5 0.25 9\nf 1 2 3\nf 1//1 2//1 3//1\nvt 0.75\nf 1/1 2/-1 3/2\n");
    CHECK(model.floats("normals") == Floats{0, 0, 1, 0, 0, 0});
    CHECK(model.indices("normal_indices") == Indices{1, 1, 1, 0, 0, 0, 1, 1, 1});
    CHECK(model.floats("uvs") == Floats{0.5, 0.25, 0.75, 0, 0, 0});
    CHECK(model.indices("uv_indices") == Indices{2, 2, 2, 2, 2, 2, 0, 1, 1});
}

TEST_CASE("OBJ faces are flat if the normals that they name were all left out", "[obj]") {
    const LoadedModel model = load(square + "f 1//1 2//2 3//3\n");
    CHECK(model.indices("normal_indices").empty());
    CHECK_THAT(model.warnings, ContainsSubstring("there are no 'vn' lines"));
}

TEST_CASE("an OBJ may be untidy", "[obj]") {
    const LoadedModel model =
        load("\xef\xbb\xbfv 0 -.5 +1 # first\r\n\r\n  V\t1e1 2. 25E-2 1\rv 0 1 \\\r\n 0\r\n# a\\\nF 1 2\\\n3 # last");
    CHECK(model.floats("positions") == Floats{0, -0.5, 1, 10, 2, 0.25, 0, 1, 0});
    CHECK(model.indices("indices") == Indices{0, 1, 2});
    CHECK(model.warnings.empty());
}

TEST_CASE("what an OBJ holds besides faces is warned of once", "[obj]") {
    const LoadedModel model = load(square + "l 1 2\nl 2 3\nf 1 2\nv 0 0 0 1 0 0\nf 1 2 3\n");
    CHECK(model.indices("indices") == Indices{0, 1, 2});
    CHECK_THAT(model.warnings,
               ContainsSubstring("m.obj:5:1: 'l' lines are ignored") && ContainsSubstring("fewer than three corners"));
    CHECK(std::ranges::count(model.warnings, '\n') == 2);
}

TEST_CASE("an OBJ's vertex colours are sRGB, and white where they are left out", "[obj]") {
    const std::string colors = GENERATE("1 0.6 0", "255 153 0");
    const LoadedModel model = load("v 0 0 0\nv 1 0 0 " + colors + "\nv 0 1 0\nf 1 2 3\n");
    CHECK_THAT(model.floats("colors"), Catch::Matchers::Approx(Floats{1, 1, 1, 1, 1, 0.318547F, 0, 1, 1, 1, 1, 1}));
    CHECK(model.follow(model.material(), "color").type().name == "vertex_color");
}

TEST_CASE("a bad OBJ is refused with its place and cause", "[obj]") {
    const auto check = [](const std::string& last_lines, const std::string& message) {
        CHECK_THAT(refusal(square + last_lines), ContainsSubstring("m.obj:5:") && ContainsSubstring(message));
    };
    check("v 1 nan 0\n", "5:5: a vertex needs a number, not 'nan'");
    check("v 40,5 0 0\n", "not '40,5'");
    check("v 1e30 0 0\n", "the limit is");
    check("vn 0 1", "a normal has too few numbers");
    check("f 1 2 5\nf 1 2 3\n", "index 5 is out of range: there are 4 'v' lines");
    check("f 1 2 -5\n", "index -5 is out of range");
    check("f 1/1 2/1 3/2\nvt 0 0\n", "index 2 is out of range: there are 1 'vt' lines");
    check("f 0 1 2\n", "not '0'");
    check("f 1 2 4294967299\n", "not '4294967299'");
    check("f 1 2 3x\n", "not '3x'");
    check("f 1 2", "the file ends in a face");
    check(std::string("f\0 \0", 4), "not UTF-8");
    CHECK_THAT(refusal(square), ContainsSubstring("no faces"));
}

TEST_CASE("Spot has all its triangles and quads", "[obj]") {
    const std::filesystem::path folder = test_files() / "spot";
    const LoadedModel triangles((folder / "spot_triangulated.obj").string());
    CHECK(triangles.floats("positions").size() == 3 * 2930);
    CHECK(triangles.indices("indices").size() == 3 * 5856);
    CHECK(triangles.indices("uv_indices").size() == 3 * 5856);
    CHECK(LoadedModel((folder / "spot_quadrangulated.obj").string()).indices("face_sizes") == Indices(2928, 4));
}

TEST_CASE("of tinyobjloader's test files, only those that are malformed or lack faces or images are refused", "[obj]") {
    for (const auto& entry : std::filesystem::directory_iterator(test_files() / "obj")) {
        if (entry.path().extension() != ".obj") continue;
        const std::string name = entry.path().stem().string();
        const bool is_bad = name.starts_with("invalid-") || name.starts_with("issue-140-") || name == "test-nan" ||
                            name.ends_with("-prim") || name.starts_with("issue-356-");
        const std::string message = refusal_of(entry.path().string());
        CAPTURE(name, message);
        const bool lacks_image = message.find(".mtl:") != std::string::npos && message.ends_with(" is missing");
        CHECK((message.empty() || lacks_image) != is_bad);
    }
}

}  // namespace
}  // namespace lucida
