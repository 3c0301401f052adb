#include "textures/program_builder.hpp"

#include <utility>

#include <fmt/format.h>

#include "textures/math.simd.hpp"
#include "textures/texture_types.hpp"

namespace lucida {
namespace {

constexpr std::size_t most_textures = 30'000;
constexpr std::size_t deepest_texture = 1000;
constexpr std::size_t most_instructions_or_constants = 30'000;

Constant as_constant(const Vector3f& v) { return {v.x, v.y, v.z, 0}; }

}  // namespace

Term ProgramBuilder::input(const Node& node, std::string_view parameter, Use use) {
    const Value& value = node.value(parameter);
    if (const auto* number = std::get_if<double>(&value)) return static_cast<float>(*number);
    if (const auto* color = std::get_if<Vector3d>(&value)) return color->as<float>();

    const ValueType type = node.type().parameter(parameter).type;
    use.as_data |= type != ValueType::color;
    std::swap(use_, use);
    const Term result = texture(document_.referenced(node, parameter, std::get<NodeId>(value)));
    std::swap(use_, use);
    if (type != ValueType::number) return result;
    return component(result, 3);
}

Term ProgramBuilder::component(const Term& a, int axis) {
    if (a.known) return axis == 3 && !a.is(a.known->x) ? luminance(*a.known) : (*a.known)[axis];
    return emit({Operation::component, {a}, options(axis)});
}

bool ProgramBuilder::is_used_as_data() {
    asked_for_use_ = true;
    return use_.as_data;
}

Term ProgramBuilder::attribute(Attribute which, std::int64_t detail) {
    const auto [entry, is_new] = attributes_.try_emplace({which, detail, use_.bump_axis, use_.bump});
    if (is_new)
        entry->second = emit({Operation::attribute, {}, options(which, detail, use_.bump_axis), {use_.bump}}).computed;
    return Term(entry->second);
}

Term ProgramBuilder::math(MathOperation operation, const Term& a, const Term& b, const Term& c) {
    using enum MathOperation;
    if (a.known && b.known && c.known) {
        const Vec3 value = compute(operation, a.known->as<Float>(), b.known->as<Float>(), c.known->as<Float>());
        return Vector3f{value.x.per_lane()[0], value.y.per_lane()[0], value.z.per_lane()[0]};
    }
    const bool takes_three =
        operation == multiply_add || operation == mix || operation == combine || operation == select;
    const bool takes_one = (operation >= absolute && operation <= cosine) || operation == length ||
                           (operation >= logarithm && operation != cross && operation != select);
    std::vector inputs{a, b, c};
    inputs.resize(takes_three ? 3 : takes_one ? 1 : 2, 0);
    return emit({Operation::math, inputs, options(operation)});
}

Term ProgramBuilder::transformed(const Transform& map, const Term& point) {
    if (map == Transform::identity()) return point;
    const Affine<float> m = map.as<float>();
    return emit({Operation::transform,
                 {point},
                 {},
                 {as_constant(m.x), as_constant(m.y), as_constant(m.z), as_constant(m.origin)}});
}

Term ProgramBuilder::emit(const Step& step) {
    Instruction instruction{.operation = step.operation, .options = step.options, .format = step.format};
    std::ranges::transform(step.inputs, instruction.inputs.begin(), [&](const Term& term) { return place(term); });
    instruction.constant = static_cast<std::uint16_t>(constants_.size());
    constants_.insert(constants_.end(), step.constants.begin(), step.constants.end());
    program_.push_back(instruction);
    if (std::max(program_.size(), constants_.size()) > most_instructions_or_constants) {
        material_.fail(
            {}, fmt::format("its textures take more than the limit of {} steps", most_instructions_or_constants));
    }
    return Term(static_cast<Register>(program_.size() - 1));
}

Register ProgramBuilder::place(const Term& term) {
    return term.known ? emit({Operation::constant, {}, {}, {as_constant(*term.known)}}).computed : term.computed;
}

Term ProgramBuilder::product(const Term& a, const Term& b) {
    if (a.known && b.known) return *a.known * *b.known;
    if (a.is(0) || b.is(1)) return a;
    if (b.is(0) || a.is(1)) return b;
    return math(MathOperation::multiply, a, b);
}

Term ProgramBuilder::complement(const Term& a) {
    return a.known ? Term(Vector3f::all(1) - *a.known) : math(MathOperation::subtract, 1, a);
}

Term ProgramBuilder::mix(const Term& from, const Term& to, const Term& amount) {
    if (from.known && to.known && amount.known) return lucida::mix(*from.known, *to.known, *amount.known);
    if (amount.is(0) || (from.known && from.known == to.known)) return from;
    return amount.is(1) ? to : math(MathOperation::mix, from, to, amount);
}

Term ProgramBuilder::clamped(const Term& a) {
    if (a.known) return min(max(*a.known, Vector3f::all(0)), Vector3f::all(1));
    return math(MathOperation::minimum, math(MathOperation::maximum, a, 0), 1);
}

Term ProgramBuilder::texture(const Node& node) {
    const auto [entry, is_new] = textures_.try_emplace({node.id(), use_});
    Compiled& compiled = entry->second;
    if (is_new) {
        if (++compiled_ > most_textures)
            material_.fail({}, fmt::format("it uses more than the limit of {} textures", most_textures));
        if (++depth_ > deepest_texture)
            material_.fail({}, fmt::format("its textures are nested more than the limit of {} deep", deepest_texture));
        const bool asked_before = std::exchange(asked_for_use_, false);
        compiled.result = static_cast<const TextureType&>(node.type()).compile(node, *this);
        compiled.depends_on_use = std::exchange(asked_for_use_, asked_before);
        if (!compiled.depends_on_use)
            textures_.try_emplace({node.id(), {!use_.as_data, use_.bump_axis, use_.bump}}, compiled);
        --depth_;
    }
    if (!compiled.result) node.fail({}, "it is one of its own inputs");
    asked_for_use_ |= compiled.depends_on_use;
    return *compiled.result;
}

}  // namespace lucida
