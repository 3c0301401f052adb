#pragma once

#include "import/gltf/textures.hpp"
#include "import/models/material_builder.hpp"

namespace lucida::gltf {

/// Adds a file's materials to a model as they are needed. Throws InputError.
class Materials {
public:
    Materials(Asset& asset, Document& model) : asset_(asset), builder_(model), textures_(asset) {}

    /// An absent index gives glTF's default material.
    NodeId add(const Field& index, bool has_colors);

private:
    NodeId translate(const Field& given, bool has_colors);
    Value alpha(const Field& given, const Value& coverage);
    void set_metal_and_roughness(Node& material, const Field& pbr);
    void set_specular_and_glossiness(Node& material, const Field& pbr);
    void set_layers(Node& material, const Field& extensions);
    void set_transmission(Node& material, const Field& extensions);
    void set_anisotropy(Node& material, const Field& anisotropy);
    void set_normal(Node& material, std::string_view parameter, const Field& reference);

    /// The factor times one channel of the texture, if there is one. The channel "color" is sRGB, and others linear.
    Value textured(const Value& factor, const Field& reference, std::string_view channel);
    /// These read the keys `name` + "Factor" and `name` + "Texture".
    Value number(const Field& owner, const std::string& name, double fallback, std::string_view channel);
    Value color(const Field& owner, const std::string& name, double fallback);

    Asset& asset_;
    MaterialBuilder builder_;
    Textures textures_;
    std::map<std::pair<std::size_t, bool>, NodeId> materials_;
};

}  // namespace lucida::gltf
