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

/// Calls `visit(point, length)` for steps up to the top of the air. They start short, where it is dense.
template <class Visit>
void march(const Vec3& origin, const Vec3& direction, int steps, Visit visit) {
    const Float along = dot(origin, direction);
    const Float reach = safe_sqrt(square(along) + square(top_radius) - squared_length(origin)) - along;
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
    const Float along = dot(point, to_sun(sky));
    const Bool in_shadow = along < 0 && squared_length(point) - square(along) < square(ground_radius);
    return only_where(!in_shadow, transmittance(depth) * sunlight);
}

Color radiance_from(const Sky& sky, const Vec3& direction) {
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
        const Color scattered = air_scattering.as<Float>() * (air.density * air_phase) +
                                Color::all(haze_scattering * air.haze * haze_phase);
        radiance +=
            scattered * sunlight_at(sky, point, 8) * transmittance(depth + air.extinction * (0.5F * step)) * step;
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
    run_in_parallel(image_height / 2, [&](std::size_t row) {
        const float sine = std::sin(from_zenith(row));
        for (std::size_t x = 0; x < image_width / 2; x += lanes) {
            const Vec2 around = on_circle((to_float(UInt::counting_from(x)) + 0.5F) * (2 * pi / image_width) - pi);
            const Color color = radiance_from(*this, {sine * around.y, std::cos(from_zenith(row)), -sine * around.x});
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
