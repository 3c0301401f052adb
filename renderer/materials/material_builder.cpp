#include "materials/material_builder.hpp"

#include <fmt/format.h>

#include "materials/material_types.hpp"

namespace lucida {
namespace {

/// One for each bit of Closure::covers.
constexpr std::size_t most_lobes = 32;
/// Also ends a material that is one of its own parts.
constexpr std::size_t most_parts = 256;

/// Below this, the lobes take a surface for smooth.
constexpr float smallest_roughness = 0.01F;

/// Null if the closure has none that can make it sharp.
const Term* roughness_of(ClosureKind kind, const std::vector<Term>& inputs) {
    if (kind == ClosureKind::conductor) return &inputs[2];
    return kind == ClosureKind::dielectric || kind == ClosureKind::lone_dielectric ||
                   kind == ClosureKind::thin_reflection
               ? &inputs[1]
               : nullptr;
}

/// What is textured counts with its default.
Medium<float> medium_of(const Node& node, const Term& ior, const Term& tint) {
    const Vector3f color = node.get_vector3f("attenuation_color");
    const auto absorption = [&](float left) {
        return -std::log(max(left, 1e-30F)) / node.get_float("attenuation_distance");
    };
    return {{absorption(color.x), absorption(color.y), absorption(color.z)},
            ior.known ? ior.known->x : static_cast<float>(std::get<double>(node.type().parameter("ior").fallback)),
            static_cast<float>(node.get<std::int64_t>("priority")),
            tint.known.value_or(Vector3f::all(1))};
}

}  // namespace

MaterialBuilder::MaterialBuilder(const Node& material, const Document& document, const ImageLibrary& images)
    : ProgramBuilder(material, document, images), material_(material) {
    compile(material, {});
}

void MaterialBuilder::compile(const Node& material, const Layering& where) {
    if (++materials_ > most_parts)
        material_.fail({}, fmt::format("it is one of its own parts, or has more than {} of them", most_parts));
    const NormalRule outer_rule = normal_rule_;
    if (material.is_set("normal_rule")) normal_rule_ = material.get_choice<NormalRule>("normal_rule");
    static_cast<const MaterialType&>(material.type()).compile(material, *this, where);
    normal_rule_ = outer_rule;
}

void MaterialBuilder::add_material(const Node& user, std::string_view parameter, const Layering& where) {
    const Node& material = document().referenced(user, parameter, user.get<NodeId>(parameter));
    if (!where.weight.is(0)) compile(material, where);
}

std::uint32_t MaterialBuilder::add(ClosureKind kind, const Layering& where, std::optional<Term> normal,
                                   const std::vector<Term>& inputs, const Refinement& refinement) {
    if (where.weight.is(0)) return 0;
    lobes_ += kind == ClosureKind::blinn_phong ? 2 : 1;
    if (lobes_ > most_lobes) material_.fail({}, fmt::format("it has more than the limit of {} lobes", most_lobes));
    Closure closure{.kind = kind, .covers = where.covers, .style = refinement.style};
    // A white diffuse or emitter is common, and should share the shader of all the others.
    if (!where.weight.is(1) || inputs.empty()) closure.weight = place(where.weight);
    if (normal) closure.normal = place(*normal);
    std::ranges::transform(inputs, closure.inputs.begin(), [&](const Term& term) { return place(term); });
    closure.style.normal_rule = normal_rule_;
    if (refinement.edge) closure.edge = place(*refinement.edge);
    if (refinement.tangent) closure.tangent = place(*refinement.tangent);
    closures_.push_back(closure);
    const Term* roughness = roughness_of(kind, inputs);
    // A texture seldom makes a reflection perfect, but often leaves parts of a glass clear.
    is_sharp_ |=
        roughness && (roughness->known ? roughness->known->x < smallest_roughness : kind == ClosureKind::dielectric);
    return 1U << (closures_.size() - 1);
}

void MaterialBuilder::add_matte(const Node& node, const Layering& where, const Term& color, const Term& roughness,
                                LobeStyle style) {
    if (roughness.is(0) && style.matte == MatteModel::oren_nayar) {
        add(ClosureKind::lambert, scaled(where, color), normal(node), {}, {{.reciprocal = style.reciprocal}});
    } else {
        add(ClosureKind::rough_matte, scaled(where, color), normal(node), {roughness, color}, {style});
    }
}

void MaterialBuilder::add_emission(const Layering& where, const Term& radiance, bool two_sided) {
    const Term emitted = product(where.weight, radiance);
    if (emitted.is(0)) return;
    add(two_sided ? ClosureKind::emission : ClosureKind::front_emission, {emitted}, std::nullopt);
    emission_.varies |= !emitted.known || (emission_.exists() && emission_.two_sided != two_sided);
    emission_.two_sided |= two_sided;
    if (emitted.known) emission_.radiance += max(*emitted.known, Vector3f::all(0));
}

void MaterialBuilder::add_glass(const Node& node, const Layering& where, const Term& color, const Term& roughness,
                                const Refinement& refinement) {
    if (where.weight.is(0)) return;
    const Term ior = in_range(node, "ior");
    if (node.get<bool>("thin")) {
        const Refinement sheet{{.reciprocal = refinement.style.reciprocal}};
        add(ClosureKind::thin_reflection, where, normal(node), {ior, roughness}, sheet);
        const Term is_clear = math(MathOperation::less_than, roughness, smallest_roughness);
        const Layering tinted = scaled(where, color);
        add(ClosureKind::clear_pane, scaled(tinted, is_clear), normal(node), {ior, 0}, sheet);
        add(ClosureKind::thin_transmission, scaled(tinted, complement(is_clear)), normal(node), {ior, roughness},
            sheet);
        return;
    }
    const Term tint = math(MathOperation::square_root, color);
    const bool is_filled = node.get<bool>("medium");
    add(is_filled ? ClosureKind::dielectric : ClosureKind::lone_dielectric, where, normal(node), {ior, roughness, tint},
        refinement);
    if (is_filled && !medium_) medium_ = medium_of(node, ior, tint);
}

Term MaterialBuilder::share(const Node& node, std::string_view parameter) {
    const Term value = input(node, parameter);
    // An image of whole numbers is in range as it is.
    const bool is_whole = !value.known && program()[value.computed].operation == Operation::image &&
                          program()[value.computed].format.format <= PixelFormat::uint16;
    return is_whole ? value : clamped(value);
}

Term MaterialBuilder::in_range(const Node& node, std::string_view parameter) {
    const Parameter& schema = node.type().parameter(parameter);
    const Term raised = math(MathOperation::maximum, input(node, parameter), static_cast<float>(schema.minimum));
    return math(MathOperation::minimum, raised, static_cast<float>(schema.maximum));
}

std::optional<Term> MaterialBuilder::normal(const Node& node, std::string_view parameter) {
    return node.is_set(parameter) ? std::optional(input(node, parameter)) : std::nullopt;
}

std::uint32_t MaterialBuilder::add_conductor(const Node& node, const Layering& where, std::vector<Term> inputs,
                                             Refinement refinement) {
    if (where.weight.is(0)) return 0;
    if (const Term anisotropy = in_range(node, "anisotropy"); !anisotropy.is(0)) {
        // The tables of the light that comes back end at 1.
        const Term used = refinement.style.has_broad_term() ? clamped(anisotropy) : anisotropy;
        inputs.insert(inputs.end(), {used, input(node, "anisotropy_rotation")});
        refinement.tangent = normal(node, "tangent");
    }
    return add(ClosureKind::conductor, where, normal(node), inputs, refinement);
}

Refinement MaterialBuilder::tinted_edge(const Node& node) {
    Refinement refinement{facet_style(node)};
    if (const Term tint = share(node, "edge_tint"); !tint.is(1)) {
        refinement.style.fresnel = FresnelCurve::tinted;
        refinement.edge = tint;
    }
    return refinement;
}

Shader MaterialBuilder::shader() const {
    return {program(), closures_, reads(program(), Attribute::to_viewer), reads(program(), Attribute::side),
            reads(program(), Attribute::ray)};
}

std::optional<std::uint8_t> MaterialBuilder::tangent_set() const {
    for (const Instruction& step : program()) {
        if (step.operation == Operation::normal_map) return step.options[0];
        if (step.operation == Operation::attribute && static_cast<Attribute>(step.options[0]) == Attribute::tangent)
            return step.options[1];
    }
    const bool is_anisotropic = std::ranges::any_of(closures_, [](const Closure& closure) {
        return closure.inputs[4] != no_register && closure.tangent == no_register;
    });
    return is_anisotropic ? std::optional<std::uint8_t>(0) : std::nullopt;
}

}  // namespace lucida
