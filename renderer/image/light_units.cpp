#include "image/light_units.hpp"

namespace lucida {
namespace {

/// The CIE 1931 observer, as fitted by Wyman, Sloan and Shirley 2013.
Vector3d color_matching(double nanometres) {
    const auto bell = [&](double peak, double below, double above) {
        return std::exp(-0.5 * square((nanometres - peak) / (nanometres < peak ? below : above)));
    };
    return {1.056 * bell(599.8, 37.9, 31.0) + 0.362 * bell(442.0, 16.0, 26.7) - 0.065 * bell(501.1, 20.4, 26.2),
            0.821 * bell(568.8, 46.9, 40.5) + 0.286 * bell(530.9, 16.3, 31.1),
            1.217 * bell(437.0, 11.8, 36.0) + 0.681 * bell(459.0, 26.0, 13.8)};
}

}  // namespace

Vector3d blackbody_color(double kelvins) {
    constexpr double second_radiation_constant = 1.438777e7;
    Vector3d xyz{0, 0, 0};
    for (int nanometres = 380; nanometres <= 780; nanometres += 5) {
        xyz += color_matching(nanometres) /
               (std::pow(nanometres, 5) * std::expm1(second_radiation_constant / (nanometres * kelvins)));
    }
    const Vector3d rgb =
        max(Vector3d{dot(xyz, {3.240970, -1.537383, -0.498611}), dot(xyz, {-0.969244, 1.875968, 0.041555}),
                     dot(xyz, {0.055630, -0.203977, 1.056972})},
            Vector3d::all(0));
    return rgb / luminance(rgb);
}

Parameters light_unit_parameters(std::vector<std::string_view> units) {
    using namespace parameter;
    return {number("strength", 1, not_negative, "Multiplies the light."),
            without_default(
                number("temperature", 0, blackbody_range, "Tints it like a body that glows at this many kelvins.")),
            choice("unit", std::move(units), "One watt is 683 lumens.")};
}

Vector3d light_unit_factor(const Node& node) {
    const bool is_photometric = !node.get<std::string>("unit").starts_with("watts");
    const Vector3d tint =
        node.is_set("temperature") ? blackbody_color(node.get<double>("temperature")) : Vector3d::all(1);
    return tint * (node.get<double>("strength") / (is_photometric ? lumens_per_watt : 1));
}

}  // namespace lucida
