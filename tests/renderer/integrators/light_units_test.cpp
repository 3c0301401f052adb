// Lights against hand calculation. A white floor shows its irradiance over π.
#include "image/light_units.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

const std::string white_floor = floor_of("{type: diffuse, color: 1}");

double lux_from(const std::string& integrator, std::string_view light) {
    return 683 * exact_pi * radiance(integrator, fmt::format("lights: [{{{}}}]\n", light) + white_floor);
}

}  // namespace

TEST_CASE("One candela gives one lux at one metre, in any unit", "[units]") {
    const std::string integrator = GENERATE(integrators());
    CHECK_THAT(lux_from(integrator, "type: point, position: [0, 1, 0], unit: candelas"), WithinRel(1, 1e-4));
    CHECK_THAT(lux_from(integrator, "type: point, position: [0, 1, 0], unit: lumens, strength: 800"),
               WithinRel(800 / (4 * exact_pi), 1e-4));
    CHECK_THAT(lux_from(integrator, "type: point, position: [0, 2, 0], unit: watts"),
               WithinRel(683 / (16 * exact_pi), 1e-4));
    CHECK_THAT(lux_from(integrator, "type: sun, unit: lux, irradiance: 500"), WithinRel(500, 1e-4));
    CHECK_THAT(lux_from(integrator, "type: sphere, position: [0, 2, 0], radius: 0.7, unit: lumens, strength: 800"),
               WithinRel(800 / (16 * exact_pi), 2e-3));
}

TEST_CASE("A spot fades smoothly between its two angles, and holds all its power", "[units]") {
    const std::string integrator = GENERATE(integrators());
    const auto at_cosine = [&](double cosine, std::string_view unit) {
        return lux_from(
            integrator,
            fmt::format("type: spot, position: [0, 1, 0], direction: [{}, {}, 0], angle: 120, inner_angle: 0, unit: {}",
                        std::sqrt(1 - cosine * cosine), -cosine, unit));
    };
    CHECK_THAT(at_cosine(1, "candelas"), WithinRel(1, 1e-4));
    CHECK_THAT(at_cosine(0.625, "candelas"), WithinRel(0.15625, 1e-3));
    CHECK(at_cosine(0.49, "candelas") == 0);
    CHECK_THAT(at_cosine(1, "lumens"), WithinRel(1 / (2 * exact_pi * 0.25), 1e-4));
}

TEST_CASE("Disks, rectangles and wide suns give their form factors", "[units]") {
    const std::string integrator = GENERATE(integrators());
    CHECK_THAT(lux_from(integrator, "type: disk, position: [0, 2, 0], radius: 1.5, unit: nits"),
               WithinRel(exact_pi * 2.25 / 6.25, 3e-3));
    CHECK_THAT(lux_from(integrator, "type: disk, position: [0, 2, 0], radius: 1.5, unit: lumens"),
               WithinRel(1 / (exact_pi * 6.25), 3e-3));
    const auto term = [](double a, double b) { return a / std::hypot(a, 2) * std::atan(b / std::hypot(a, 2)); };
    CHECK_THAT(lux_from(integrator, "type: rectangle, position: [0, 2, 0], size: [2, 3], unit: nits"),
               WithinRel(2 * (term(1, 1.5) + term(1.5, 1)), 2e-3));
    CHECK(lux_from(integrator, "type: rectangle, position: [0, 2, 0], direction: [0, 1, 0]") == 0);
    CHECK_THAT(lux_from(integrator, "type: sun, direction: [3, -4, 0], angle: 40, unit: lux"), WithinRel(0.8, 2e-3));
    CHECK_THAT(lux_from(integrator, "type: sun, angle: 0.53, unit: lux"), WithinRel(1, 1e-3));
}

