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
inline constexpr Register no_register = 0xffff;

/// Up to four numbers, or a TexelSource.
using Constant = std::array<float, 4>;

/// The comments give the inputs; the options; and the constants.
enum class Operation : std::uint8_t {
    constant,    ///< ; ; the value
    attribute,   ///< ; an Attribute, the UV set, a BumpAxis; the bump's constant
    component,   ///< a value; 0 to 2, or 3 for the luminance
    math,        ///< a, b, c; a MathOperation
    transform,   ///< a point; ; the four columns
    image,       ///< coordinates; the Wrap across, that down, whether it takes the nearest texel; the TexelSource
    checker,     ///< coordinates, two colours
    noise,       ///< coordinates, roughness; the octaves, whether it is coloured; the lacunarity
    voronoi,     ///< coordinates, randomness; a VoronoiOutput
    ramp,        ///< a number; the count of stops, a RampBlend; colour and position of each stop
    normal_map,  ///< colour, strength; the UV set
    bump,        ///< the height here and along each BumpAxis, a normal; ; distance and step
};

enum class Attribute : std::uint8_t { uv, object, world, normal, color, alpha };
/// A bump reads its height again a step away along each of two axes.
enum class BumpAxis : std::uint8_t { none, first, second };
enum class MathOperation : std::uint8_t {
    add,
    subtract,
    multiply,
    divide,
    multiply_add,
    mix,
    minimum,
    maximum,
    power,
    less_than,
    greater_than,
    absolute,
    floor,
    fraction,
    square_root,
    sine,
    cosine,
    atan2,
    length,
    dot,
    combine,
};
enum class VoronoiOutput : std::uint8_t { distance, color, edge };
enum class RampBlend : std::uint8_t { linear, smooth, constant };

struct Instruction {
    Operation operation;
    std::array<Register, 4> inputs{};
    std::array<std::uint8_t, 3> options{};
    /// The first of the material's constants that it reads.
    std::uint16_t constant = 0;
    TexelFormat format;

    friend auto operator<=>(const Instruction&, const Instruction&) = default;
};

using Program = std::vector<Instruction>;

}  // namespace lucida
