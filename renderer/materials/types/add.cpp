#include "materials/material_types.hpp"

namespace lucida {

MaterialType add_material() {
    using namespace parameter;
    return {"add",
            "The sum of two materials. It gains energy if together they reflect more than all light.",
            {required(reference("first", Kind::material, "One of them.")),
             required(reference("second", Kind::material, "The other."))},
            [](const Node& material, MaterialBuilder& builder, const Layering& where) {
                builder.add_material(material, "first", where);
                builder.add_material(material, "second", where);
            }};
}

}  // namespace lucida
