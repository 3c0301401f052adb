#include <catch2/generators/catch_generators.hpp>

#include "support/models.hpp"

namespace lucida {
namespace {

using Catch::Matchers::ContainsSubstring;

const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

std::string write_with(const TemporaryFolder& folder, const std::string& statements) {
    folder.write("m.mtl", "newmtl a\n" + statements);
    return folder.write("m.obj", vertices + "mtllib m.mtl\nusemtl a\nf 1 2 3\n");
}
LoadedModel load_with(const std::string& statements) { return LoadedModel(write_with(TemporaryFolder(), statements)); }

const Node& texture_of(const LoadedModel& model, std::string_view parameter) {
    return model.follow(model.material(), parameter);
}

TEST_CASE("MTL statements choose the type of material", "[mtl]") {
    const auto [statements, type] = GENERATE(table<std::string, std::string>({
        {"", "diffuse"},
        {"Kd 1 0 0\nKs 0 0 0\nKe 0 0 0\nillum 2", "diffuse"},
        {"Kd 1 0 0\nKs 1 1 1\nillum 1", "diffuse"},
        {"Kd 1 0 0\nKs 1 1 1", "blinn_phong"},
        {"Ks 1 1 1\nillum 3", "metal"},
        {"Ks 1 1 1\nillum 5", "metal"},
        {"illum 7", "glass"},
        {"illum 4\nd 0.2", "glass"},
        {"illum 4\nKd 0.5 0.5 0.5\nTf 1 1 1\nNi 1", "diffuse"},
        {"illum 4\nd 1\nTr 0", "diffuse"},
        {"illum 4\nTr 1\nd 1", "diffuse"},
        {"Kd 1 1 1\nKe 0 0 2", "emitter"},
        {"Kd 1 1 1\nKe 0 0 0.5", "principled"},
        {"Kd 0 0 1\nNi 1.5\nd 0.5\nillum 9", "mix"},
        {"Kd 1 0 0\nPr 0.3", "principled"},
        {"Kd 1 0 0\nd 1\nTr 0", "diffuse"},
        {"Kd 1 0 0\nTr 0.25", "mix"},
    }));
    CAPTURE(statements);
    const LoadedModel model = load_with(statements);
    CHECK(model.material().type().name == type);
    CHECK(model.warnings.empty());
}

TEST_CASE("Blender's Ks is no highlight of that strength", "[mtl]") {
    const TemporaryFolder folder;
    const std::string path = write_with(folder, "");
    folder.write("m.mtl", "# Blender 3.4.1 MTL File: 'None'\nnewmtl a\nNs 490\nKd 1 0 0\nKs 0.5 0.5 0.5\nillum 2\n");
    const LoadedModel model(path);
    REQUIRE(model.material().type().name == "principled");
    CHECK(abs(model.material().get<double>("roughness") - 0.3) < 1e-6);
}

TEST_CASE("Tf is the transmission in Blender's exports alone", "[mtl]") {
    const auto [first_line, transmission] = GENERATE(table<std::string, double>({{"# Blender 3.4.1", 0.75}, {"#", 0}}));
    const TemporaryFolder folder;
    const std::string path = write_with(folder, "");
    folder.write("m.mtl", first_line + "\nnewmtl a\nKd 1 1 1\nillum 2\nPr 0\nTf 0.75 0.75 0.75\n");
    CHECK(LoadedModel(path).material().get<double>("transmission") == transmission);
}

TEST_CASE("a map is found in quotes, before its options, or by the end of its path", "[mtl]") {
    const std::string statement =
        GENERATE(R"(map_Kd -s 2 3 "maps/old oak.png")", "map_Kd maps/old oak.png  -s 2 3 # wood",
                 R"(map_Kd -s 2 3 C:\Users\me\My Models\chair\Maps\old oak.png)");
    CAPTURE(statement);
    const TemporaryFolder folder;
    const std::string image = folder.write("maps/old oak.png", "");
    const LoadedModel model(write_with(folder, statement));
    CHECK(texture_of(model, "color").get<std::string>("image") == image);
    CHECK(texture_of(model, "color").get<Vector2d>("scale").y == 3);
}

TEST_CASE("a map that is only a dot is no map", "[mtl]") {
    CHECK(load_with("Kd 1 0 0\nmap_Kd .").material().get<Vector3d>("color") == Vector3d{1, 0, 0});
}

TEST_CASE("MTL numbers reach the material", "[mtl]") {
    const LoadedModel shiny = load_with("Ka 1 1 1\r\n\tkd 0.5 0.25 0 # orange\r\nKS 0.125\r\nNs 40\r\n");
    CHECK(shiny.material().get<Vector3d>("ambient") == Vector3d{0, 0, 0});
    CHECK(shiny.material().get<Vector3d>("diffuse") == Vector3d{0.5, 0.25, 0});
    CHECK(shiny.material().get<Vector3d>("specular") == Vector3d::all(0.125));
    CHECK(shiny.material().get<double>("exponent") == 40);

    const LoadedModel gold = load_with("Kd 1 0.75 0.25\nKs 0.5 0.5 0.5\nNs 250\nillum 3");
    CHECK(gold.material().get<Vector3d>("color") == Vector3d{1, 0.75, 0.25});
    CHECK(gold.material().get<double>("roughness") == 0.5);

    CHECK(load_with("illum 7\nNi 1.25").material().get<double>("ior") == 1.25);
    CHECK(load_with("Ke 17 12 4").material().get<Vector3d>("radiance") == Vector3d{17, 12, 4});
}

TEST_CASE("what an MTL cannot have is warned of, and what is not a number is refused", "[mtl]") {
    const LoadedModel model = load_with("Kd 2 0.5 -1\ndisp b.png\nTr 1");
    CHECK(model.material().get<Vector3d>("color") == Vector3d{1, 0.5, 0});
    CHECK_THAT(model.warnings, ContainsSubstring("m.mtl:2:1: Kd is out of range") &&
                                   ContainsSubstring("m.mtl:3:1: 'disp' is ignored") &&
                                   ContainsSubstring("m.mtl:4:1: 'Tr 1' is taken as opaque"));
    CHECK_THAT(refusal_of(write_with(TemporaryFolder(), "map_Kd gone.png")),
               ContainsSubstring("m.mtl:2:1: the image 'gone.png' is missing"));
    CHECK_THAT(refusal_of(write_with(TemporaryFolder(), "Kd 0,5 0,5 0,5")),
               ContainsSubstring("m.mtl:2:4: a colour needs a number, not '0,5'"));
}

TEST_CASE("an MTL's physical statements and its opacity reach a principled material", "[mtl]") {
    const LoadedModel model = load_with("Kd 1 0 0\nPr 0.25\nPm 0.5\nPc 0.75\nTr 0.125");
    CHECK(model.material().get<double>("roughness") == 0.25);
    CHECK(model.material().get<double>("metallic") == 0.5);
    CHECK(model.material().get<double>("coat") == 0.75);
    CHECK(model.material().get<double>("alpha") == 0.875);
}

TEST_CASE("an MTL's bump map is a normal map if it looks like one", "[mtl]") {
    const TemporaryFolder folder;
    folder.write("blue.ppm", "P3 1 1 255 128 128 255\n");
    folder.write("grey.ppm", "P3 1 1 255 90 90 90\n");
    const auto relief = [&](const std::string& statement) {
        return texture_of(LoadedModel(write_with(folder, statement)), "normal").type().name;
    };
    CHECK(relief("map_Bump -bm 1 blue.ppm") == "normal_map");
    CHECK(relief("bump grey.ppm") == "bump");
    CHECK(relief("norm grey.ppm") == "normal_map");
}

TEST_CASE("an MTL's mask is its image's alpha only if that hides something", "[mtl]") {
    using namespace std::string_literals;
    const auto [alpha, channel] = GENERATE(table<char, std::string>({{'\x7f', "alpha"}, {'\xff', "color"}}));
    const TemporaryFolder folder;
    folder.write("mask.tga", "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08"s + "aaa" + alpha);
    const LoadedModel model(write_with(folder, "Pr 1\nmap_d mask.tga"));
    CHECK(texture_of(model, "alpha").get<std::string>("channel") == channel);
}

TEST_CASE("an MTL's image is found however its name is written", "[mtl]") {
    const auto [written, stored] = GENERATE(table<std::string, std::string>({
        {"old wood 2.png", "old wood 2.png"},
        {"карты\\木目.png", "карты/木目.png"},
        {"-bm 2 -cc on -clamp off 1.png", "1.png"},
        {"Maps\\WOOD.PNG", "maps/wood.png"},
        {R"(C:\Users\Ana\My Maps\wood.png)", "wood.png"},
        {"wood #2.png  # the floor", "wood #2.png"},
    }));
    const TemporaryFolder folder;
    const std::string image = folder.write(stored, "");
    const LoadedModel model(write_with(folder, "map_Kd " + written));
    CHECK(model.warnings.empty());
    CHECK(texture_of(model, "color").get<std::string>("image") == image);
}

TEST_CASE("map options move and scale the image", "[mtl]") {
    const auto [options, scale, offset] = GENERATE(table<std::string, Vector2d, Vector2d>({
        {"-s 2 2 1", {2, 2}, {0, 0}},
        {"-o 0.5 0.25 -s 2 3", {2, 3}, {0.5, 0.25}},
        {"-s 4 -o -0.5", {4, 1}, {-0.5, 0}},
    }));
    const TemporaryFolder folder;
    folder.write("a b.png", "");
    const LoadedModel model(write_with(folder, "map_Kd " + options + " a b.png"));
    CHECK(texture_of(model, "color").get<Vector2d>("scale") == scale);
    CHECK(texture_of(model, "color").get<Vector2d>("offset") == offset);
}

TEST_CASE("faces take materials by name from several libraries", "[mtl]") {
    const TemporaryFolder folder;
    folder.write("my paints.mtl", "newmtl Material #1\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0\nnewmtl spare\nbump x\n");
    folder.write("sub/цвета.mtl", "newmtl  синий \nKd 0 0 1\n");
    folder.write("late.mtl", "newmtl late\nKd 1 1 0\n");
    std::string obj = vertices + "mtllib my paints.mtl sub\\цвета.mtl\nf 1 2 3\n";
    for (const std::string name : {"Material #2", "синий", "Material #2", "late", "absent"}) {
        obj += "usemtl " + name + "\nf 1 2 3\n";
    }
    const LoadedModel model(folder.write("m.obj", obj + "mtllib late.mtl\n"));

    CHECK(model.indices("face_materials") == std::vector<std::uint32_t>{0, 1, 2, 1, 3, 4});
    CHECK_FALSE(model.material(0).is_set("color"));
    CHECK(model.material(1).get<Vector3d>("color") == Vector3d{0, 1, 0});
    CHECK(model.material(2).get<Vector3d>("color") == Vector3d{0, 0, 1});
    CHECK(model.material(3).get<Vector3d>("color") == Vector3d{1, 1, 0});
    CHECK(model.material(4).id() == model.material(0).id());
    CHECK(model.warnings == folder / "m.obj:14:8: no MTL file defines 'absent', so it is the default grey\n");
}

TEST_CASE("a missing MTL is one warning", "[mtl]") {
    const TemporaryFolder folder;
    const LoadedModel model(folder.write("m.obj", vertices + "mtllib gone.mtl\nusemtl a\nf 1 2 3\n"));
    CHECK_FALSE(model.mesh().is_set("materials"));
    CHECK(model.warnings == folder / "m.obj:4:8: 'gone.mtl' is missing, so its materials are the default grey\n");
}

TEST_CASE("the Cornell box with water has a mirror, two glasses and a lamp", "[mtl]") {
    const LoadedModel model((test_files() / "cornell-boxes/CornellBox-Water.obj").string());
    std::map<std::string_view, int> types;
    for (const auto& material : model.document.all(Kind::material)) ++types[material->type().name];
    CHECK(types == std::map<std::string_view, int>{{"diffuse", 5}, {"emitter", 1}, {"glass", 2}, {"metal", 1}});
    CHECK(model.warnings.empty());
}

}  // namespace
}  // namespace lucida
