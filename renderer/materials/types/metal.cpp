#include "materials/shader.hpp"

namespace lucida {

MaterialType metal_material() {
    using namespace parameter;
    return {{Kind::material,
             "metal",
             "GGX microfacets with Schlick's Fresnel term. Light that scatters between them is kept.",
             {textured(color("color", 0.9, unit_range, "The reflectance at normal incidence.")),
              textured(number("roughness", 0, unit_range, "0 is a mirror. The GGX alpha is its square."))}},
            [](const Node& material, ProgramBuilder& builder) -> CompiledMaterial {
                return {{{ClosureKind::conductor,
                          {builder.input(material, "color"), builder.input(material, "roughness")}}}};
            }};
}

}  // namespace lucida
