#pragma once

#include "import/gltf/accessor.hpp"

namespace draco {
class Mesh;
}

namespace lucida::gltf {

/// The triangles of a primitive with KHR_draco_mesh_compression.
class DracoMesh {
public:
    /// Throws InputError.
    DracoMesh(Asset& asset, const Field& extension);

    std::vector<std::uint32_t> indices() const;
    /// `id` is the attribute's number in the extension.
    Table<float> attribute(const Field& id, bool is_normalized, std::size_t least, std::size_t most) const;

private:
    std::shared_ptr<draco::Mesh> mesh_;
};

}  // namespace lucida::gltf
