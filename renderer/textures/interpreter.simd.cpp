#include "textures/interpreter.simd.hpp"

#include "image/texels.simd.hpp"
#include "textures/math.simd.hpp"
#include "textures/noise.simd.hpp"

namespace lucida {
namespace {

/// One instruction, with all that it may read.
struct Execution {
    const Instruction& instruction;
    const Vec3* registers;
    const Interpreter::Constants& constants;
    const ShapePoints& points;
    const Surface& surface;

    const Vec3& input(std::size_t i) const { return registers[instruction.inputs[i]]; }
    template <class Option>
    Option option(std::size_t i) const {
        return static_cast<Option>(instruction.options[i]);
    }
    HWY_INLINE Float4 numbers(std::size_t i = 0) const {
        return load4(for_each_lane([&](std::size_t lane) { return constants[lane][instruction.constant + i].data(); }));
    }
    HWY_INLINE Vec3 constant(std::size_t i = 0) const {
        const Float4 value = numbers(i);
        return {value[0], value[1], value[2]};
    }
    Vec3 outward_normal() const { return select(surface.front, surface.shading_normal, -surface.shading_normal); }

    /// Long enough for single precision to resolve.
    Vec3 bump_step(BumpAxis axis) const {
        const Frame frame = Frame::around(surface.normal);
        return (axis == BumpAxis::first ? frame.tangent : frame.bitangent) *
               max(constant().y, 0x1p-16F * max_component(abs(surface.position)));
    }

    Vec3 attribute(const ShapePoints& where) const {
        switch (option<Attribute>(0)) {
            case Attribute::uv: {
                const Vec2 uv = where.uv(option<std::size_t>(1));
                return {uv.x, uv.y, 0};
            }
            case Attribute::object: return where.own_position();
            case Attribute::world: return where.position();
            case Attribute::color: return where.color(0);
            case Attribute::alpha: return Vec3::all(where.color(1).z);
            case Attribute::normal: break;
        }
        return outward_normal();
    }

    Vec3 image() const {
        const Texels texels(instruction.format, [&](std::size_t lane) {
            return std::bit_cast<TexelSource>(constants[lane][instruction.constant]);
        });
        const Vec2 point{input(0).x, 1 - input(0).y};
        return option<bool>(2) ? texels.nearest(point, option<Wrap>(0), option<Wrap>(1))
                               : texels.interpolate(point, option<Wrap>(0), option<Wrap>(1));
    }

    Vec3 checker() const {
        // A face on a boundary between cubes belongs to one of them, in spite of rounding.
        const Vec3 cell = detail::floor(input(0) + Vec3{0, 0, 1e-4F});
        return select(((truncate(cell.x) + truncate(cell.y) + truncate(cell.z)) & 1) == 0, input(1), input(2));
    }

    Vec3 noise() const {
        const auto channel = [&](std::uint32_t seed) {
            return fractal_noise(input(0), option<std::uint32_t>(0), clamp(input(1).x, 0, 1), constant().x, seed);
        };
        return option<bool>(1) ? Vec3{channel(0), channel(1), channel(2)} : Vec3::all(channel(0));
    }

    Vec3 ramp() const {
        const auto blend = option<RampBlend>(1);
        Vec3 color = constant();
        Float start = numbers()[3];
        for (std::size_t stop = 1; stop < option<std::size_t>(0); ++stop) {
            const Float end = numbers(stop)[3];
            const Float along =
                only_where(blend != RampBlend::constant && input(0).x > start, (input(0).x - start) / (end - start));
            const Float amount = blend == RampBlend::smooth ? square(along) * (3 - 2 * along) : along;
            color = select(input(0).x >= end, constant(stop), mix(color, constant(stop), amount));
            start = end;
        }
        return color;
    }

    Vec3 normal_map() const {
        const ShapePoints::Tangent tangent = points.tangent();
        const Vec3 local = input(0) * 2 - Vec3::all(1);
        const Float strength = input(1).x;
        return normalize_or(tangent_frame(outward_normal(), tangent.direction)
                                .to_world({local.x * strength, local.y * strength * tangent.sign, local.z}),
                            outward_normal());
    }

    /// Mikkelsen 2010, "Bump Mapping Unparametrized Surfaces on the GPU".
    Vec3 bump() const {
        const auto slope = [&](BumpAxis axis, std::size_t height) {
            const Vec3 step = bump_step(axis);
            return step * ((input(height).x - input(0).x) / squared_length(step));
        };
        const Vec3 normal = normalize_or(input(3), outward_normal());
        const Vec3 gradient = (slope(BumpAxis::first, 1) + slope(BumpAxis::second, 2)) * constant().x;
        return normalize_or(normal - (gradient - normal * dot(normal, gradient)), normal);
    }

    HWY_NOINLINE Vec3 result() const {
        switch (instruction.operation) {
            case Operation::attribute:
                if (option<BumpAxis>(2) == BumpAxis::none) return attribute(points);
                return attribute(points.moved_by(bump_step(option<BumpAxis>(2))));
            case Operation::component:
                return Vec3::all(option<int>(0) == 3 ? luminance(input(0)) : input(0)[option<int>(0)]);
            case Operation::math: return compute(option<MathOperation>(0), input(0), input(1), input(2));
            case Operation::transform:
                return Affine<Float>{constant(0), constant(1), constant(2), constant(3)}.point(input(0));
            case Operation::image: return image();
            case Operation::checker: return checker();
            case Operation::noise: return noise();
            case Operation::voronoi: return voronoi(input(0), clamp(input(1).x, 0, 1), option<VoronoiOutput>(0));
            case Operation::ramp: return ramp();
            case Operation::normal_map: return normal_map();
            case Operation::bump: return bump();
            case Operation::constant: break;
        }
        return constant();
    }
};

}  // namespace

void Interpreter::run(const Program& program, const Constants& constants, const ShapePoints& points,
                      const Surface& surface) {
    if (registers_.size() < program.size()) registers_.resize(program.size());
    for (std::size_t i = 0; i < program.size(); ++i) {
        const Execution execution{program[i], registers_.data(), constants, points, surface};
        registers_[i] = program[i].operation == Operation::constant ? execution.constant() : execution.result();
    }
}

}  // namespace lucida
