// A material's textures, compiled into a list of instructions that the kernels run on vectors.
//
// Constants are kept apart from the instructions. Materials that differ only in them share a program, and so are
// shaded together in full vectors.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "image/texels.hpp"

namespace lucida {

/// The index of the instruction that computes a value. Every value has three components; a number is in all three.
using Register = std::uint16_t;

/// Three numbers, or a TexelSource.
using Constant = std::array<float, 4>;

enum class Operation : std::uint8_t {
    constant,
    uv,
    luminance,
    /// inputs[0] × inputs[1] + inputs[2]
    multiply_add,
    /// At the coordinates in inputs[0].
    image,
    /// inputs[1] or inputs[2], by the unit cell that inputs[0] is in.
    checker,
};

struct Instruction {
    Operation operation;
    std::array<Register, 3> inputs{};
    /// Which of the material's constants it reads.
    std::uint16_t constant = 0;
    TexelFormat format;

    friend auto operator<=>(const Instruction&, const Instruction&) = default;
};

using Program = std::vector<Instruction>;

}  // namespace lucida
