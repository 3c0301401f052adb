#include "import/models/studio_light.hpp"

#include <algorithm>

#include "engine/catalog.hpp"
#include "image/light_units.hpp"

namespace lucida {
namespace {

/// A rectangle at distance 1. Directions are the camera's: right, up and back.
struct SoftBox {
    Vector3d direction;
    Vector2d half_size;
    double radiance;

    double radiance_towards(const Vector3d& ray) const {
        const Vector3d axis = normalize(direction);
        const double depth = dot(ray, axis);
        if (depth <= 0) return 0;
        const Vector3d across = normalize(cross({0, 1, 0}, axis));
        const auto inside = [&](const Vector3d& edge, double half) {
            return std::clamp(0.5 + (half - abs(dot(ray, edge)) / depth) / 0.08, 0.0, 1.0);
        };
        return radiance * inside(across, half_size.x) * inside(cross(axis, across), half_size.y);
    }
};

/// A key from the upper left, a fill from the right, a light from above, and a strip that sets the outline off.
constexpr std::array soft_boxes{SoftBox{{-0.75, 0.5, 0.8}, {0.35, 0.3}, 5.5}, SoftBox{{1, 0, 0.55}, {0.3, 0.5}, 1.1},
                                SoftBox{{0.1, 1, -0.25}, {0.45, 0.25}, 1.6}, SoftBox{{1, 0.3, -0.6}, {0.12, 0.5}, 3}};

/// Lighter above than below, and on the camera's side than behind the model.
double backdrop(const Vector3d& ray) { return 0.2 + 0.12 * std::tanh(3 * ray.y) + 0.05 * ray.z; }

/// What one light gives a surface that faces it.
double irradiance_from(const Node& light, const Vector3d& point) {
    if (light.is_set("irradiance")) return luminance(light.get<Vector3d>("irradiance") * light_unit_factor(light));
    const Vector3d offset = point - light.get<Vector3d>("position");
    if (squared_length(offset) == 0) return 0;
    const bool is_outside_cone = light.is_set("angle") && dot(normalize(offset), light.get<Vector3d>("direction")) <
                                                              std::cos(radians(light.get<double>("angle") / 2));
    return is_outside_cone
               ? 0
               : luminance(light.get<Vector3d>("intensity") * light_unit_factor(light)) / squared_length(offset);
}

}  // namespace

Node studio_environment(const Node& camera) {
    constexpr int width = 256;
    constexpr int height = width / 2;
    const Vector3d back = normalize(camera.get<Vector3d>("position") - camera.get<Vector3d>("look_at"));
    const Vector3d right = normalize(cross(camera.get<Vector3d>("up"), back));
    const Vector3d up = cross(back, right);

    std::vector<float> pixels;
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const double polar = radians(180 * (row + 0.5) / height);
            const double azimuth = radians(360 * (column + 0.5) / width - 180);
            const Vector3d world{std::sin(polar) * std::sin(azimuth), std::cos(polar),
                                 -std::sin(polar) * std::cos(azimuth)};
            const Vector3d ray{dot(world, right), dot(world, up), dot(world, back)};
            double radiance = backdrop(ray);
            for (const SoftBox& box : soft_boxes) radiance += box.radiance_towards(ray);
            pixels.push_back(static_cast<float>(radiance));
        }
    }
    Node environment(*default_type(Kind::environment));
    return environment.set("pixels", Array(std::move(pixels))).set("size", Size2{width, height});
}

double exposure_for(std::span<const std::shared_ptr<const Node>> lights, std::span<const Vector3d> points) {
    constexpr std::size_t most_pairs = 100'000;
    const std::size_t stride = 1 + points.size() * lights.size() / most_pairs;
    std::vector<double> levels;
    for (std::size_t i = 0; i < points.size(); i += stride) {
        double level = 0;
        for (const auto& light : lights) level += irradiance_from(*light, points[i]);
        if (level > 0) levels.push_back(level);
    }
    if (levels.empty()) return 0;
    std::ranges::sort(levels);
    // A white surface that faces an irradiance of π is just white.
    return std::clamp(std::log2(std::numbers::pi / levels[levels.size() / 2]), -30.0, 30.0);
}

}  // namespace lucida
