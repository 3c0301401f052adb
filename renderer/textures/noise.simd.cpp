#include "textures/patterns.simd.hpp"

namespace lucida {
namespace {

using Keys = std::array<UInt, 4>;

UInt rotated(UInt bits, int by) { return (bits << by) | (bits >> (32 - by)); }

/// Jenkins' lookup3, with a seed of 13.
HWY_INLINE UInt lookup3(const Keys& keys, std::size_t count) {
    const UInt start = 0xdeadbeefU + 4 * count + 13;
    UInt a = start + keys[0], b = count > 1 ? start + keys[1] : start, c = count > 2 ? start + keys[2] : start;
    if (count > 3) {
        for (const int bits : {4, 6, 8, 16, 19, 4}) {
            const UInt stirred = (a - c) ^ rotated(c, bits);
            a = b, b = c + b, c = stirred;
        }
        a = a + keys[3];
    }
    const auto fold = [](UInt into, UInt from, int bits) { return (into ^ from) - rotated(from, bits); };
    c = fold(c, b, 14), a = fold(a, c, 11), b = fold(b, a, 25);
    c = fold(c, b, 16), a = fold(a, c, 4), b = fold(b, a, 14);
    return fold(c, b, 24);
}

HWY_NOINLINE Float hashed(const Float4& numbers, std::size_t count) {
    return to_float(lookup3(std::bit_cast<Keys>(numbers), count) >> 8) * unit_roundoff;
}

/// The product of a step from a corner of the lattice with the gradient that its hash chooses.
HWY_INLINE Float along_gradient(UInt hash, const Float4& step, std::size_t dimensions) {
    const auto& [x, y, z, w] = step;
    const auto signed_by = [&](std::uint32_t bit, Float value) { return select((hash & bit) == 0, value, -value); };
    if (dimensions == 1) return signed_by(8, to_float((hash & 7) + 1)) * x;
    const UInt low = hash & (dimensions == 2 ? 7 : dimensions == 3 ? 15 : 31);
    if (dimensions == 2) return signed_by(1, select(low < 4, x, y)) + signed_by(2, 2 * select(low < 4, y, x));
    if (dimensions == 3)
        return signed_by(1, select(low < 8, x, y)) + signed_by(2, select(low < 4, y, select((low & 13) == 12, x, z)));
    return signed_by(1, select(low < 24, x, y)) + signed_by(2, select(low < 16, y, z)) +
           signed_by(4, select(low < 8, z, w));
}

/// From about -1 to 1, and zero at the points of the lattice (Perlin 2002, "Improving Noise").
HWY_INLINE Float perlin(const Float4& point, std::size_t dimensions) {
    Keys cell{};
    Float4 within{}, blend{};
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        const Float t = within[axis] = point[axis] - floor(point[axis]);
        cell[axis] = truncate(floor(point[axis]));
        blend[axis] = t * square(t) * (t * (6 * t - 15) + 10);
    }
    Float total = 0;
    for (std::uint32_t corner = 0; corner < 1U << dimensions; ++corner) {
        Keys keys = cell;
        Float4 step = within;
        Float weight = 1;
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            const bool is_far = ((corner >> axis) & 1) != 0;
            if (is_far) keys[axis] = cell[axis] + 1, step[axis] = within[axis] - 1;
            weight *= is_far ? blend[axis] : 1 - blend[axis];
        }
        total += weight * along_gradient(lookup3(keys, dimensions), step, dimensions);
    }
    constexpr std::array scales{0.25F, 0.6616F, 0.982F, 0.8344F};
    return total * scales[dimensions - 1];
}

/// Three dimensions are by far the commonest, and get code of their own.
Float gradient_noise(const PatternPoint& point) {
    return point.dimensions == 3 ? perlin(point.along, 3) : perlin(point.along, point.dimensions);
}

}  // namespace

Vec3 white_noise(const PatternPoint& point) {
    const auto& [x, y, z, w] = point.along;
    const std::size_t count = point.dimensions;
    if (count == 4) return {hashed(point.along, 4), hashed({z, x, w, y}, 4), hashed({w, z, y, x}, 4)};
    const auto with_seed = [&](float seed) {
        Float4 numbers = point.along;
        numbers[count] = seed;
        return hashed(numbers, count + 1);
    };
    return {hashed(point.along, count), with_seed(1), with_seed(2)};
}

Float4 white_noise_point(const PatternPoint& point) {
    const auto& [x, y, z, w] = point.along;
    if (point.dimensions == 4)
        return {hashed(point.along, 4), hashed({w, x, y, z}, 4), hashed({z, w, x, y}, 4), hashed({y, z, w, x}, 4)};
    const Vec3 three = white_noise(point);
    return {three.x, three.y, three.z, 0};
}

Float fractal_noise(PatternPoint point, Fractal fractal, const Vec3& spectrum, const Vec3& shape) {
    const Float octaves = clamp(spectrum.x, 0, 16), offset = shape.x, gain = shape.y;
    Float value = fractal == Fractal::multifractal ? 1 : 0;
    Float strength = 1, weight = 1, total = 0, range = 0;
    for (int octave = 0; any(octaves > static_cast<float>(octave)); ++octave) {
        const Float share = clamp(octaves - static_cast<float>(octave), 0, 1);
        const Float noise = gradient_noise(point);
        switch (fractal) {
            case Fractal::mean:
                total += strength * noise;
                range += strength;
                value = mix(value, total / range, share);
                break;
            case Fractal::sum: value += share * strength * noise; break;
            case Fractal::multifractal: value *= 1 + share * strength * noise; break;
            case Fractal::hybrid: {
                const Float signal = min(weight, 1) * strength * (noise + offset);
                value += share * signal;
                weight = only_where(gain * signal > 0.001F, gain * signal);
                break;
            }
            case Fractal::ridged: {
                const Float signal = weight * square(offset - abs(noise));
                value += floor(share) * strength * signal;
                weight = clamp(gain * signal, 0, 1);
                break;
            }
            case Fractal::terrain: value += share * strength * (noise + offset) * (octave == 0 ? 1 : value); break;
        }
        strength *= max(spectrum.y, 0);
        for (Float& coordinate : point.along) coordinate *= spectrum.z;
    }
    return fractal == Fractal::mean ? 0.5F + 0.5F * value : value;
}

Vec3 bricks(const Vec3& point, const Vec3& brick, const Vec3& mortar, const Float4& rows) {
    const Float row = floor(point.y / brick.y);
    const auto is_every = [&](Float period) { return floor(row / period) * period == row; };
    const Float width = brick.x * select(is_every(rows[3]), rows[2], 1);
    const Float shifted = point.x + only_where(is_every(rows[1]), width * rows[0]);
    const Float column = floor(shifted / width);

    // Hugo Elias' integer noise.
    UInt bits = ((truncate(row) << 16) + (truncate(column) & 0xffff) + 1013) & 0x7fffffff;
    bits = bits ^ (bits >> 13);
    bits = (bits * (bits * bits * 60493 + 19990303) + 1376312589) & 0x7fffffff;

    const Float x = shifted - column * width, y = point.y - row * brick.y;
    const Float to_joint = min(min(x, width - x), min(y, brick.y - y));
    const Float in_joint = select(mortar.y == 0, 1, smooth_step((1 - to_joint / mortar.x) / mortar.y));
    return {clamp(to_float(bits) * 0x1p-31F + brick.z, 0, 1), only_where(to_joint < mortar.x && mortar.x > 0, in_joint),
            0};
}

}  // namespace lucida
