#include "image/light_units.hpp"
#include "materials/material_types.hpp"

namespace lucida {

MaterialType emitter_material() {
    using namespace parameter;
    return {"emitter", "Gives light, and reflects none.",
            Parameters{textured(color("radiance", 1, not_negative, "Its colour and strength.")),
                       boolean("two_sided", false, "Whether the back side shines too.")} +
                light_unit_parameters({"watts_per_square_unit_steradian", "nits"}),
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                builder.add_emission(
                    where,
                    builder.product(builder.input(material, "radiance"), light_unit_factor(material).as<float>()),
                    material.get<bool>("two_sided"));
            }};
}

}  // namespace lucida
