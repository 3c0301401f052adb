#pragma once

#include "materials/shader.hpp"
#include "textures/program_builder.hpp"

namespace lucida {

/// Where a closure goes: how much of it there is, and what lies over it.
struct Layering {
    Term weight = 1;
    std::uint32_t covers = 0;
};

/// The parts of a Closure that most leave as they are.
struct Refinement {
    LobeStyle style;
    std::optional<Term> edge, tangent;
};

/// Compiles one material into closures, and their inputs into a program.
class MaterialBuilder : public ProgramBuilder {
public:
    MaterialBuilder(const Node& material, const Document& document, const ImageLibrary& images);

    /// Compiles the material that a parameter points to.
    void add_material(const Node& user, std::string_view parameter, const Layering& where);
    /// Returns the bit by which it covers later closures. One without weight is left out, and gives 0.
    std::uint32_t add(ClosureKind kind, const Layering& where, std::optional<Term> normal,
                      const std::vector<Term>& inputs = {}, const Refinement& refinement = {});
    /// Lambert's lobe where the style and the roughness come to that.
    void add_matte(const Node& node, const Layering& where, const Term& color, const Term& roughness, LobeStyle style);
    void add_emission(const Layering& where, const Term& radiance, bool two_sided);
    /// Glass of either sort, from a node with glass_parameters(). `color` is what is left after going in and out.
    void add_glass(const Node& node, const Layering& where, const Term& color, const Term& roughness,
                   const Refinement& refinement);
    /// A conductor, from a node with anisotropy_parameters(). The inputs are its colours and its roughness.
    std::uint32_t add_conductor(const Node& node, const Layering& where, std::vector<Term> inputs,
                                Refinement refinement);

    Layering scaled(const Layering& where, const Term& factor) { return {product(where.weight, factor), where.covers}; }
    /// A parameter, limited to [0, 1].
    Term share(const Node& node, std::string_view parameter);
    /// A parameter, limited to its schema's range.
    Term in_range(const Node& node, std::string_view parameter);
    std::optional<Term> normal(const Node& node, std::string_view parameter = "normal");
    /// For a node with facet_parameters() and `edge_tint`: Schlick's curve, tinted if need be.
    Refinement tinted_edge(const Node& node);

    Shader shader() const;
    const Emission& emission() const { return emission_; }
    const std::optional<Medium<float>>& medium() const { return medium_; }
    bool is_sharp() const { return is_sharp_; }
    /// The UV set whose tangents it needs.
    std::optional<std::uint8_t> tangent_set() const;

private:
    void compile(const Node& material, const Layering& where);

    const Node& material_;
    std::vector<Closure> closures_;
    Emission emission_;
    std::optional<Medium<float>> medium_;
    bool is_sharp_ = false;
    NormalRule normal_rule_ = NormalRule::fold;
    std::size_t materials_ = 0;
    std::size_t lobes_ = 0;
};

}  // namespace lucida
