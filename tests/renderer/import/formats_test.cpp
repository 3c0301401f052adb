#include <catch2/generators/catch_generators.hpp>

#include "renderer/import/gltf_text.hpp"

namespace lucida {
namespace {

using Catch::Matchers::ContainsSubstring;
using Floats = std::vector<float>;

const Floats corners{0, 0, 0, 2, 0, 0, 0, 0.5, 0};
const std::string text_stl =
    "solid my part\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2e0 0 0\nvertex 0 0.5 "
    "0\nendloop\nendfacet\nendsolid";
const std::string binary_stl =
    "solid" + std::string(75, ' ') + bytes_of<std::uint32_t>({1, 0, 0, 0}) + bytes_of(corners) + "  ";
const std::string off = "OFF\n3 1 0\n0 0 0\n2 0 0\n0 0.5 0\n3 0 1 2\n";

Node mesh_from_memory(std::string_view contents) {
    const std::span bytes = std::as_bytes(std::span(contents));
    return Node(find_type(Kind::object, "mesh")).set("data", Array(std::vector(bytes.begin(), bytes.end())));
}

TEST_CASE("every format gives the same triangle from a file and from memory", "[formats]") {
    const auto [format, contents] = GENERATE(table<std::string, std::string>({
        {"stl", text_stl},
        {"STL",
         "\xef\xbb\xbf SOLID\r\n\r\nFACET NORMAL nan nan nan OUTER LOOP\r\nVERTEX 0 0 0 VERTEX 2 0 0\r\nVERTEX 0 .5 "
         "0\r\nENDLOOP ENDFACET\r\nENDSOLID é\r\n"},
        {"stl", binary_stl},
        {"obj", "v 0 0 0\nv 2 0 0\nv 0 0.5 0\nf 1 2 3\n"},
        {"off", off},
    }));
    const TemporaryFolder folder;
    CHECK(LoadedModel(folder.write("m." + format, contents)).floats("positions") == corners);
    CHECK(LoadedModel(mesh_from_memory(contents).set("format", format)).floats("positions") == corners);
}

TEST_CASE("data needs a format, and no file", "[formats]") {
    CHECK_THROWS_WITH(LoadedModel(mesh_from_memory(off)), ContainsSubstring("data needs a format"));
    CHECK_THROWS_WITH(LoadedModel(mesh_from_memory(off).set("file", std::string("m.off"))),
                      ContainsSubstring("either file or data"));
    CHECK_THROWS_WITH(LoadedModel(mesh_from_memory(off).set("format", std::string("glb"))),
                      ContainsSubstring("data:1:1: this is not valid JSON"));
}

TEST_CASE("an STL that is cut anywhere is refused", "[formats]") {
    const std::string whole = GENERATE(text_stl, binary_stl);
    const TemporaryFolder folder;
    for (std::size_t size = 0; size < whole.size(); ++size) {
        CAPTURE(size);
        CHECK_FALSE(refusal_of(folder.write("m.stl", whole.substr(0, size))).empty());
    }
}

TEST_CASE("a PLY's colours may belong to its vertices or its faces", "[formats]") {
    const std::string colors = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    const std::string vertices =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
    const std::string faces = "element face 1\nproperty list uchar int vertex_indices\n";
    const TemporaryFolder folder;
    const LoadedModel smooth(folder.write(
        "m.ply", vertices + colors + faces + "end_header\n0 0 0 255 0 0\n1 0 0 0 255 0\n0 1 0 0 0 255\n3 0 1 2\n"));
    CHECK(smooth.floats("colors") == Floats{1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1});
    CHECK(smooth.follow(smooth.material(), "color").type().name == "vertex_color");
    const LoadedModel flat(
        folder.write("m.ply", vertices + faces + colors + "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 255 0 255\n"));
    CHECK(flat.floats("colors") == Floats{1, 0, 1, 1});
    CHECK(flat.indices("color_indices") == std::vector<std::uint32_t>{0, 0, 0});
}

TEST_CASE("Assimp gives a model's transforms, materials and textures", "[formats]") {
    const TemporaryFolder folder;
    const std::string path = folder.write("m.x", R"(xof 0303txt 0032
Frame root {
  FrameTransformMatrix { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1;; }
  Mesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,2;;
    MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 10; 0;0;0;; 0.5;0;0;; TextureFilename { "wood.png"; } } }
  }
})");
    CHECK_THAT(refusal_of(path), ContainsSubstring("m.x: the image 'wood.png' is missing"));
    const std::string image = folder.write("wood.png", "");
    const LoadedModel model(path);
    CHECK(model.mesh().get<Transform>("transform").origin == Vector3d{7, 0, 0});
    CHECK(model.material().get<Vector3d>("emission") == Vector3d{0.5, 0, 0});
    CHECK(model.follow(model.material(), "base_color").get<std::string>("image") == image);
    CHECK_THAT(refusal_of(folder.write("m.fbx", "nonsense")), ContainsSubstring("m.fbx: cannot read the model"));
}

}  // namespace
}  // namespace lucida
