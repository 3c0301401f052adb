#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_vector.hpp>
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include "import/scene_file.hpp"
#include "renderer/import/gltf_text.hpp"
#include "renderer/rendering.hpp"

namespace lucida {
namespace {

using Catch::Matchers::Approx;
using Catch::Matchers::ContainsSubstring;
using Floats = std::vector<float>;
using Indices = std::vector<std::uint32_t>;

bool is_near(const Vector3d& a, const Vector3d& b) { return length(a - b) < 1e-5; }

TEST_CASE_METHOD(Glb, "strips and fans keep their winding", "[gltf]") {
    add<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    CHECK(LoadedModel(write(one_primitive(bare_square))).indices("indices") == Indices{1, 2, 0, 2, 3, 0});
    const LoadedModel strip(write(one_primitive(R"("mode": 5, "indices": 2, "attributes": {"POSITION": 0})")));
    CHECK(strip.indices("indices") == Indices{0, 1, 3, 1, 2, 3});
}

TEST_CASE_METHOD(Glb, "accessors may be quantised, interleaved and sparse", "[gltf]") {
    add_view(bytes_of<std::int16_t>({-5, 0, 0, 99, 7, 0, 0, 99, 0, 3, 0, 99}), R"(, "byteStride": 8)");
    add_view(bytes_of<std::uint8_t>({2}));
    add_view(bytes_of<std::int16_t>({1, 2, 3}));
    add_accessor(R"("bufferView": 2, "type": "VEC3", "componentType": 5122, "count": 3,
        "sparse": {"count": 1, "indices": {"bufferView": 3, "componentType": 5121}, "values": {"bufferView": 4}})");
    add<std::int8_t>("VEC3", {-128, 0, 0, 0, 127, 0, 0, 0, -127}, R"(, "normalized": true)");
    add<std::uint8_t>("VEC3", {255, 0, 51, 0, 0, 0, 0, 0, 0}, R"(, "normalized": true)");
    add<std::uint16_t>("VEC2", {0, 0, 65535, 65535, 0, 65535}, R"(, "normalized": true)");
    const LoadedModel model(
        write(one_primitive(R"("attributes": {"POSITION": 2, "NORMAL": 3, "COLOR_0": 4, "TEXCOORD_1": 5})")));
    CHECK(model.floats("positions") == Floats{-5, 0, 0, 7, 0, 0, 1, 2, 3});
    CHECK(model.floats("normals") == Floats{-1, 0, 0, 0, 1, 0, 0, 0, -1});
    CHECK(model.floats("colors") == Floats{1, 0, 0.2F, 1, 0, 0, 0, 1, 0, 0, 0, 1});
    CHECK(model.floats("uvs1") == Floats{0, 1, 1, 0, 0, 0});
}

TEST_CASE_METHOD(Glb, "a mesh is morphed and then skinned, and its own node does not move it", "[gltf]") {
    add<float>("VEC3", {0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    add<std::uint8_t>("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0});
    add<float>("VEC4", {1, 0, 0, 0, 0, 1, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
    add<float>("MAT4",
               {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -2, 0, 0, 1});
    const LoadedModel model(write(
        one_primitive(
            R"("mode": 6, "attributes": {"POSITION": 0, "JOINTS_0": 3, "WEIGHTS_0": 4}, "targets": [{"POSITION": 2}])",
            R"({"mesh": 0, "skin": 0, "weights": [0.25], "scale": [9, 9, 9]}, {}, {"translation": [12, 0, 0]})") +
        R"(, "skins": [{"joints": [1, 2], "inverseBindMatrices": 5}])"));
    CHECK_THAT(model.floats("positions"), Approx(Floats{0, 0, 1, 11, 0, 0, 6, 1, 0, 0, 1, 0}));
    CHECK(model.mesh().get<Transform>("transform") == Transform::identity());
}

TEST_CASE_METHOD(Glb, "a node is scaled, turned and moved inside its parent", "[gltf]") {
    const LoadedModel model(write(one_primitive(bare_square, R"(
        {"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [0, 0, 3]},
        {"children": [0], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 10, 0, 0, 1]}, {"mesh": 0})") +
                                  R"(, "scenes": [{"nodes": [2]}, {"nodes": [1]}], "scene": 1)"));
    REQUIRE(model.document.all(Kind::object).size() == 1);
    CHECK(is_near(model.mesh().get<Transform>("transform").point({1, 0, 0}), {10, 2, 6}));
}

TEST_CASE_METHOD(Glb, "instances and lights follow an instance of an object that names the file", "[gltf]") {
    add<float>("VEC3", {0, 0, 1, 0, 0, 2});
    write(one_primitive(bare_square, R"({"mesh": 0},
        {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}},
        {"translation": [0, 1, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}})") +
          R"(, "extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 5, "spot": {}}]}})");
    const std::string second_use = GENERATE("", "\n- {type: mesh, file: m.glb, enabled: false}");
    Monitor monitor;
    const Document scene = load_scene(folder.write("s.yaml", R"(objects:
- {type: instance, object: inner, transform: {translate: [100, 0, 0]}}
- {type: instance, name: inner, object: file, enabled: false}
- {type: mesh, name: file, file: m.glb, enabled: false, transform: {scale: 2}})" +
                                                                 second_use),
                                      monitor);
    const Document expanded = ModelLibrary().expand(scene, monitor);