TEST_CASE("Lamps cast no shadows, show in mirrors, and hide from the camera unless asked", "[units]") {
    const std::string integrator = GENERATE(integrators());
    const std::string lamp = "type: sphere, radius: 0.2, unit: watts_per_square_unit_steradian, strength: 3";
    CHECK(radiance(integrator, "lights: [{" + lamp + "}]") == 0);
    CHECK_THAT(radiance(integrator, "environment: {color: 1}\nlights: [{" + lamp + ", visible_to_camera: true}]"),
               WithinRel(4, 1e-5));
    CHECK_THAT(
        radiance(integrator, "lights: [{" + lamp + ", position: [0, 2, -2]}]\n" + floor_of("{type: metal, color: 1}")),
        WithinRel(3, 1e-5));
    CHECK_THAT(
        lux_from(integrator, "type: sun, unit: lux}, {type: rectangle, position: [0, 1, 0], direction: [0, 1, 0]"),
        WithinRel(1, 1e-4));
    const std::string behind = "lights: [{type: sun, direction: [0, 1, 1], angle: 60, visible_to_camera: ";
    CHECK(radiance(integrator, behind + "false}]") == 0);
    CHECK_THAT(radiance(integrator, behind + "true}]"), WithinRel(4 / exact_pi, 1e-4));
}

TEST_CASE("A textured emitter gives the light of its bright part", "[units]") {
    const std::string integrator = GENERATE(integrators());
    const auto under = [&](std::string_view shape, std::string_view emitted) {
        return radiance(integrator, white_floor + fmt::format("- {{{}, material: {{type: emitter, radiance: {}}}}}",
                                                              shape, emitted));
    };
    const std::string left_half = "{pixels: [5, 0], size: [2, 1], filter: nearest}";
    const double expected = under("type: quad, corner: [-1, 1, -1], edge_u: [1.5, 0, 0], edge_v: [0, 0, 3]", "5");
    CHECK_THAT(under("type: quad, corner: [-1, 1, -1], edge_u: [3, 0, 0], edge_v: [0, 0, 3]", left_half),
               WithinRel(expected, 3e-3));
    CHECK_THAT(under("type: mesh, positions: [-1,1,-1, 2,1,-1, 2,1,2, -1,1,2], uvs: [0,0, 1,0, 1,1, 0,1], indices: "
                     "[[0, 1, 2, 3]]",
                     left_half),
               WithinRel(expected, 3e-3));
    CHECK_THAT(under("type: sphere, center: [0, 2, 0]", left_half), WithinRel(5.0 / 8, 3e-3));
}

TEST_CASE("A black body has the chromaticity of the Planckian locus", "[units]") {
    // CIE illuminant A, and the locus at 6500 K.
    const auto [kelvins, x, y] =
        GENERATE(table<double, double, double>({{2856, 0.4476, 0.4074}, {6500, 0.3135, 0.3237}}));
    const Vector3d rgb = blackbody_color(kelvins);
    const Vector3d xyz{dot(rgb, {0.4124, 0.3576, 0.1805}), dot(rgb, {0.2126, 0.7152, 0.0722}),
                       dot(rgb, {0.0193, 0.1192, 0.9505})};
    CHECK_THAT(xyz.x / sum(xyz), WithinAbs(x, 0.002));
    CHECK_THAT(xyz.y / sum(xyz), WithinAbs(y, 0.002));
    CHECK_THAT(lux_from("path", fmt::format("type: sun, unit: lux, temperature: {}", kelvins)), WithinRel(rgb.x, 1e-4));
}

TEST_CASE("The sky is blue, the noon sun gives about 100,000 lux, and it sets red where it is told to", "[units]") {
    const auto seen = [](std::string_view sky, std::string_view camera, std::string_view rest = "") {
        return mean(
            render(fmt::format("film: {{size: [1, 1]}}\nrender: {{samples: 4096}}\nenvironment: {{type: sky, strength: "
                               "1, {}}}\ncamera: {{fov: 0.01, {}}}\n{}",
                               sky, camera, rest)));
    };
    const Vector3d zenith = seen("sun_elevation: 30", "position: [0, -1, 0]");
    CHECK(zenith.z > 2 * zenith.x);
    CHECK_THAT(683 * exact_pi * luminance(seen("sun_elevation: 90", "position: [0, 1, 1]", white_floor)),
               WithinRel(110'000, 0.15));
    const Vector3d disk = seen("sun_elevation: 3, sun_azimuth: 90", "position: [-1, -0.0524, 0]");
    CHECK(disk.x > 10'000);
    CHECK(disk.x > 4 * disk.z);
    CHECK(seen("sun_elevation: 3, sun_azimuth: 90", "position: [-1, -0.1, 0]").x >
          3 * seen("sun_elevation: 3, sun_azimuth: 90", "position: [0, -0.1, 1]").x);
}
