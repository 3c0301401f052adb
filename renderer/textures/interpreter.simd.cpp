#include "textures/interpreter.simd.hpp"

#include "image/texels.simd.hpp"
#include "textures/math.simd.hpp"
#include "textures/patterns.simd.hpp"

namespace lucida {
namespace {

/// A cubic B-spline over four texels, as two linear lookups (Sigg and Hadwiger 2005).
struct SplineTaps {
    SplineTaps(Float coordinate, Float size) {
        const Float texel = floor(coordinate * size - 0.5F);
        const Float t = coordinate * size - 0.5F - texel;
        const auto outer = [](Float nearness) { return nearness * square(nearness) / 6; };
        const Float second = 2.0F / 3 - square(t) * (1 - 0.5F * t);
        weights = {outer(1 - t) + second, 1 - outer(1 - t) - second};
        places = {(texel - 0.5F + second / weights[0]) / size, (texel + 1.5F + outer(t) / weights[1]) / size};
    }

    std::array<Float, 2> places, weights;
};

/// One instruction, with all that it may read.
struct Execution {
    const Instruction& instruction;
    const Vec3* registers;
    const Interpreter::Constants& constants;
    const Site& site;
    const ShapePoints& points = site.points;
    const Surface& surface = site.surface;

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

    /// Long enough for single precision to resolve. Its direction matters at a step in the height, so it is Cycles'.
    Vec3 bump_step(BumpAxis axis) const {
        const Vec3 first = normalize_or(cross(Vec3::all(1), surface.normal), Frame::around(surface.normal).tangent);
        const CameraView& view = site.scene.view;
        const Float pixel = view.pixel_height *
                            (view.has_perspective ? length(surface.position - view.to_world.origin.as<Float>()) : 1);
        return (axis == BumpAxis::first ? first : cross(surface.normal, first)) *
               max(max(constant().y, constant().z * pixel), 0x1p-16F * max_component(abs(surface.position)));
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
            case Attribute::true_normal: return select(surface.front, surface.normal, -surface.normal);
            case Attribute::tangent: return normalize_or(where.tangent().direction, Vec3::all(0));
            case Attribute::barycentric: return where.on_spheres() ? Vec3::all(0) : where.weights();
            case Attribute::window: return window(where.position());
            case Attribute::to_viewer: return site.to_viewer;
            case Attribute::side: return Vec3::all(select(surface.front, Float(1), -1));
            case Attribute::object_color: return object().color;
            case Attribute::object_alpha: return Vec3::all(object().alpha);
            case Attribute::object_index: return Vec3::all(object().index);
            case Attribute::object_random: return Vec3::all(object().random);
            case Attribute::ray: return Vec3::all(only_where((site.ray & option<std::uint32_t>(1)) != 0, Float(1)));
            case Attribute::normal: break;
        }
        return outward_normal();
    }

    HWY_NOINLINE ObjectValues<Float> object() const { return gather(site.scene.objects.data(), points.shape()); }

    Vec3 window(const Vec3& position) const {
        const CameraView& view = site.scene.view;
        const Vec3 seen = view.to_world.inverse().as<Float>().point(position);
        const Float depth = view.has_perspective ? select(seen.z == 0, 1, -seen.z) : 1;
        return {0.5F + (seen.x / depth - view.center.x) / (2 * view.half_size.x),
                0.5F + (seen.y / depth - view.center.y) / (2 * view.half_size.y), 0};
    }

    HWY_NOINLINE Vec3 in_other_space() const {
        const Affine<Float> to_world =
            option<Space>(0) == Space::object ? points.placement().to_world : site.scene.view.to_world.as<Float>();
        const auto quantity = option<Quantity>(2);
        // Normals go by the transpose of the opposite map.
        const Affine<Float> map = option<bool>(1) != (quantity == Quantity::normal) ? to_world.inverse() : to_world;
        if (quantity == Quantity::normal) return normalize_or(map.transposed().vector(input(0)), Vec3::all(0));
        return only_where(abs(to_world.determinant()) > 0,
                          quantity == Quantity::point ? map.point(input(0)) : map.vector(input(0)));
    }

    Vec3 image() const {
        const Texels texels(instruction.format, [&](std::size_t lane) {
            return std::bit_cast<TexelSource>(constants[lane][instruction.constant]);
        });
        const Vec2 point{input(0).x, 1 - input(0).y};
        switch (option<ImageFilter>(2)) {
            case ImageFilter::nearest: return texels.nearest(point, option<Wrap>(0), option<Wrap>(1));
            case ImageFilter::cubic: return cubic(texels, point);
            case ImageFilter::bilinear: break;
        }
        return texels.interpolate(point, option<Wrap>(0), option<Wrap>(1));
    }

    HWY_NOINLINE Vec3 cubic(const Texels& texels, const Vec2& point) const {
        const Float4 source = numbers();
        const SplineTaps across(point.x, source[2]), down(point.y, source[3]);
        Color total = Color::all(0);
        for (std::size_t tap = 0; tap < 4; ++tap) {
            total +=
                texels.interpolate({across.places[tap % 2], down.places[tap / 2]}, option<Wrap>(0), option<Wrap>(1)) *
                (across.weights[tap % 2] * down.weights[tap / 2]);
        }
        return total;
    }

    Vec3 checker() const {
        // A face on a boundary between cubes belongs to one of them, in spite of rounding.
        const Vec3 cell{floor(input(0).x), floor(input(0).y), floor(input(0).z + 1e-4F)};
        return select(((truncate(cell.x) + truncate(cell.y) + truncate(cell.z)) & 1) == 0, input(1), input(2));
    }

    PatternPoint pattern_point() const {
        return {{input(0).x, input(0).y, input(0).z, input(1).x}, option<std::size_t>(0)};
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
            case Operation::space: return in_other_space();
            case Operation::image: return image();
            case Operation::checker: return checker();
            case Operation::bricks: return bricks(input(0), input(1), input(2), numbers());
            case Operation::noise:
                return Vec3::all(fractal_noise(pattern_point(), option<Fractal>(1), input(2), input(3)));
            case Operation::voronoi:
                return voronoi(
                    pattern_point(),
                    {option<VoronoiOutput>(1), option<VoronoiFeature>(2), option<Metric>(3), option<CellHash>(4)},
                    input(2));
            case Operation::white_noise: return white_noise(pattern_point());
            case Operation::ramp: return ramp();
            case Operation::normal_map: return normal_map();
            case Operation::bump: return bump();
            case Operation::constant: break;
        }
        return constant();
    }
};

}  // namespace

void Interpreter::run(const Program& program, const Constants& constants, const Site& site) {
    if (registers_.size() < program.size()) registers_.resize(program.size());
    for (std::size_t i = 0; i < program.size(); ++i) {
        const Execution execution{program[i], registers_.data(), constants, site};
        registers_[i] = program[i].operation == Operation::constant ? execution.constant() : execution.result();
    }
}

}  // namespace lucida
