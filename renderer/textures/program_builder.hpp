#pragma once

#include <map>
#include <optional>

#include "core/document.hpp"
#include "image/image_library.hpp"
#include "textures/program.hpp"

namespace lucida {

/// A value in a program: one that is known now, or the register that will hold it.
struct Term {
    Term(float number) : known(Vector3f::all(number)) {}
    Term(const Vector3f& value) : known(value) {}
    explicit Term(Register index) : computed(index) {}

    bool is(float number) const { return known == Vector3f::all(number); }

    std::optional<Vector3f> known;
    Register computed = no_register;
};

/// An instruction before its inputs and constants have their places.
struct Step {
    Operation operation;
    std::vector<Term> inputs;
    std::array<std::uint8_t, 3> options{};
    std::vector<Constant> constants;
    TexelFormat format;
};

template <class... Option>
std::array<std::uint8_t, 3> options(Option... values) {
    return {static_cast<std::uint8_t>(values)...};
}

/// Compiles the inputs of one material.
class ProgramBuilder {
public:
    /// How the texture that is being compiled is used.
    struct Use {
        /// As data, such as a roughness, rather than as a colour.
        bool as_data = false;
        BumpAxis bump_axis = BumpAxis::none;
        Constant bump{};

        friend auto operator<=>(const Use&, const Use&) = default;
    };

    /// Limits are reported at `material`.
    ProgramBuilder(const Node& material, const Document& document, const ImageLibrary& images)
        : material_(material), document_(document), images_(images) {}

    /// The value of a parameter that may be a texture.
    Term input(const Node& node, std::string_view parameter) { return input(node, parameter, use_); }
    Term input(const Node& node, std::string_view parameter, Use use);
    Term attribute(Attribute which, std::int64_t uv_set = 0);
    Term math(MathOperation operation, const Term& a, const Term& b = 0, const Term& c = 0);
    Term transformed(const Transform& map, const Term& point);
    Term emit(const Step& step);
    Register place(const Term& term);

    /// These work out what is known now, so that a material can leave out what has no weight.
    Term product(const Term& a, const Term& b);
    Term complement(const Term& a);
    Term mix(const Term& from, const Term& to, const Term& amount);
    Term clamped(const Term& a);

    const Use& use() const { return use_; }
    const Document& document() const { return document_; }
    const Image& image_of(const Node& node) const { return *images_.image_of(node); }
    const Program& program() const { return program_; }
    const std::vector<Constant>& constants() const { return constants_; }

private:
    Term texture(const Node& node);

    const Node& material_;
    const Document& document_;
    const ImageLibrary& images_;
    Program program_;
    std::vector<Constant> constants_;
    Use use_;
    /// Empty while a texture is being compiled.
    std::map<std::pair<NodeId, Use>, std::optional<Term>> textures_;
    std::map<std::tuple<Attribute, std::int64_t, BumpAxis, Constant>, Register> attributes_;
};

}  // namespace lucida
