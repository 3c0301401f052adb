#include "materials/material_types.hpp"

namespace lucida {

MaterialType blinn_phong_material() {
    using namespace parameter;
    return {"blinn_phong",
            "The textbook sum under whitted, and an energy-conserving form of it under other integrators.",
            {textured(color("ambient", 0, not_negative, "Times render.ambient. Only whitted adds it.")),
             textured(color("diffuse", 0.7, not_negative, "Weights n·l.")),
             textured(color("specular", 0, not_negative, "Weights (n·h)^exponent.")),
             textured(number("exponent", 50, {0, 1e6}, "A higher one gives a smaller highlight.")), normal_parameter()},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                const std::vector inputs{builder.input(material, "ambient"), builder.input(material, "diffuse"),
                                         builder.input(material, "specular"), builder.input(material, "exponent")};
                builder.add(ClosureKind::blinn_phong, where, builder.normal(material), inputs);
            }};
}

}  // namespace lucida
