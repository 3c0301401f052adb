#include "materials/material_types.hpp"

namespace lucida {

MaterialType diffuse_material() {
    using namespace parameter;
    return {"diffuse",
            "A matte (Lambertian) surface, on both sides.",
            {textured(color("color", 0.7, unit_range, "The share of the light that it reflects.")), normal_parameter()},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                const Layering colored = builder.scaled(where, builder.share(material, "color"));
                builder.add(ClosureKind::lambert, colored, builder.normal(material));
            }};
}

}  // namespace lucida
