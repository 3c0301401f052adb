// Packages that are written here as the 3MF specifications lay them out.
#include <catch2/generators/catch_generators.hpp>
#include <zlib.h>

#include "renderer/import/gltf_text.hpp"
#include "scene/placed_objects.hpp"

namespace lucida {
namespace {

using Catch::Matchers::ContainsSubstring;
using Parts = std::map<std::string, std::string>;

/// Without compression.
std::string zip_of(const Parts& parts) {
    const auto word = [](std::size_t number) { return bytes_of(std::vector{static_cast<std::uint32_t>(number)}); };
    std::string entries, directory;
    for (const auto& [name, data] : parts) {
        const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(data.data()), data.size());
        const std::string header = bytes_of<std::uint16_t>({10, 0, 0, 0, 33}) + word(checksum) + word(data.size()) +
                                   word(data.size()) + word(name.size());
        directory +=
            fmt::format("PK\1\2\24{}{}{}{}{}", '\0', header, std::string(10, '\0'), word(entries.size()), name);
        entries += fmt::format("PK\3\4{}{}{}", header, name, data);
    }
    return entries + directory + "PK\5\6" + word(0) + word(parts.size() * 0x10001) + word(directory.size()) +
           word(entries.size()) + std::string(2, '\0');
}

std::string model(std::string_view resources, std::string_view items = R"(<item objectid="1"/>)",
                  std::string_view attributes = R"(unit="meter")") {
    return fmt::format(
        R"(<?xml version="1.0"?><model {} xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"
        xmlns:m="http://schemas.microsoft.com/3dmanufacturing/material/2015/02"
        xmlns:p="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"
        xmlns:b="http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02">
        <resources>{}</resources><build>{}</build></model>)",
        attributes, resources, items);
}

std::string object(std::string_view triangles = R"(<triangle v1="0" v2="1" v3="2"/>)",
                   std::string_view attributes = {}) {
    return fmt::format(R"(<object id="1" {}><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
        <vertex x="0" y="1" z="0"/></vertices><triangles>{}</triangles></mesh></object>)",
                       attributes, triangles);
}

std::string package(const std::string& main, Parts parts = {}) {
    parts["3D/main.model"] = main;
    parts["_rels/.rels"] = R"(<Relationships><Relationship Target="/3D/main.model" Id="a"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)";
    return zip_of(parts);
}

TEST_CASE("a 3MF's items and components place objects from any part, in metres", "[formats]") {
    const std::string main = model(R"(<object id="1"><components>
        <component p:path="/3D/Objects/a.model" objectid="1" transform="0 1 0 -1 0 0 0 0 1 10 0 0"/></components></object>)",
                                   R"(<item objectid="1" transform="2 0 0 0 2 0 0 0 2 0 0 5"/><item objectid="1"/>)",
                                   R"(requiredextensions="p")");
    const LoadedModel loaded(
        TemporaryFolder().write("m.3mf", package(main, {{"3D/Objects/a.model", model(object(), "")}})));
    const std::vector<PlacedObject> placed = place_objects(loaded.document);
    REQUIRE(placed.size() == 2);
    CHECK(length(placed[0].to_world.motion().start.point({1, 0, 0}) - Vector3d{0.020, 0.002, 0.005}) < 1e-12);
    CHECK(length(placed[1].to_world.motion().start.point({1, 0, 0}) - Vector3d{0.010, 0.001, 0}) < 1e-12);
    CHECK(placed[0].source == placed[1].source);
}

TEST_CASE("each triangle of a 3MF has its own colours or texture", "[formats]") {
    const std::string main = model(R"(
        <basematerials id="2"><base name="a" displaycolor="#FF0000"/><base name="b" displaycolor="#00ff00FF"/></basematerials>
        <m:colorgroup id="3"><m:color color="#0000FF"/><m:color color="#BCBCBC"/></m:colorgroup>
        <m:texture2d id="4" path="/3D/wood.png" tilestyleu="mirror"/>
        <m:texture2dgroup id="5" texid="4"><m:tex2coord u="0.25" v="0.5"/><m:tex2coord u="1" v="0"/></m:texture2dgroup>)" +
                                   object(R"(<triangle v1="0" v2="1" v3="2"/><triangle v1="0" v2="1" v3="2" p1="0"/>
            <triangle v1="0" v2="1" v3="2" pid="3" p1="0" p2="1" p3="0"/>
            <triangle v1="0" v2="1" v3="2" pid="5" p1="1" p2="0" p3="1"/>)",
                                          R"(pid="2" pindex="1")"));
    const TemporaryFolder folder;
    CHECK_THAT(refusal_of(folder.write("m.3mf", package(main))),
               ContainsSubstring("m.3mf: the part '/3D/wood.png' is missing"));

    const LoadedModel loaded(folder.write("m.3mf", package(main, {{"3D/wood.png", "pixels"}})));
    const auto color_at = [&](std::size_t corner) {
        const std::vector<float> colors = loaded.floats("colors");
        const std::size_t first = std::size_t{4} * loaded.indices("color_indices").at(corner);
        return Vector3f{colors.at(first), colors.at(first + 1), colors.at(first + 2)};
    };
    CHECK(color_at(2) == Vector3f{0, 1, 0});
    CHECK(color_at(5) == Vector3f{1, 0, 0});
    CHECK(color_at(6) == Vector3f{0, 0, 1});
    CHECK(abs(color_at(7).x - 0.503F) < 0.001F);
    CHECK(loaded.floats("uvs").at(std::size_t{2} * loaded.indices("uv_indices").at(10)) == 0.25F);
    const std::vector<std::uint32_t> slots = loaded.indices("face_materials");
    CHECK(loaded.follow(loaded.material(slots.at(0)), "color").type().name == "vertex_color");
    const Node& image = loaded.follow(loaded.material(slots.at(3)), "color");
    CHECK(image.get<Array<std::byte>>("data").size() == 6);
    CHECK(image.get<std::string>("wrap_u") == "mirror");
}

TEST_CASE("a bad 3MF is refused with its cause", "[formats]") {
    const auto [main, cause] = GENERATE(table<std::string, std::string>({
        {model(object(R"(<triangle v1="0" v2="1" v3="3"/>)")), "'/3D/main.model': <triangle v3='3'> is out of range"},
        {model(object(R"(<triangle v1="0" v2="1" v3="2" pid="9" p1="0"/>)")), "pid='9'> points to nothing"},
        {model(R"(<object id="1"><components><component objectid="1"/></components></object>)"), "holds itself"},
        {model(object(), R"(<item objectid="1" transform="1 0 0"/>)"), "must be 12 numbers"},
        {model(object(), "", R"(requiredextensions="b")"), "beamlattice"},
        {model(object(), ""), "no faces"},
        {model("<object"), "not valid XML"},
    }));
    CHECK_THAT(refusal_of(TemporaryFolder().write("m.3mf", package(main))), ContainsSubstring(cause));
}

TEST_CASE("a 3MF with a changed or missing byte is refused, or gives the same mesh", "[formats]") {
    const std::string whole = package(model(object()));
    const TemporaryFolder folder;
    for (std::size_t at = 0; at < whole.size(); at += 3) {
        for (const std::string& broken : {whole.substr(0, at), std::string(whole).replace(at, 1, "\1")}) {
            const std::string path = folder.write("m.3mf", broken);
            CAPTURE(at);
            if (refusal_of(path).empty())
                CHECK(LoadedModel(path).floats("positions") == std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0});
        }
    }
}

}  // namespace
}  // namespace lucida
