#include "materials/material_types.hpp"

namespace lucida {

MaterialType diffuse_material() {
    using namespace parameter;
    return {"diffuse",
            "A matte surface, on both sides. By default it is Lambert's.",
            {textured(color("color", 0.7, unit_range, "The share of the light that it reflects.")),
             textured(number("roughness", 0, unit_range, "Sends more light back the way it came, as clay does.")),
             choice("model", {"oren_nayar", "burley"},
                    "burley is that of Disney's BRDF, which gains energy near the horizon if it is rough."),
             boolean("multiscatter", true, "Whether oren_nayar gives back the light that scatters more than once."),
             normal_parameter()},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                const Term tint = builder.share(material, "color");
                builder.add_matte(material, where, tint, builder.share(material, "roughness"),
                                  {.matte = material.get_choice<MatteModel>("model"),
                                   .multiscatter = material.get<bool>("multiscatter")});
            }};
}

}  // namespace lucida
