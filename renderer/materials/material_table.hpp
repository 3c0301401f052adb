#pragma once

#include "materials/shader.hpp"

namespace lucida {

/// The materials of a committed scene.
struct MaterialTable {
    struct Material {
        std::uint32_t shader;
        std::uint32_t first_constant;
        Vector3f emission;
    };

    /// In the order of the nodes.
    std::vector<Material> materials;
    std::vector<Shader> shaders;
    std::vector<Constant> constants;
};

/// The images must outlive the table, whose constants point into them.
MaterialTable compile_materials(std::span<const Node* const> nodes, const Document& document,
                                const ImageLibrary& images);

}  // namespace lucida
