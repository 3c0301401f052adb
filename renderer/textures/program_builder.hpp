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
    Options options{};
    std::vector<Constant> constants;
    TexelFormat format;
};

template <class... Option>
Options options(Option... values) {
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
    Term texture(const Node& node);
    /// `detail` is the UV set, or the RayKinds.
    Term attribute(Attribute which, std::int64_t detail = 0);
    Term math(MathOperation operation, const Term& a, const Term& b = 0, const Term& c = 0);
    Term component(const Term& a, int axis);
    Term transformed(const Transform& map, const Term& point);
    Term emit(const Step& step);
    Register place(const Term& term);

    /// These work out what is known now, so that a material can leave out what has no weight.
    Term product(const Term& a, const Term& b);
    Term complement(const Term& a);
    Term mix(const Term& from, const Term& to, const Term& amount);
    Term clamped(const Term& a);

    const Use& use() const { return use_; }
    /// For a texture whose result depends on it. All others are compiled once for both uses.
    bool is_used_as_data();
    const Document& document() const { return document_; }
    const Image& image_of(const Node& node) const { return *images_.image_of(node); }
    const Program& program() const { return program_; }
    const std::vector<Constant>& constants() const { return constants_; }

private:
    struct Compiled {
        /// Empty while the texture is being compiled.
        std::optional<Term> result;
        bool depends_on_use = false;
    };

    const Node& material_;
    const Document& document_;
    const ImageLibrary& images_;
    Program program_;
    std::vector<Constant> constants_;
    Use use_;
    bool asked_for_use_ = false;
    std::size_t compiled_ = 0, depth_ = 0;
    std::map<std::pair<NodeId, Use>, Compiled> textures_;
    std::map<std::tuple<Attribute, std::int64_t, BumpAxis, Constant>, Register> attributes_;
};

}  // namespace lucida
