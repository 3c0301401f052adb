#pragma once

#include <optional>

#include "core/document.hpp"
#include "image/image_library.hpp"
#include "materials/shader.hpp"
#include "textures/scene_values.hpp"

namespace lucida {

/// The materials of a committed scene.
struct MaterialTable {
    struct Material {
        std::uint32_t shader;
        std::uint32_t first_constant;
        /// Into `media`. 0, the empty space, unless it has solid glass.
        std::uint32_t medium;
        std::uint32_t id;
        Emission emission;
        /// The UV set whose tangents it needs.
        std::optional<std::uint8_t> tangent_set;
        /// Whether it is known to mirror or refract perfectly.
        bool is_sharp;
    };

    /// In the order of the nodes.
    std::vector<Material> materials;
    std::vector<Shader> shaders;
    std::vector<Constant> constants;
    /// Filled in by the scene.
    SceneValues scene;
    /// No two are alike.
    std::vector<Medium<float>> media{{{0, 0, 0}, 1, -1, {1, 1, 1}}};
};

/// The images must outlive the table, whose constants point into them.
MaterialTable compile_materials(std::span<const Node* const> nodes, const Document& document,
                                const ImageLibrary& images);

}  // namespace lucida
