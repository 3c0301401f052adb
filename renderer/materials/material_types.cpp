#include "materials/material_types.hpp"

namespace lucida {

using namespace parameter;

MaterialType::MaterialType(std::string_view type_name, std::string_view type_help, Parameters own,
                           Compile compile_function)
    : Type{Kind::material, type_name, type_help, std::move(own)}, compile(compile_function) {
    parameters.push_back(
        without_default(choice("normal_rule", {"fold", "cycles_3", "cycles_4", "cycles_5"},
                               "Light that a normal sends through the surface is folded back out, or lost as in a "
                               "version of Cycles. Left out: as in the mix or add that it is part of, or else fold.")));
    parameters.push_back(without_default(
        integer("id", 0, {1, 1 << 24}, "For the material_id pass. Left out: the order of first use, from 1.")));
}

std::span<const MaterialType> material_types() {
    static const std::vector<MaterialType> types{principled_material(),  diffuse_material(),     metal_material(),
                                                 glass_material(),       emitter_material(),     translucent_material(),
                                                 transparent_material(), blinn_phong_material(), sheen_material(),
                                                 mix_material(),         add_material()};
    return types;
}

Parameter normal_parameter() { return reference("normal", Kind::texture, "A normal_map or a bump."); }

Parameter roughness_parameter(double fallback) {
    return textured(number("roughness", fallback, unit_range, "0 is smooth. The GGX alpha is its square."));
}

Parameters anisotropy_parameters() {
    return {
        textured(number("anisotropy", 0, {0, 1.11},
                        "Stretches reflections along the tangent: ten to one at 1. More needs multiscatter or "
                        "reciprocal to be false.")),
        textured(number("anisotropy_rotation", 0, {-3600, 3600}, "Turns the tangent counter-clockwise, in degrees.")),
        reference("tangent", Kind::texture, "A direction in the world. Left out: the surface's tangent.")};
}

Parameters glass_parameters() {
    return {textured(number("ior", 1.5, {0.1, 10}, "The index of refraction.")),
            boolean("thin", false, "A single sheet, such as a window, which light passes without bending."),
            boolean("medium", true,
                    "If false, it is a lone boundary with air in front, which does not concentrate light and has no "
                    "attenuation or priority."),
            color("attenuation_color", 1, unit_range, "What is left of white light after attenuation_distance inside."),
            number("attenuation_distance", 1, positive, "See attenuation_color."),
            integer("priority", 0, {0, 1000},
                    "Where solid glasses overlap, the highest fills the space; among equals, the one entered last.")};
}

Parameter edge_tint_parameter() {
    return textured(
        color("edge_tint", 1, unit_range, "Multiplies a metal's reflectance at 82 degrees, and less so around that."));
}

Parameter reciprocal_parameter() {
    return boolean(
        "reciprocal", true,
        "If false, multiple scattering and layers go by the viewer's angle alone, as in Blender 4 and later.");
}

Parameters facet_parameters() {
    return {choice("distribution", {"ggx", "ggx_separable", "beckmann"},
                   "Of the microfacets. ggx_separable has the simpler masking of older renderers."),
            boolean("multiscatter", true, "Whether light that scatters between facets comes back. Only ggx has it."),
            reciprocal_parameter()};
}

LobeStyle facet_style(const Node& material) {
    const auto distribution = material.get_choice<Distribution>("distribution");
    return {.distribution = distribution,
            .multiscatter = material.get<bool>("multiscatter") && distribution == Distribution::ggx,
            .reciprocal = material.get<bool>("reciprocal")};
}

Parameter sheen_model_parameter(std::string_view name) {
    return choice(
        name, {"fibres", "microflakes", "velvet", "burley"},
        "The sheen of Estevez and Kulla, of Zeltner and others, of Ashikhmin, or of Burley, which has no roughness.");
}

LobeStyle sheen_style(const Node& material, std::string_view name) {
    const auto model = material.get_choice<SheenModel>(name);
    const bool is_one_way = model == SheenModel::microflakes && !material.get<bool>("reciprocal");
    return {.sheen = is_one_way ? SheenModel::one_way_microflakes : model};
}

}  // namespace lucida
