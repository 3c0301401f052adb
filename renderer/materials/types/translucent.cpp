#include "materials/material_types.hpp"

namespace lucida {

MaterialType translucent_material() {
    using namespace parameter;
    return {
        "translucent",
        "A sheet, such as paper, that scatters light evenly to its far side.",
        {textured(color("color", 0.7, unit_range, "The share of the light that it lets through.")), normal_parameter()},
        [](const Node& material, MaterialBuilder& builder, const Layering& where) {
            const Layering colored = builder.scaled(where, builder.share(material, "color"));
            builder.add(ClosureKind::translucent, colored, builder.normal(material));
        }};
}

}  // namespace lucida
