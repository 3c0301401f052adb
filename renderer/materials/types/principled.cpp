// From the top: sheen, then the coat, then one of metal, glass, and a specular layer over a matte base.
#include "materials/material_types.hpp"

namespace lucida {
namespace {

/// Schlick's two reflectances for a dielectric layer. One whose index is that of air vanishes at the horizon too.
std::vector<Term> layer_inputs(MaterialBuilder& builder, const Term& ior, const Term& amount, const Term& tint,
                               const Term& roughness) {
    using enum MathOperation;
    const Term below = builder.math(subtract, ior, 1);
    const Term contrast = builder.math(divide, below, builder.math(add, ior, 1));
    const Term at_normal = builder.product(contrast, contrast);
    return {builder.product(builder.clamped(builder.product(tint, at_normal)), amount),
            builder.product(amount, builder.clamped(builder.product(at_normal, 1000))), roughness};
}

Layering add_top_layers(const Node& material, MaterialBuilder& builder, Layering where) {
    if (const Term sheen = builder.share(material, "sheen"); !sheen.is(0)) {
        const std::vector inputs{builder.product(builder.share(material, "sheen_color"), sheen),
                                 builder.share(material, "sheen_roughness")};
        where.covers |= builder.add(ClosureKind::sheen, where, builder.normal(material), inputs);
    }
    if (const Term coat = builder.share(material, "coat"); !coat.is(0)) {
        const Term ior = builder.in_range(material, "coat_ior");
        const auto inputs = layer_inputs(builder, ior, coat, 1, builder.share(material, "coat_roughness"));
        where.covers |= builder.add(ClosureKind::conductor, where, builder.normal(material, "coat_normal"), inputs);
        where = builder.scaled(where, builder.mix(1, builder.share(material, "coat_color"), coat));
    }
    return where;
}

void add_plastic(const Node& material, MaterialBuilder& builder, Layering where, const Term& color,
                 const Term& roughness) {
    if (const Term specular = builder.share(material, "specular"); !specular.is(0) && !where.weight.is(0)) {
        const Term ior = builder.in_range(material, "ior");
        const auto inputs = builder.with_anisotropy(
            material, layer_inputs(builder, ior, specular, builder.input(material, "specular_color"), roughness));
        where.covers |= builder.add(ClosureKind::conductor, where, builder.normal(material), inputs);
    }
    where = builder.scaled(where, color);
    const Term translucency = builder.share(material, "translucency");
    const std::optional<Term> normal = builder.normal(material);
    builder.add(ClosureKind::lambert, builder.scaled(where, builder.complement(translucency)), normal);
    builder.add(ClosureKind::translucent, builder.scaled(where, translucency), normal);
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
    const auto metal_inputs = builder.with_anisotropy(material, {color, 1, roughness});
    const std::optional<Term> normal = builder.normal(material);
    builder.add(ClosureKind::conductor, builder.scaled(where, metallic), normal, metal_inputs);
    where = builder.scaled(where, builder.complement(metallic));
    builder.add_glass(material, builder.scaled(where, transmission), color, roughness);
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
                amount("metallic", 0, "How much of it is metal."), roughness_parameter(0.5),
                amount("specular", 1, "Scales the reflection over the matte base, which `ior` gives."),
                textured(color("specular_color", 1, not_negative, "Multiplies that reflection at normal incidence.")),
                amount("transmission", 0, "How much of what is not metal is glass."),
                amount("translucency", 0, "How much of the matte base's light goes to the far side.")} +
                anisotropy_parameters() + glass_parameters() +
                Parameters{amount("coat", 0, "How much of it has a clear coat."),
                           amount("coat_roughness", 0.03, "The coat's roughness."),
                           textured(number("coat_ior", 1.5, {1, 10}, "The coat's index of refraction.")),
                           tint("coat_color", 1, "Tints what lies under the coat."),
                           reference("coat_normal", Kind::texture, "The coat's normal_map or bump."),
                           amount("sheen", 0, "How much of it has a nap, like velvet."),
                           tint("sheen_color", 1, "The nap's colour."),
                           amount("sheen_roughness", 0.5, "A lower one keeps the sheen to the rim."),
                           textured(color("emission", 0, not_negative, "The radiance of both sides.")),
                           textured(number("emission_strength", 1, not_negative, "Multiplies it.")),
                           amount("alpha", 1, "How much of the surface is there."), normal_parameter()},
            compile};
}

}  // namespace lucida
