#pragma once

#include <map>
#include <optional>

#include "core/document.hpp"
#include "image/image_library.hpp"
#include "textures/program.hpp"

namespace lucida {

/// Compiles the inputs of one material.
class ProgramBuilder {
public:
    ProgramBuilder(const Document& document, const ImageLibrary& images) : document_(document), images_(images) {}

    /// The value of a number or colour parameter, which may be a texture.
    Register input(const Node& node, std::string_view parameter);
    Register constant(const Vector3f& value);
    Register emit(Operation operation, std::array<Register, 3> inputs = {});
    /// Looks up a node's image at the given coordinates.
    Register image(const Node& node, bool srgb, Register coordinates);

    const Image& image_of(const Node& node) const { return *images_.image_of(node); }
    /// Whether the texture that is being compiled gives data, such as a roughness, rather than a colour.
    bool wants_data() const { return wants_data_; }

    const Program& program() const { return program_; }
    const std::vector<Constant>& constants() const { return constants_; }

private:
    Register texture(const Node& node);
    Register append(const Instruction& instruction);
    std::uint16_t add_constant(const Constant& value);

    const Document& document_;
    const ImageLibrary& images_;
    Program program_;
    std::vector<Constant> constants_;
    bool wants_data_ = false;
    /// By texture and wants_data(). Empty while a texture is being compiled.
    std::map<std::pair<NodeId, bool>, std::optional<Register>> textures_;
};

}  // namespace lucida
