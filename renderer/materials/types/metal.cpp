#include "materials/material_types.hpp"

namespace lucida {
namespace {

struct MeasuredMetal {
    std::string_view name;
    Vector3f ior, extinction;
};

/// At 650, 550 and 450 nm, interpolated linearly in the tables of the refractiveindex.info database (CC0). Those are
/// from Rakić 1995 (Appl. Opt. 34, 4755) for aluminium, Johnson and Christy 1972 (Phys. Rev. B 6, 4370) for copper,
/// gold and silver, and Johnson and Christy 1974 (Phys. Rev. B 9, 5056) for chromium and iron.
constexpr std::array<MeasuredMetal, 6> measured_metals{{
    {"aluminium", {1.56F, 1.02F, 0.63F}, {7.71F, 6.63F, 5.45F}},
    {"chromium", {3.11F, 3.18F, 2.32F}, {3.33F, 3.33F, 3.14F}},
    {"copper", {0.24F, 1.01F, 1.24F}, {3.63F, 2.58F, 2.39F}},
    {"gold", {0.16F, 0.42F, 1.38F}, {3.60F, 2.47F, 1.92F}},
    {"iron", {2.91F, 2.95F, 2.58F}, {3.09F, 2.93F, 2.77F}},
    {"silver", {0.05F, 0.06F, 0.04F}, {4.41F, 3.60F, 2.65F}},
}};

void compile(const Node& material, MaterialBuilder& builder, const Layering& where) {
    Refinement refinement = builder.tinted_edge(material);
    const auto add = [&](FresnelCurve curve, const Term& first, const Term& second) {
        refinement.style.fresnel = curve;
        builder.add_conductor(material, where, {first, second, builder.share(material, "roughness")}, refinement);
    };
    const bool has_index = material.is_set("ior") || material.is_set("extinction");
    if (int{material.is_set("color")} + int{material.is_set("measured")} + int{has_index} > 1) {
        material.fail({}, "give only one of color, measured, and ior with extinction");
    }
    if (material.is_set("measured")) {
        const MeasuredMetal& metal = measured_metals[material.get_choice<std::size_t>("measured")];
        add(FresnelCurve::conductor, metal.ior, metal.extinction);
    } else if (has_index) {
        if (!material.is_set("ior") || !material.is_set("extinction"))
            material.fail({}, "ior and extinction go together");
        const Term ior = builder.input(material, "ior");
        add(FresnelCurve::conductor, ior, builder.input(material, "extinction"));
    } else {
        const Term at_normal = builder.share(material, "color");
        const bool is_glassy = material.is_set("edge_ior");
        if (is_glassy) refinement.edge = builder.in_range(material, "edge_ior");
        add(is_glassy ? FresnelCurve::dielectric : refinement.style.fresnel, at_normal,
            builder.share(material, "horizon_color"));
    }
}

}  // namespace

MaterialType metal_material() {
    using namespace parameter;
    std::vector<std::string_view> names(measured_metals.size());
    std::ranges::transform(measured_metals, names.begin(), &MeasuredMetal::name);
    return {
        "metal", "Microfacets that reflect. By default, light that scatters between them is kept.",
        Parameters{
            textured(
                color("color", 0.9, unit_range, "The reflectance at normal incidence, for Schlick's Fresnel term.")),
            textured(color("horizon_color", 1, unit_range, "With a colour: the reflectance at the horizon.")),
            edge_tint_parameter(),
            without_default(textured(number("edge_ior", 0, {1, 10},
                                            "With a colour, in place of Schlick's term and edge_tint: the reflectance "
                                            "rises as that of a glass with this index."))),
            without_default(choice("measured", names, "Instead of a colour: a real metal, with exact Fresnel terms.")),
            without_default(
                textured(color("ior", 0, {0.01, 100}, "Instead of either: the real part of the index of refraction."))),
            without_default(textured(color("extinction", 0, {0, 100}, "Its imaginary part."))),
            roughness_parameter(0)} +
            facet_parameters() + anisotropy_parameters() + Parameters{normal_parameter()},
        compile};
}

}  // namespace lucida
