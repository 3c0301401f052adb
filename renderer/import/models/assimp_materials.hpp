#pragma once

#include <assimp/scene.h>

#include "geometry/mesh.hpp"
#include "import/models/material_builder.hpp"
#include "import/models/model_source.hpp"

namespace lucida {

/// Turns the materials that Assimp has read into principled ones.
class AssimpMaterials {
public:
    AssimpMaterials(const aiScene& scene, Document& model, ModelSource& source)
        : scene_(scene), builder_(model), source_(source) {}

    /// The scene's material with this index, for use on the mesh. Throws InputError.
    NodeId add(unsigned index, const Mesh& mesh);

private:
    NodeId translate(const aiMaterial& given, const Mesh& mesh);
    /// The first image of one of these types, or else the constant.
    Value input(const aiMaterial& given, std::initializer_list<aiTextureType> types, const Value& constant);
    std::optional<Node> image(const aiMaterial& given, std::initializer_list<aiTextureType> types);
    const Node& embedded(const aiTexture& texture, std::string_view name);

    const aiScene& scene_;
    MaterialBuilder builder_;
    ModelSource& source_;
    /// By index, and by whether the mesh has colours.
    std::map<std::pair<unsigned, bool>, NodeId> materials_;
    std::map<const aiTexture*, Node> embedded_;
};

}  // namespace lucida
