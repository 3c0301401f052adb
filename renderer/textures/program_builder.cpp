#include "textures/program_builder.hpp"

#include <bit>
#include <utility>

#include <fmt/format.h>

#include "textures/texture_types.hpp"

namespace lucida {
namespace {

/// Also bounds the depth of the recursion, and keeps every register in range.
constexpr std::size_t most_textures = 1000;

}  // namespace

Register ProgramBuilder::input(const Node& node, std::string_view parameter) {
    const Value& value = node.value(parameter);
    if (const auto* number = std::get_if<double>(&value)) return constant(Vector3f::all(static_cast<float>(*number)));
    if (const auto* color = std::get_if<Vector3d>(&value)) return constant(color->as<float>());

    const bool is_number = node.type().parameter(parameter).type == ValueType::number;
    const bool outer_wants_data = std::exchange(wants_data_, wants_data_ || is_number);
    const Register result = texture(document_.referenced(node, parameter, std::get<NodeId>(value)));
    wants_data_ = outer_wants_data;
    return is_number ? emit(Operation::luminance, {result}) : result;
}

Register ProgramBuilder::constant(const Vector3f& value) {
    return append({.operation = Operation::constant, .constant = add_constant({value.x, value.y, value.z, 0})});
}

Register ProgramBuilder::emit(Operation operation, std::array<Register, 3> inputs) {
    return append({operation, inputs});
}

Register ProgramBuilder::image(const Node& node, bool srgb, Register coordinates) {
    TexelFormat format = format_of(image_of(node));
    format.srgb = srgb;
    return append(
        {Operation::image, {coordinates}, add_constant(std::bit_cast<Constant>(source_of(image_of(node)))), format});
}

Register ProgramBuilder::texture(const Node& node) {
    const auto [entry, is_new] = textures_.try_emplace({node.id(), wants_data_});
    std::optional<Register>& result = entry->second;
    if (is_new) {
        if (textures_.size() > most_textures)
            node.fail({}, fmt::format("one material may use at most {} textures", most_textures));
        result = static_cast<const TextureType&>(node.type()).compile(node, *this);
    }
    if (!result) node.fail({}, "it is one of its own inputs");
    return *result;
}

Register ProgramBuilder::append(const Instruction& instruction) {
    program_.push_back(instruction);
    return static_cast<Register>(program_.size() - 1);
}

std::uint16_t ProgramBuilder::add_constant(const Constant& value) {
    constants_.push_back(value);
    return static_cast<std::uint16_t>(constants_.size() - 1);
}

}  // namespace lucida
