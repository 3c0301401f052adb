#pragma once

#include "core/node.hpp"
#include "import/gltf/asset.hpp"

namespace lucida::gltf {

/// Makes `image` textures. An image that is inside the file is copied out once.
class Textures {
public:
    explicit Textures(Asset& asset) : asset_(asset) {}

    /// Takes a material's reference to a texture, such as its baseColorTexture. Throws InputError.
    Node image_texture(const Field& reference);

private:
    const Node& image(const Field& index);

    Asset& asset_;
    std::map<std::size_t, Node> images_;
};

}  // namespace lucida::gltf
