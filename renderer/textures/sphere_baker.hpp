#pragma once

#include <memory>

#include "core/monitor.hpp"
#include "textures/program_builder.hpp"
#include "textures/scene_values.hpp"

namespace lucida {

/// Turns an environment's texture into a latitude-longitude image, and keeps that while the texture stays the same.
class SphereBaker {
public:
    /// The parameters by which a node gives the texture.
    static Parameters parameters();

    /// If the environment has a texture, puts its image into the library. `sources` are those that it may read.
    void bake(const Node& environment, const Document& document, ImageLibrary& images,
              const std::vector<std::shared_ptr<const Image>>& sources, const CameraView& view, const Monitor& monitor);

private:
    struct Recipe {
        Program program;
        /// As bits, since some are addresses.
        std::vector<std::array<std::uint32_t, 4>> constants;
        Register result = 0;
        Affine<float> to_world;
        CameraView view;
        int width = 0;

        friend bool operator==(const Recipe&, const Recipe&) = default;
    };

    static Image draw(const Recipe& recipe, const Constant* constants, const Monitor& monitor);

    Recipe recipe_;
    /// Held, so that no other image gets one of the addresses in the recipe.
    std::vector<std::shared_ptr<const Image>> sources_;
    std::shared_ptr<const Image> image_;
};

}  // namespace lucida
