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

TEST_CASE("a binary STL whose count was never filled in is read to its end", "[formats]") {
    CHECK(LoadedModel(TemporaryFolder().write("m.stl", std::string(binary_stl).replace(80, 1, 1, '\0')))
              .floats("positions") == corners);
}

TEST_CASE("an OBJ's normals and UVs that are NaN count as zero", "[formats]") {
    const LoadedModel model(TemporaryFolder().write(
        "m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn -nan(ind) NaN -1.#IND00\nvt 1.#QNAN0 0.5\nf 1/1/1 2/1/1 3/1/1\n"));
    CHECK(model.floats("normals") == Floats{0, 0, 0});
    CHECK(model.floats("uvs") == Floats{0, 0.5});
}

TEST_CASE("a PLY's normals that are NaN count as zero", "[formats]") {
    const LoadedModel model(TemporaryFolder().write(
        "m.ply",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "property float nx\nproperty float ny\nproperty float nz\nelement face 1\n"
        "property list uchar int vertex_indices\nend_header\n0 0 0 nan nan nan\n1 0 0 0 0 1\n0 1 0 0 0 1\n3 0 1 2\n"));
    CHECK(model.floats("normals") == Floats{0, 0, 0, 0, 0, 1, 0, 0, 1});
}

TEST_CASE("an FBX's textures are scaled about the origin, and by the inverse in Blender's exports", "[formats]") {
    const auto [program, scale] =
        GENERATE(table<std::string, double>({{"Blender (stable FBX IO)", 0.25}, {"FBX SDK", 4}}));
    const TemporaryFolder folder;
    folder.write("wood.png", "");
    const LoadedModel model(folder.write("m.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
  Creator: ")" + program + R"("
}
Objects: {
  Geometry: 1, "Geometry::g", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
    LayerElementUV: 0 {
      MappingInformationType: "ByPolygonVertex"
      ReferenceInformationType: "Direct"
      UV: *6 { a: 0,0,1,0,0,1 }
    }
    LayerElementMaterial: 0 {
      MappingInformationType: "AllSame"
      ReferenceInformationType: "IndexToDirect"
      Materials: *1 { a: 0 }
    }
    Layer: 0 {
      LayerElement: { Type: "LayerElementUV"
        TypedIndex: 0 }
      LayerElement: { Type: "LayerElementMaterial"
        TypedIndex: 0 }
    }
  }
  Model: 2, "Model::m", "Mesh" { Version: 232 }
  Material: 3, "Material::a", "" { ShadingModel: "phong" }
  Texture: 4, "Texture::t", "" {
    RelativeFilename: "wood.png"
    Properties70: {
      P: "Scaling", "Vector", "", "A",4,1,1
      P: "Translation", "Vector", "", "A",0.5,0,0
    }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",3,2
  C: "OP",4,3, "DiffuseColor"
}
)"));
    CHECK(model.floats("uvs") == Floats{0, 0, 1, 0, 0, 1});
    CHECK(model.follow(model.material(), "base_color").get<Vector2d>("scale").x == scale);
    CHECK(model.follow(model.material(), "base_color").get<Vector2d>("offset").x == 0.5);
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

TEST_CASE("a 3DS has its vertices in the world, with or without a keyframe that repeats its matrix", "[formats]") {
    const auto chunk = [](std::uint16_t id, const std::string& body) {
        return bytes_of(std::vector{id}) + bytes_of(std::vector{static_cast<std::uint32_t>(body.size() + 6)}) + body;
    };
    const auto name = [](const std::string& text) { return text + '\0'; };
    using Shorts = std::vector<std::uint16_t>;
    const auto track = [&](std::uint16_t id, const Floats& key) {
        return chunk(id, bytes_of(Shorts{0, 0, 0, 0, 0, 1, 0, 0, 0, 0}) + bytes_of(key));
    };
    const std::string material =
        chunk(0xafff, chunk(0xa000, name("m")) + chunk(0xa200, chunk(0xa300, name("WOOD.PNG"))));
    const std::string mesh =
        chunk(0x4110, bytes_of(Shorts{3}) + bytes_of(Floats{7, 1, 3, 9, 1, 3, 7, 3, 3})) +
        chunk(0x4140, bytes_of(Shorts{3}) + bytes_of(Floats{0, 0, 1, 0, 0, 1})) +
        chunk(0x4160, bytes_of(Floats{2, 0, 0, 0, 2, 0, 0, 0, 2, 7, 1, 3})) +
        chunk(0x4120, bytes_of(Shorts{1, 0, 1, 2, 0}) + chunk(0x4130, name("m") + bytes_of(Shorts{1, 0})));
    const std::string node = chunk(0xb030, bytes_of(Shorts{0})) +
                             chunk(0xb010, name("a") + bytes_of(Shorts{0, 0, 0xffff})) + track(0xb020, {7, 1, 3}) +
                             track(0xb021, {0, 0, 0, 1}) + track(0xb022, {2, 2, 2});
    const std::string keyframes = GENERATE(false, true) ? chunk(0xb000, chunk(0xb002, node)) : "";
    const TemporaryFolder folder;
    const std::string image = folder.write("wood.png", "");
    const LoadedModel model(folder.write(
        "m.3ds", chunk(0x4d4d, chunk(0x3d3d, material + chunk(0x4000, name("a") + chunk(0x4100, mesh))) + keyframes)));

    const Floats positions = model.floats("positions");
    const Vector3d second =
        model.mesh().get<Transform>("transform").point({positions.at(3), positions.at(4), positions.at(5)});
    // The file's +Z is up.
    CHECK(length(second - Vector3d{9, 3, -1}) < 1e-5);
    CHECK(model.follow(model.material(), "base_color").get<std::string>("image") == image);
}

TEST_CASE("reflection means metal in Blender's exports alone", "[formats]") {
    const auto [program, metallic] = GENERATE(table<std::string, double>({{"Blender 3.4.1", 0.75}, {"Maya", 0}}));
    const LoadedModel model(TemporaryFolder().write("m.dae", R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<asset><contributor><authoring_tool>)" + program + R"(</authoring_tool></contributor></asset>
<library_effects><effect id="e"><profile_COMMON><technique sid="t"><lambert>
  <reflectivity><float>0.75</float></reflectivity></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="m"><instance_effect url="#e"/></material></library_materials>
<library_geometries><geometry id="g"><mesh><source id="p"><float_array id="a" count="9">0 0 0 1 0 0 0 1 0</float_array>
  <technique_common><accessor source="#a" count="3" stride="3"><param name="X"/><param name="Y"/><param name="Z"/></accessor>
  </technique_common></source><vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
  <triangles material="m" count="1"><input semantic="VERTEX" source="#v" offset="0"/><p>0 1 2</p></triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node><instance_geometry url="#g"><bind_material><technique_common>
  <instance_material symbol="m" target="#m"/></technique_common></bind_material></instance_geometry></node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)"));
    CHECK(model.material().get<double>("metallic") == metallic);
}

TEST_CASE("Assimp's vertex colours are sRGB", "[formats]") {
    const LoadedModel model(
        TemporaryFolder().write("m.off", "COFF\n3 1 0\n0 0 0 0.5 0 1 1\n1 0 0 0 0 0 1\n0 1 0 0 0 0 1\n3 0 1 2\n"));
    CHECK(abs(model.floats("colors").at(0) - 0.214F) < 0.001F);
}

TEST_CASE("a format that Assimp reads badly gives an error or a warning", "[formats]") {
    const TemporaryFolder folder;
    CHECK_THAT(refusal_of(folder.write("m.blend", "BLENDER-v304")), ContainsSubstring("export the model as glTF"));
    CHECK_THAT(LoadedModel(folder.write("m.raw", "0 0 0 1 0 0 0 1 0\n")).warnings,
               ContainsSubstring("may leave out parts"));
    CHECK(LoadedModel(folder.write("m.off", off)).warnings.empty());
}

TEST_CASE("a PLY has the texture that a comment names", "[formats]") {
    const TemporaryFolder folder;
    const std::string path = folder.write(
        "m.ply",
        "ply\nformat ascii 1.0\ncomment TextureFile my scan.png\nelement vertex 3\nproperty float x\nproperty float y\n"
        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n"
        "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1\n");
    CHECK_THAT(refusal_of(path), ContainsSubstring("m.ply: the image 'my scan.png' is missing"));
    const std::string image = folder.write("my scan.png", "");
    const LoadedModel model(path);
    CHECK(model.follow(model.material(), "color").get<std::string>("image") == image);
}

}  // namespace
}  // namespace lucida
