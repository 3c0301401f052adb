// From the top: sheen, then the coat, then one of metal, glass, and a specular layer over a matte base.
#include "materials/material_types.hpp"

namespace lucida {
namespace {

/// The reflection of a dielectric layer, as a conductor.
struct Layer {
    std::vector<Term> inputs;
    Refinement refinement;
};

Term reflectance_at_normal(MaterialBuilder& builder, const Term& ior) {
    using enum MathOperation;
    const Term below = builder.math(subtract, ior, 1);
    const Term contrast = builder.math(divide, below, builder.math(add, ior, 1));
    return builder.product(contrast, contrast);
}

/// One whose index is that of air vanishes at the horizon too.
Layer layer(MaterialBuilder& builder, LobeStyle style, const Term& at_normal, const Term& amount, const Term& tint,
            const Term& roughness) {
    using enum MathOperation;
    Layer result{{builder.product(builder.clamped(builder.product(tint, at_normal)), amount),
                  builder.product(amount, builder.clamped(builder.product(at_normal, 1000))), roughness},
                 {style}};
    if (style.fresnel == FresnelCurve::dielectric) {
        const Term contrast = builder.math(square_root, builder.math(minimum, at_normal, 0.99F));
        const Term above = builder.math(add, contrast, 1);
        result.refinement.edge = builder.math(divide, above, builder.complement(contrast));
    }
    return result;
}

LobeStyle layer_style(const Node& material) {
    LobeStyle style = facet_style(material);
    if (material.get<bool>("exact_fresnel")) style.fresnel = FresnelCurve::dielectric;
    return style;
}

Layering add_top_layers(const Node& material, MaterialBuilder& builder, Layering where) {
    if (const Term sheen = builder.share(material, "sheen"); !sheen.is(0)) {
        const std::vector inputs{builder.product(builder.share(material, "sheen_color"), sheen),
                                 builder.share(material, "sheen_roughness")};
        where.covers |= builder.add(ClosureKind::sheen, where, builder.normal(material), inputs,
                                    {sheen_style(material, "sheen_model")});
    }
    if (const Term coat = builder.share(material, "coat"); !coat.is(0)) {
        const LobeStyle below = layer_style(material);
        const Term at_normal = reflectance_at_normal(builder, builder.in_range(material, "coat_ior"));
        const auto [inputs, refinement] = layer(builder, {.fresnel = below.fresnel, .reciprocal = below.reciprocal},
                                                at_normal, coat, 1, builder.share(material, "coat_roughness"));
        where.covers |=
            builder.add(ClosureKind::conductor, where, builder.normal(material, "coat_normal"), inputs, refinement);
        where = builder.scaled(where, builder.mix(1, builder.share(material, "coat_color"), coat));
    }
    return where;
}

/// Returns the bit by which it covers the base.
std::uint32_t add_specular(const Node& material, MaterialBuilder& builder, const Layering& where,
                           const Term& roughness) {
    const bool is_exact = material.get<bool>("exact_fresnel");
    const Term specular = is_exact ? builder.in_range(material, "specular") : builder.share(material, "specular");
    if (specular.is(0)) return 0;
    const Term at_normal =
        builder.product(reflectance_at_normal(builder, builder.in_range(material, "ior")), is_exact ? specular : 1);
    const auto [inputs, refinement] = layer(builder, layer_style(material), at_normal, is_exact ? 1 : specular,
                                            builder.input(material, "specular_color"), roughness);
    return builder.add_conductor(material, where, inputs, refinement);
}

void add_plastic(const Node& material, MaterialBuilder& builder, Layering where, const Term& color,
                 const Term& roughness) {
    if (where.weight.is(0)) return;
    where.covers |= add_specular(material, builder, where, roughness);
    const LobeStyle style{.reciprocal = material.get<bool>("reciprocal")};
    const Term translucency = builder.share(material, "translucency");
    const Layering opaque = builder.scaled(where, builder.complement(translucency));
    builder.add_matte(material, opaque, color, builder.share(material, "diffuse_roughness"), style);
    const Layering translucent = builder.scaled(builder.scaled(where, translucency), color);
    builder.add(ClosureKind::translucent, translucent, builder.normal(material), {}, {style});
}

void compile(const Node& material, MaterialBuilder& builder, const Layering& whole) {
    const Term alpha = builder.share(material, "alpha");
    builder.add(ClosureKind::transparent, builder.scaled(whole, builder.complement(alpha)), std::nullopt);
    Layering where = builder.scaled(whole, alpha);
    builder.add_emission(
        where, builder.product(builder.input(material, "emission"), builder.input(material, "emission_strength")),
        true);
    where = add_top_layers(material, builder, where);

    const Term color = builder.share(material, "base_color");
    const Term roughness = builder.share(material, "roughness");
    const Term metallic = builder.share(material, "metallic");
    const Term transmission = builder.share(material, "transmission");
    const Layering metal = builder.scaled(where, metallic);
    builder.add_conductor(material, metal, {color, 1, roughness}, builder.tinted_edge(material));
    where = builder.scaled(where, builder.complement(metallic));
    builder.add_glass(material, builder.scaled(where, transmission), color, roughness, {facet_style(material)});
    add_plastic(material, builder, builder.scaled(where, builder.complement(transmission)), color, roughness);
}

}  // namespace

MaterialType principled_material() {
    using namespace parameter;
    const auto amount = [](std::string_view name, double fallback, std::string_view help) {
        return textured(number(name, fallback, unit_range, help));
    };
    const auto tint = [](std::string_view name, double grey, std::string_view help) {
        return textured(color(name, grey, unit_range, help));
    };
    return {"principled", "One material for most surfaces, with the inputs of Blender's and glTF's.",
            Parameters{
                tint("base_color", 0.8, "Of the matte base, the metal and the glass."),
                amount("metallic", 0, "How much of it is metal."), roughness_parameter(0.5), edge_tint_parameter(),
                amount("diffuse_roughness", 0, "That of the matte base, for Oren and Nayar's model."),
                textured(number(
                    "specular", 1, {0, 25},
                    "Scales the reflection over the matte base, which `ior` gives. Above 1 it needs exact_fresnel.")),
                boolean("exact_fresnel", false,
                        "Gives that reflection and the coat Fresnel's term in place of Schlick's. `specular` then "
                        "changes the index."),
                textured(color("specular_color", 1, not_negative, "Multiplies that reflection at normal incidence.")),
                amount("transmission", 0, "How much of what is not metal is glass."),
                amount("translucency", 0, "How much of the matte base's light goes to the far side.")} +
                facet_parameters() + anisotropy_parameters() + glass_parameters() +
                Parameters{amount("coat", 0, "How much of it has a clear coat."),
                           amount("coat_roughness", 0.03, "The coat's roughness."),
                           textured(number("coat_ior", 1.5, {1, 10}, "The coat's index of refraction.")),
                           tint("coat_color", 1, "Tints what lies under the coat."),
                           reference("coat_normal", Kind::texture, "The coat's normal_map or bump."),
                           amount("sheen", 0, "How much of it has a nap, like velvet."),
                           tint("sheen_color", 1, "The nap's colour."),
                           amount("sheen_roughness", 0.5, "A lower one keeps the sheen to the rim."),
                           sheen_model_parameter("sheen_model"),
                           textured(color("emission", 0, not_negative, "The radiance of both sides.")),
                           textured(number("emission_strength", 1, not_negative, "Multiplies it.")),
                           amount("alpha", 1, "How much of the surface is there."), normal_parameter()},
            compile};
}

}  // namespace lucida
