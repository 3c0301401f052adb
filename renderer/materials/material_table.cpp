#include "materials/material_table.hpp"

#include <bit>

#include "materials/material_builder.hpp"

namespace lucida {

MaterialTable compile_materials(std::span<const Node* const> nodes, const Document& document,
                                const ImageLibrary& images) {
    MaterialTable table;
    std::map<Shader, std::uint32_t> shader_indices;
    std::map<std::array<float, 8>, std::uint32_t> medium_indices;
    for (const Node* node : nodes) {
        const MaterialBuilder builder(*node, document, images);
        const auto [shader, is_new] = shader_indices.try_emplace(builder.shader(), table.shaders.size());
        if (is_new) table.shaders.push_back(shader->first);

        std::uint32_t medium = 0;
        if (const auto& own = builder.medium()) {
            medium =
                medium_indices.try_emplace(std::bit_cast<std::array<float, 8>>(*own), table.media.size()).first->second;
            if (medium == table.media.size()) table.media.push_back(*own);
            // Paths hold their media in 16 bits each.
            if (medium > 0xffff)
                node->fail({}, "the scene has more than the limit of 65535 different sorts of solid glass");
        }

        const auto id = node->is_set("id") ? node->get<std::int64_t>("id") : std::ssize(table.materials) + 1;
        table.materials.push_back({shader->second, static_cast<std::uint32_t>(table.constants.size()), medium,
                                   static_cast<std::uint32_t>(id), builder.emission(), builder.tangent_set(),
                                   builder.is_sharp()});
        table.constants.insert(table.constants.end(), builder.constants().begin(), builder.constants().end());
    }
    return table;
}

}  // namespace lucida
