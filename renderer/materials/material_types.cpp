#include "materials/material_types.hpp"

namespace lucida {

using namespace parameter;

MaterialType::MaterialType(std::string_view type_name, std::string_view type_help, Parameters own,
                           Compile compile_function)
    : Type{Kind::material, type_name, type_help, std::move(own)}, compile(compile_function) {
    parameters.push_back(without_default(
        integer("id", 0, {1, 1 << 24}, "For the material_id pass. Left out: the order of first use, from 1.")));
}

std::span<const MaterialType> material_types() {
    static const std::vector<MaterialType> types{
        principled_material(),  diffuse_material(),     metal_material(),       glass_material(), emitter_material(),
        translucent_material(), transparent_material(), blinn_phong_material(), mix_material(),   add_material()};
    return types;
}

Parameter normal_parameter() { return reference("normal", Kind::texture, "A normal_map or a bump."); }

Parameter roughness_parameter(double fallback) {
    return textured(number("roughness", fallback, unit_range, "0 is smooth. The GGX alpha is its square."));
}

Parameters anisotropy_parameters() {
    return {
        textured(number("anisotropy", 0, unit_range, "Stretches reflections along the tangent.")),
        textured(number("anisotropy_rotation", 0, {-3600, 3600}, "Turns the tangent counter-clockwise, in degrees."))};
}

Parameters glass_parameters() {
    return {textured(number("ior", 1.5, {0.1, 10}, "The index of refraction.")),
            boolean("thin", false, "A single sheet, such as a window, which light passes without bending."),
            color("attenuation_color", 1, unit_range, "What is left of white light after attenuation_distance inside."),
            number("attenuation_distance", 1, positive, "See attenuation_color."),
            integer("priority", 0, {0, 1000},
                    "Where solid glasses overlap, the highest fills the space; among equals, the one entered last.")};
}

}  // namespace lucida
