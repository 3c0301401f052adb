// A material's textures, compiled into a list of instructions that the kernels run on vectors.
//
// Constants are kept apart from the instructions. Materials that differ only in them share a program, and so are
// shaded together in full vectors.
#pragma once

#include <algorithm>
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
    constant,   ///< ; ; the value
    attribute,  ///< ; an Attribute, the UV set or the RayKinds, a BumpAxis; the bump's constant
    component,  ///< a value; 0 to 2, or 3 for the luminance
    math,       ///< a, b, c; a MathOperation
    transform,  ///< a point; ; the four columns
    space,      ///< a value; a Space, whether it goes into that from the world or back, a Quantity
    image,      ///< coordinates; the Wrap across, that down, an ImageFilter; the TexelSource
    checker,    ///< coordinates, two colours
    bricks,   ///< coordinates, (width, height, bias), (mortar, its smoothness); ; shift, its period, squash, its period
    noise,    ///< coordinates, w, (octaves, roughness, lacunarity), (offset, gain); the dimensions, a Fractal
    voronoi,  ///< coordinates, w, (randomness, smoothness, exponent); the dimensions, then a VoronoiStyle
    white_noise,  ///< coordinates, w; the dimensions
    ramp,         ///< a number; the count of stops, a RampBlend; colour and position of each stop
    normal_map,   ///< colour, strength; the UV set
    bump,         ///< the height here and along each BumpAxis, a normal; ; distance and both steps
};

enum class Attribute : std::uint8_t {
    uv,
    object,
    world,
    normal,
    true_normal,
    tangent,
    barycentric,
    window,
    to_viewer,
    side,
    color,
    alpha,
    object_color,
    object_alpha,
    object_index,
    object_random,
    ray,
};
enum class Space : std::uint8_t { world, object, camera };
enum class Quantity : std::uint8_t { point, vector, normal };
enum class ImageFilter : std::uint8_t { bilinear, nearest, cubic };
/// Beside the RayKinds, for a program that asks what it is run for.
inline constexpr std::uint8_t shadow_ray = 32;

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
    logarithm,
    exponential,
    cross,
    normalize,
    select,
    to_hsv,
    from_hsv,
    from_srgb,
};
enum class RampBlend : std::uint8_t { linear, smooth, constant };

using Options = std::array<std::uint8_t, 5>;

struct Instruction {
    Operation operation;
    std::array<Register, 4> inputs{};
    Options options{};
    /// The first of the material's constants that it reads.
    std::uint16_t constant = 0;
    TexelFormat format;

    friend auto operator<=>(const Instruction&, const Instruction&) = default;
};

using Program = std::vector<Instruction>;

/// Whether it reads any of the attributes from `first` to `last`.
inline bool reads(const Program& program, Attribute first, Attribute last) {
    return std::ranges::any_of(program, [&](const Instruction& instruction) {
        const auto attribute = static_cast<Attribute>(instruction.options[0]);
        return instruction.operation == Operation::attribute && attribute >= first && attribute <= last;
    });
}
inline bool reads(const Program& program, Attribute attribute) { return reads(program, attribute, attribute); }

}  // namespace lucida
