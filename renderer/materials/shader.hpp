#pragma once

#include <algorithm>

#include "textures/program_builder.hpp"

namespace lucida {

/// What a material is made of. The comments give each one's inputs.
enum class ClosureKind : std::uint8_t {
    emission,     ///< radiance
    lambert,      ///< colour
    conductor,    ///< colour, roughness
    dielectric,   ///< index of refraction
    blinn_phong,  ///< ambient, diffuse, specular, exponent
};

struct Closure {
    ClosureKind kind;
    std::array<Register, 4> inputs{};

    friend auto operator<=>(const Closure&, const Closure&) = default;
};

/// All of a material but its constants.
struct Shader {
    Program program;
    std::vector<Closure> closures;

    bool uses(Operation operation) const { return std::ranges::count(program, operation, &Instruction::operation) > 0; }

    friend auto operator<=>(const Shader&, const Shader&) = default;
};

/// What a material's type makes of a node.
struct CompiledMaterial {
    std::vector<Closure> closures;
    /// The radiance of the front side.
    Vector3f emission{0, 0, 0};
};

struct MaterialType : Type {
    CompiledMaterial (*compile)(const Node& material, ProgramBuilder& builder);
};

MaterialType diffuse_material();
MaterialType metal_material();
MaterialType glass_material();
MaterialType emitter_material();
MaterialType blinn_phong_material();

inline std::span<const MaterialType> material_types() {
    static const std::vector<MaterialType> types{diffuse_material(), metal_material(), glass_material(),
                                                 emitter_material(), blinn_phong_material()};
    return types;
}

}  // namespace lucida
