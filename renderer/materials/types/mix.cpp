#include "materials/material_types.hpp"

namespace lucida {

MaterialType mix_material() {
    using namespace parameter;
    return {"mix",
            "A blend of two materials.",
            {required(reference("first", Kind::material, "At factor 0.")),
             required(reference("second", Kind::material, "At factor 1.")),
             textured(number("factor", 0.5, unit_range, "How much of the second it has."))},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                const Term factor = builder.share(material, "factor");
                builder.add_material(material, "first", builder.scaled(where, builder.complement(factor)));
                builder.add_material(material, "second", builder.scaled(where, factor));
            }};
}

}  // namespace lucida
