#include "materials/material_types.hpp"

namespace lucida {

MaterialType transparent_material() {
    using namespace parameter;
    return {"transparent",
            "Lets light straight through, that of shadow rays too.",
            {textured(color("color", 1, unit_range, "The share of the light that it lets through."))},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                builder.add(ClosureKind::transparent, builder.scaled(where, builder.share(material, "color")),
                            std::nullopt);
            }};
}

}  // namespace lucida
