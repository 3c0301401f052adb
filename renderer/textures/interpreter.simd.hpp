#pragma once

#include "geometry/surface.simd.hpp"
#include "image/texels.simd.hpp"
#include "textures/program.hpp"

namespace lucida {

/// Runs a program on a vector of surface points, each with the constants of its own material.
class Interpreter {
public:
    using Constants = PerLane<const Constant*>;

    void run(const Program& program, const Constants& constants, const Surface& surface) {
        if (registers_.size() < program.size()) registers_.resize(program.size());
        for (std::size_t i = 0; i < program.size(); ++i) registers_[i] = execute(program[i], constants, surface);
    }

    const Vec3& operator[](Register index) const { return registers_[index]; }

private:
    Vec3 execute(const Instruction& instruction, const Constants& constants, const Surface& surface) const {
        const auto input = [&](std::size_t i) -> const Vec3& { return registers_[instruction.inputs[i]]; };
        const auto constant = [&](std::size_t lane) -> const Constant& {
            return constants[lane][instruction.constant];
        };
        switch (instruction.operation) {
            case Operation::constant:
                return load3(for_each_lane([&](std::size_t lane) { return constant(lane).data(); }));
            case Operation::uv: return {surface.uv.x, surface.uv.y, 0};
            case Operation::luminance: return Vec3::all(luminance(input(0)));
            case Operation::multiply_add: return input(0) * input(1) + input(2);
            case Operation::image: {
                const Texels texels(instruction.format,
                                    [&](std::size_t lane) { return std::bit_cast<TexelSource>(constant(lane)); });
                return texels.interpolate({input(0).x, 1 - input(0).y}, Wrap::repeat, Wrap::repeat);
            }
            case Operation::checker: {
                const UInt cell = truncate(floor(input(0).x)) + truncate(floor(input(0).y));
                return select((cell & 1) == 0, input(1), input(2));
            }
        }
        return Vec3::all(0);
    }

    std::vector<Vec3> registers_;
};

}  // namespace lucida
