#include "materials/shader.hpp"

namespace lucida {

MaterialType diffuse_material() {
    using namespace parameter;
    return {{Kind::material,
             "diffuse",
             "A matte (Lambertian) surface, on both sides.",
             {textured(color("color", 0.7, unit_range, "The share of the light that it reflects."))}},
            [](const Node& material, ProgramBuilder& builder) -> CompiledMaterial {
                return {{{ClosureKind::lambert, {builder.input(material, "color")}}}};
            }};
}

}  // namespace lucida
