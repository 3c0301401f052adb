#include "import/models/readers.hpp"

#include <fmt/format.h>

#include "engine/catalog.hpp"

namespace lucida {
namespace {

struct Format {
    std::string_view extension;
    Document (*read)(ModelSource&, const Monitor&);
};

constexpr std::array formats{Format{".obj", read_obj},   Format{".ply", read_ply},  Format{".stl", read_stl},
                             Format{".gltf", read_gltf}, Format{".glb", read_gltf}, Format{".vrm", read_gltf},
                             Format{".3mf", read_3mf}};

}  // namespace

Document read_model(ModelSource& source, const Monitor& monitor) {
    const std::string extension = source.extension();
    std::string known;
    for (const Format& format : formats) {
        if (format.extension == extension) return format.read(source, monitor);
        known += fmt::format("{}, ", format.extension);
    }
    // Assimp would draw it without its modifiers and its materials' nodes.
    if (extension == ".blend") {
        throw InputError(source.where(), "only Blender can read its files in full; export the model as glTF");
    }
    if (is_assimp_format(extension)) return read_with_assimp(source, monitor);
    throw InputError(source.where(), fmt::format("unknown model format {}; choose from {}or one that Assimp reads, "
                                                 "such as .fbx or .dae. A scene ends in .yaml",
                                                 in_quotes(extension), known));
}

void fail_as_faceless(const Location& where) {
    throw InputError(where, "the file has no faces, and lines, or points outside a PLY file, cannot be drawn");
}

Node mesh_object(const Mesh& mesh, const Location& where) {
    if (mesh.indices.empty()) fail_as_faceless(where);

    Node object(find_type(Kind::object, "mesh"), {}, where);
    const auto set = [&](std::string_view parameter, const auto& array) {
        if (!array.empty()) object.set(parameter, array, where);
    };
    set("positions", mesh.positions);
    set("indices", mesh.indices);
    set("face_sizes", mesh.face_sizes);
    for (const MeshAttributeSchema& schema : mesh_attributes) {
        set(schema.name, (mesh.*schema.member).values);
        set(schema.indices_name, (mesh.*schema.member).indices);
    }
    set("face_materials", mesh.face_materials);
    return object;
}

}  // namespace lucida
