#include "import/gltf/draco_mesh.hpp"

#include <draco/compression/decode.h>

namespace lucida::gltf {

DracoMesh::DracoMesh(Asset& asset, const Field& extension) {
    const std::string_view bytes = asset.view(extension["bufferView"]);
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) extension.fail("is damaged: " + decoded.status().error_msg_string());
    mesh_ = std::move(decoded).value();
}

std::vector<std::uint32_t> DracoMesh::indices() const {
    std::vector<std::uint32_t> indices;
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex corner : mesh_->face(face)) indices.push_back(corner.value());
    }
    return indices;
}

Table<float> DracoMesh::attribute(const Field& id, bool is_normalized, std::size_t least, std::size_t most) const {
    const int place = mesh_->GetAttributeIdByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (place < 0) id.fail("is not in the compressed mesh");
    draco::PointAttribute& attribute = *mesh_->attribute(place);
    attribute.set_normalized(is_normalized);

    Table<float> table{.components = attribute.num_components()};
    if (table.components < least || table.components > most) id.fail("has the wrong number of components");
    table.numbers.resize(mesh_->num_points() * table.components);
    for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
        float* entry = &table.numbers[point.value() * table.components];
        if (!attribute.ConvertValue<float>(attribute.mapped_index(point), entry)) id.fail("is damaged");
    }
    return table;
}

}  // namespace lucida::gltf
