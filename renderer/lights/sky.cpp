#include "lights/sky.hpp"

#include <cstring>

#include "core/parallel.hpp"
#include "image/light_units.hpp"
#include "math/simd.hpp"

namespace lucida {
namespace {

// Lengths are in kilometres, from the Earth's centre.
constexpr float ground_radius = 6360;
constexpr float top_radius = 6460;
constexpr Vector3f eye{0, ground_radius + 0.05F, 0};
constexpr Vector3f air_scattering{5.802e-3F, 13.558e-3F, 33.1e-3F};
constexpr float haze_scattering = 0.02F;
constexpr float haze_extinction = haze_scattering / 0.9F;
constexpr Vector3f ozone_absorption{0.650e-3F, 1.881e-3F, 0.085e-3F};
constexpr auto sunlight = static_cast<float>(128'000 / lumens_per_watt);
constexpr int image_width = 256;
constexpr int image_height = 256;

struct Air {
    Float density, haze;
    Color extinction;

    Color scattering(Float air_phase, Float haze_phase) const {
        return air_scattering.as<Float>() * (density * air_phase) + Color::all(haze_scattering * haze * haze_phase);
    }
};

Air air_at(const Vec3& point, float haze) {
    const Float height = max(length(point) - ground_radius, 0);
    const Float density = exp(height / -8);
    const Float haze_density = haze * exp(height / -1.2F);
    const Float ozone = max(1 - abs(height - 25) / 15, 0);
    return {density, haze_density,
            air_scattering.as<Float>() * density + Color::all(haze_extinction * haze_density) +
                ozone_absorption.as<Float>() * ozone};
}

Color transmittance(const Color& depth) { return {exp(-depth.x), exp(-depth.y), exp(-depth.z)}; }

/// The distance to the ground, or infinity.
Float distance_to_ground(const Vec3& origin, const Vec3& direction) {
    const Float along = dot(origin, direction);
    const Float chord = square(along) + square(ground_radius) - squared_length(origin);
    return select(along < 0 && chord > 0, -along - safe_sqrt(chord), Float(infinity));
}

/// Calls `visit(point, length)` for steps up to the top of the air or the ground. They start short, where it is dense.
template <class Visit>
void march(const Vec3& origin, const Vec3& direction, int steps, Visit visit) {
    const Float along = dot(origin, direction);
    const Float reach = min(safe_sqrt(square(along) + square(top_radius) - squared_length(origin)) - along,
                            distance_to_ground(origin, direction));
    for (int step = 0; step < steps; ++step) {
        const float middle = (static_cast<float>(step) + 0.5F) / static_cast<float>(steps);
        visit(origin + direction * (reach * square(middle)), reach * (2 * middle / static_cast<float>(steps)));
    }
}

Vec3 to_sun(const Sky& sky) { return {0, std::sin(sky.sun_elevation), -std::cos(sky.sun_elevation)}; }

Color sunlight_at(const Sky& sky, const Vec3& point, int steps) {
    Color depth = Color::all(0);
    march(point, to_sun(sky), steps,
          [&](const Vec3& at, Float step) { depth += air_at(at, sky.haze).extinction * step; });
    return only_where(!(distance_to_ground(point, to_sun(sky)) < infinity), transmittance(depth) * sunlight);
}

/// The mean radiance that reaches the air after any number of scatterings. Hillaire takes it to come evenly from all
/// sides, and to be the same nearby. So each scattering returns the same share of it, in a geometric series.
class ScatteredLight {
public:
    explicit ScatteredLight(const Sky& sky) : sky_(sky) {
        run_in_parallel(rows * columns, [&](std::size_t index) {
            const std::size_t row = index / columns;
            const float height = 0.05F + highest * square(static_cast<float>(row) / (rows - 1));
            const float sine = first_sine_ + sine_step * static_cast<float>(index % columns);
            const Vector3f radiance = mean_radiance(height, std::asin(std::clamp(sine, -1.0F, 1.0F)));
            for (int channel = 0; channel < 3; ++channel)
                logarithms_[channel][index] = std::log(radiance[channel] + 1e-20F);
        });
    }

    /// It falls off exponentially at dusk, so its logarithm is interpolated.
    Color at(const Vec3& point) const {
        const Float radius = length(point);
        const Float x = clamp((dot(point, to_sun(sky_)) / radius - first_sine_) / sine_step, 0, columns - 1.001F);
        const Float y = min(safe_sqrt((radius - ground_radius) / highest) * (rows - 1), rows - 1.001F);
        const UInt cell = truncate(floor(y) * columns + floor(x));
        const auto channel = [&](int which) {
            const auto across = [&](const float* row) {
                return mix(gather(row, cell), gather(row + 1, cell), x - floor(x));
            };
            const float* table = logarithms_[which].data();
            return exp(mix(across(table), across(table + columns), y - floor(y)));
        };
        return {channel(0), channel(1), channel(2)};
    }

private:
    static constexpr std::size_t rows = 12;
    static constexpr float highest = 90;
    /// Of the sun's elevation, which changes by up to 10 degrees along a line of sight.
    static constexpr std::size_t columns = 17;
    static constexpr float sine_step = 0.022F;
    static constexpr std::size_t directions = 128;

    Vector3f mean_radiance(float height, float sun_elevation) const {
        const Sky sky{sun_elevation, sky_.haze, sky_.ground_color};
        const Vec3 origin{0, ground_radius + height, 0};
        Color once = Color::all(0);
        Color returned = Color::all(0);
        for (std::size_t first = 0; first < directions; first += lanes) {
            // A Fibonacci spiral, on one side of the sun since the other is its mirror image.
            const Float index = to_float(UInt::counting_from(first)) + 0.5F;
            const Float up = 1 - index * (2.0F / directions);
            const Float turn = index * std::numbers::phi_v<float>;
            const Vec2 around = on_circle((turn - floor(turn)) * pi) * safe_sqrt(1 - square(up));
            const Vec3 direction{around.y, up, around.x};

            Color passed = Color::all(1);
            march(origin, direction, 16, [&](const Vec3& point, Float step) {
                const Air air = air_at(point, sky.haze);
                const Color through = transmittance(air.extinction * step);
                const Color share = passed * (Color::all(1) - through) * air.scattering(1, 1) / air.extinction;
                once += share * sunlight_at(sky, point, 6) / (4 * pi);
                returned += share;
                passed = passed * through;
            });
            const Float distance = distance_to_ground(origin, direction);
            const Vec3 normal = normalize(origin + direction * select(distance < infinity, distance, Float(0)));
            const Color irradiance = sunlight_at(sky, normal * eye.y, 6) * max(dot(normal, to_sun(sky)), 0);
            once += only_where(distance < infinity, passed * irradiance * sky.ground_color.as<Float>() / pi);
        }
        const auto mean = [](const Color& total) {
            return Vector3f{sum_of_lanes(total.x), sum_of_lanes(total.y), sum_of_lanes(total.z)} / float{directions};
        };
        return mean(once) / (Vector3f::all(1) - mean(returned));
    }

    Sky sky_;
    float first_sine_ = std::sin(sky_.sun_elevation) - sine_step * (columns - 1) / 2;
    std::array<std::array<float, rows * columns>, 3> logarithms_{};
};

Color radiance_from(const Sky& sky, const ScatteredLight& scattered, const Vec3& direction) {
    // Rayleigh's phase function, and Cornette and Shanks'.
    constexpr float forward = 0.76F;
    const Float cosine = dot(direction, to_sun(sky));
    const Float air_phase = 3 / (16 * pi) * (1 + square(cosine));
    const Float haze_phase = air_phase * (2 * (1 - square(forward)) / (2 + square(forward))) *
                             power(1 + square(forward) - 2 * forward * cosine, -1.5F);

    Color radiance = Color::all(0);
    Color depth = Color::all(0);
    march(eye.as<Float>(), direction, 24, [&](const Vec3& point, Float step) {
        const Air air = air_at(point, sky.haze);
        const Color gained = air.scattering(air_phase, haze_phase) * sunlight_at(sky, point, 8) +
                             air.scattering(1, 1) * scattered.at(point);
        radiance += gained * transmittance(depth + air.extinction * (0.5F * step)) * step;
        depth += air.extinction * step;
    });
    return radiance;
}

}  // namespace

Vector3f Sky::sun_irradiance() const {
    const Color light = sunlight_at(*this, eye.as<Float>(), 64);
    return {light.x.per_lane()[0], light.y.per_lane()[0], light.z.per_lane()[0]};
}

Image Sky::image() const {
    constexpr std::size_t horizon = std::size_t{image_width} * image_height / 2;
    const auto from_zenith = [](std::size_t row) { return pi * (static_cast<float>(row) + 0.5F) / image_height; };
    std::vector<Vector3f> pixels(2 * horizon);
    const ScatteredLight scattered(*this);
    run_in_parallel(image_height / 2, [&](std::size_t row) {
        const float sine = std::sin(from_zenith(row));
        for (std::size_t x = 0; x < image_width / 2; x += lanes) {
            const Vec2 around = on_circle((to_float(UInt::counting_from(x)) + 0.5F) * (2 * pi / image_width) - pi);
            const Color color =
                radiance_from(*this, scattered, {sine * around.y, std::cos(from_zenith(row)), -sine * around.x});
            const auto red = color.x.per_lane(), green = color.y.per_lane(), blue = color.z.per_lane();
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                pixels[row * image_width + x + lane] =
                    pixels[(row + 1) * image_width - 1 - x - lane] = {red[lane], green[lane], blue[lane]};
            }
        }
    });

    // Below the horizon is a matte plain, lit by the sun and the sky.
    Vector3f irradiance = sun_irradiance() * max(std::sin(sun_elevation), 0.0F);
    for (std::size_t i = 0; i < horizon; ++i)
        irradiance += pixels[i] * (std::sin(2 * from_zenith(i / image_width)) * pi * pi / (2 * horizon));
    std::fill(pixels.begin() + horizon, pixels.end(), ground_color * irradiance / pi);

    Image result(image_width, image_height, 3, PixelFormat::float32);
    std::memcpy(result.bytes.data(), pixels.data(), pixels.size() * sizeof(Vector3f));
    return result;
}

}  // namespace lucida
