#include "materials/material_types.hpp"

namespace lucida {

MaterialType glass_material() {
    using namespace parameter;
    return {"glass", "A dielectric. The front side is the outside. Rough glass loses no energy.",
            Parameters{
                textured(color("color", 1, unit_range, "What is left of white light that goes in and out again.")),
                textured(color("reflection_color", 1, unit_range, "Multiplies what a solid one reflects.")),
                boolean("reflects", true, "If false, a solid one refracts all light that it can, and loses the rest."),
                roughness_parameter(0)} +
                facet_parameters() + glass_parameters() + Parameters{normal_parameter()},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                const Term tint = builder.share(material, "color");
                Refinement refinement{facet_style(material)};
                refinement.style.reflects = material.get<bool>("reflects");
                refinement.style.multiscatter &= refinement.style.reflects;
                const Term reflected = refinement.style.reflects ? builder.share(material, "reflection_color") : 0;
                if (!reflected.is(1)) refinement.edge = reflected;
                builder.add_glass(material, where, tint, builder.share(material, "roughness"), refinement);
            }};
}

}  // namespace lucida
