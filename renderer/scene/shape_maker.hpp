#pragma once

#include "geometry/geometry_builder.hpp"
#include "scene/displacement.hpp"
#include "scene/placed_objects.hpp"

namespace lucida {

/// Makes the shapes that take work: curves, surfaces, point clouds and meshes with operations. Each is kept for as long
/// as some object has the values that it was made from.
class ShapeMaker {
public:
    /// Those of the objects' sources that have such a shape, each once.
    static std::vector<const Node*> sources_in(std::span<const PlacedObject> objects);
    /// Those that displace them.
    static std::vector<const Node*> textures_of(std::span<const Node* const> sources, const Document& document);

    /// `held` are the images that the textures may read.
    MadeShapes make(std::span<const Node* const> sources, const Document& document, const ImageLibrary& images,
                    const std::vector<std::shared_ptr<const Image>>& held, Monitor& monitor);

private:
    /// The values that decide a shape.
    struct Recipe {
        using Item = std::variant<std::monostate, double, std::string, Array<float>, Array<std::uint32_t>>;

        const Type* type;
        std::vector<Item> items;
        std::optional<Displacement> displacement;

        friend auto operator<=>(const Recipe&, const Recipe&) = default;
    };
    struct Entry {
        std::optional<PlacedShape> shape;
        /// So that no other image gets one of the addresses in the recipe.
        std::vector<std::shared_ptr<const Image>> images;
    };

    static Recipe recipe_of(const Node& object, const Document& document, const ImageLibrary& images);

    Generations<Recipe, Entry> entries_;
};

}  // namespace lucida
