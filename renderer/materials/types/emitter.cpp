#include "materials/shader.hpp"

namespace lucida {

MaterialType emitter_material() {
    using namespace parameter;
    return {{Kind::material,
             "emitter",
             "Gives light from its front side, and reflects none.",
             {color("radiance", 1, not_negative, "In watts per square unit and steradian.")}},
            [](const Node& material, ProgramBuilder& builder) -> CompiledMaterial {
                return {{{ClosureKind::emission, {builder.input(material, "radiance")}}},
                        material.get_vector3f("radiance")};
            }};
}

}  // namespace lucida
