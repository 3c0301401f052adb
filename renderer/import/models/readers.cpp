#include "import/models/readers.hpp"

#include <OpenImageIO/strutil.h>

#include "engine/catalog.hpp"

namespace lucida {
namespace {

struct Format {
    std::string_view extension;
    Document (*read)(ModelSource&, const Monitor&);
};

constexpr std::array formats{Format{".obj", read_obj}, Format{".ply", read_ply}};

}  // namespace

Document read_model(ModelSource& source, const Monitor& monitor) {
    const std::string extension = OIIO::Strutil::lower(source.path().extension().string());
    std::vector<std::string_view> known;
    for (const Format& format : formats) {
        if (format.extension == extension) return format.read(source, monitor);
        known.push_back(format.extension);
    }
    throw InputError(source.where(), "unknown model format " + in_quotes(extension) + "; choose from " +
                                         OIIO::Strutil::join(known, ", "));
}

Node mesh_object(const Mesh& mesh, const Location& where) {
    if (mesh.indices.empty()) throw InputError(where, "the file has no faces, and points and lines cannot be drawn");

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
