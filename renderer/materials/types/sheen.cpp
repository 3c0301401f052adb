#include "materials/material_types.hpp"

namespace lucida {

MaterialType sheen_material() {
    using namespace parameter;
    return {"sheen",
            "The bright rim of cloth alone, to be added to another material.",
            {textured(color("color", 1, unit_range, "Multiplies what it reflects.")),
             textured(number("roughness", 0.5, unit_range, "A lower one keeps the sheen to the rim.")),
             sheen_model_parameter("model"), reciprocal_parameter(), normal_parameter()},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                const std::vector inputs{builder.share(material, "color"), builder.share(material, "roughness")};
                builder.add(ClosureKind::sheen, where, builder.normal(material), inputs,
                            {sheen_style(material, "model")});
            }};
}

}  // namespace lucida
