#include "materials/material_types.hpp"

namespace lucida {

MaterialType glass_material() {
    using namespace parameter;
    return {
        "glass", "A dielectric. The front side is the outside. Rough glass loses no energy.",
        Parameters{textured(color("color", 1, unit_range, "What is left of white light that goes in and out again.")),
                   roughness_parameter(0)} +
            glass_parameters() + Parameters{normal_parameter()},
        [](const Node& material, MaterialBuilder& builder, const Layering& where) {
            const Term tint = builder.share(material, "color");
            builder.add_glass(material, where, tint, builder.share(material, "roughness"));
        }};
}

}  // namespace lucida
