#include "materials/material_table.hpp"

namespace lucida {

MaterialTable compile_materials(std::span<const Node* const> nodes, const Document& document,
                                const ImageLibrary& images) {
    MaterialTable table;
    std::map<Shader, std::uint32_t> shader_indices;
    for (const Node* node : nodes) {
        ProgramBuilder builder(document, images);
        CompiledMaterial compiled = static_cast<const MaterialType&>(node->type()).compile(*node, builder);
        const auto [entry, is_new] =
            shader_indices.try_emplace({builder.program(), std::move(compiled.closures)}, table.shaders.size());
        if (is_new) table.shaders.push_back(entry->first);
        table.materials.push_back(
            {entry->second, static_cast<std::uint32_t>(table.constants.size()), compiled.emission});
        table.constants.insert(table.constants.end(), builder.constants().begin(), builder.constants().end());
    }
    return table;
}

}  // namespace lucida