    const SceneStatistics statistics = compile(expanded)->statistics;
    CHECK(statistics.triangles == 6);
    CHECK(length(statistics.bounds.lower - Vector3f{100, 0, 0}) < 1e-3);
    CHECK(length(statistics.bounds.upper - Vector3f{102, 2, 4}) < 1e-3);
    REQUIRE(expanded.all(Kind::light).size() == 1);
    const Node& light = *expanded.first(Kind::light);
    CHECK(is_near(light.get<Vector3d>("position"), {100, 2, 0}));
    CHECK(is_near(light.get<Vector3d>("direction"), {0, 0, -1}));
    CHECK(is_near(light.get<Vector3d>("intensity"), Vector3d::all(20)));
    CHECK(abs(light.get<double>("angle") - 90) < 1e-9);
}

TEST_CASE_METHOD(Glb, "a crowd of nodes with one mesh becomes one instance, after the first thousand", "[gltf]") {
    std::string nodes = R"({"mesh": 0})";
    for (int i = 1; i < 2000; ++i) nodes += fmt::format(R"(, {{"mesh": 0, "translation": [0, {}, 0]}})", i);
    const LoadedModel model(write(one_primitive(bare_square, nodes)));
    REQUIRE(model.document.all(Kind::object).size() == 1002);
    // The mesh itself comes last.
    const auto& rows = model.document.all(Kind::object)[1000]->get<Array<float>>("transforms");
    REQUIRE(rows.size() == 12'000);
    CHECK(Floats(rows.end() - 12, rows.end()) == Floats{1, 0, 0, 0, 0, 1, 0, 1999, 0, 0, 1, 0});
}

TEST_CASE_METHOD(Glb, "a mesh may be compressed with Draco", "[gltf]") {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const Floats corners{0, 0, 0, 3, 0, 0, 0, 5, 0};
    builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                      draco::FaceIndex(0), corners.data(), &corners[3], &corners[6]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    draco::EncoderBuffer encoded;
    REQUIRE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    add_view({encoded.data(), encoded.size()});
    add_accessor(R"("type": "VEC3", "componentType": 5126, "count": 3)");
    const LoadedModel model(write(one_primitive(R"("attributes": {"POSITION": 2},
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2, "attributes": {"POSITION": 0}}})")));
    CHECK(model.floats("positions") == corners);
    CHECK(model.indices("indices") == Indices{0, 1, 2});
}

TEST_CASE("a buffer is a file with an encoded name, or a data URI", "[gltf]") {
    const TemporaryFolder folder;
    const auto with_uri = [&](const std::string& uri) {
        return folder.write("m.gltf",
                            "\xef\xbb\xbf"
                            R"({"asset": {"version": "2.0"}, "bufferViews": [{"buffer": 0, "byteLength": 9}],
            "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5121, "count": 3}],
            "buffers": [{"byteLength": 9, "uri": ")" +
                                uri + R"("}], )" + one_primitive(R"("attributes": {"POSITION": 0})") + "}");
    };
    folder.write("é b+c.bin", "ABCDEFGHI");
    folder.write("short.bin", "ABC");
    for (const char* uri : {"%C3%A9%20b+c.bin", "é b+c.bin", "data:application/gltf-buffer;base64,QUJDREVGR0hJ"}) {
        CHECK(LoadedModel(with_uri(uri)).floats("positions") == Floats{65, 66, 67, 68, 69, 70, 71, 72, 73});
    }
    CHECK_THAT(refusal_of(with_uri("gone%21.bin")), ContainsSubstring("m.gltf: the buffer 'gone!.bin' is missing"));
    CHECK_THAT(refusal_of(with_uri("short.bin")), ContainsSubstring("m.gltf: buffers[0] ('short.bin') is cut short"));
    CHECK_THAT(refusal_of(with_uri("data:;base64,!!")), ContainsSubstring("buffers[0].uri is empty, or is not valid"));
}

TEST_CASE_METHOD(Glb, "a bad glTF is refused with the place and the cause", "[gltf]") {
    add<std::uint16_t>("SCALAR", {0, 1, 4});
    add_accessor(R"("bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 5)");
    const auto [keys, message] = GENERATE(table<std::string, std::string>({
        {R"("extensionsRequired": ["KHR_texture_transform", "EXT_meshopt_compression"])",
         "not supported: 'EXT_meshopt_compression'"},
        {one_primitive(R"("indices": 2, "attributes": {"POSITION": 0})"),
         "primitives[0] has the index 4, but 4 vertices"},
        {one_primitive(R"("attributes": {"POSITION": 3})"), "accessors[3] reaches past the end"},
        {one_primitive(R"("attributes": {"POSITION": 1})"), "POSITION cannot be an accessor of the type VEC2"},
        {one_primitive(R"("mode": 1, "attributes": {"POSITION": 0})"), "no faces"},
        {one_primitive(bare_square, R"({"mesh": 1})"), "nodes[0].mesh is 1, but there are 1 meshes"},
        {one_primitive(bare_square, R"({"mesh": 0, "scale": 2})"), "nodes[0].scale must be a list of 3 numbers"},
        {one_primitive(bare_square, R"({"children": [1]}, {"children": [0]})"), "its own ancestor"},
        {"\n  oops", "m.glb:2:3: this is not valid JSON"},
    }));
    CHECK_THAT(refusal_of(write(keys)), ContainsSubstring(message));
}

TEST_CASE_METHOD(Glb, "a GLB that is cut short is refused, and one with a changed byte is refused or read", "[gltf]") {
    const std::string whole = contents(one_primitive(R"("mode": 6, "attributes": {"POSITION": 0, "TEXCOORD_0": 1})"));
    std::mt19937 random(1);
    for (std::size_t place = 0; place < whole.size(); ++place) {
        CHECK_FALSE(refusal_of(folder.write("m.glb", whole.substr(0, place))).empty());
        std::string changed = whole;
        changed[place] = "0129-[{\"\xff"[random() % 10];
        CHECK_NOTHROW(refusal_of(folder.write("m.glb", changed)));
    }
}

TEST_CASE("other people's glTF files load without a warning", "[gltf]") {
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(test_files() / "gltf")) {
        if (entry.path().extension() != ".gltf" && entry.path().extension() != ".glb") continue;
        CAPTURE(entry.path());
        CHECK(LoadedModel(entry.path().string()).warnings.empty());
        ++count;
    }
    CHECK(count > 0);
}

}  // namespace
}  // namespace lucida
