#include "materials/shader.hpp"

namespace lucida {

MaterialType glass_material() {
    using namespace parameter;
    return {{Kind::material,
             "glass",
             "A smooth, clear dielectric. The front side is the outside.",
             {number("ior", 1.5, {0.1, 10}, "The index of refraction.")}},
            [](const Node& material, ProgramBuilder& builder) -> CompiledMaterial {
                return {{{ClosureKind::dielectric, {builder.input(material, "ior")}}}};
            }};
}

}  // namespace lucida
