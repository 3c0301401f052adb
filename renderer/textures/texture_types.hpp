#pragma once

#include "textures/program_builder.hpp"

namespace lucida {

struct TextureType : Type {
    Term (*compile)(const Node& texture, ProgramBuilder& builder);
};

/// The one that reads images, those that read the scene, those that make patterns, and those that combine others.
TextureType image_texture();
std::vector<TextureType> source_textures();
std::vector<TextureType> pattern_textures();
std::vector<TextureType> operator_textures();

inline std::span<const TextureType> texture_types() {
    static const std::vector<TextureType> types = [] {
        std::vector all{image_texture()};
        for (const auto& group : {source_textures(), pattern_textures(), operator_textures()})
            all.insert(all.end(), group.begin(), group.end());
        return all;
    }();
    return types;
}

Parameter uv_set_parameter();
/// Three numbers of any sign, or a texture.
Parameter operand(std::string_view name, std::string_view help);

/// The parameters that lay a flat texture onto a surface, and the coordinates that they give.
Parameters uv_mapping_parameters(double scale);
Term mapped_uv(const Node& texture, ProgramBuilder& builder);

}  // namespace lucida
