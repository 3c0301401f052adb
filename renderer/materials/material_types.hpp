#pragma once

#include "materials/material_builder.hpp"

namespace lucida {

struct MaterialType : Type {
    using Compile = void (*)(const Node& material, MaterialBuilder& builder, const Layering& where);

    /// Adds the parameters that all materials have.
    MaterialType(std::string_view type_name, std::string_view type_help, Parameters own, Compile compile_function);

    Compile compile;
};

std::span<const MaterialType> material_types();

MaterialType diffuse_material();
MaterialType translucent_material();
MaterialType transparent_material();
MaterialType metal_material();
MaterialType glass_material();
MaterialType sheen_material();
MaterialType emitter_material();
MaterialType blinn_phong_material();
MaterialType principled_material();
MaterialType mix_material();
MaterialType add_material();

/// Parameters that several types share.
Parameter normal_parameter();
Parameter roughness_parameter(double fallback);
Parameters anisotropy_parameters();
Parameters glass_parameters();
Parameter edge_tint_parameter();
Parameter reciprocal_parameter();
/// The kind of microfacets, and how light that scatters between them comes back.
Parameters facet_parameters();
LobeStyle facet_style(const Node& material);
Parameter sheen_model_parameter(std::string_view name);
/// Of a material with that and the reciprocal_parameter().
LobeStyle sheen_style(const Node& material, std::string_view name);

}  // namespace lucida
