// Scenes whose pictures are known in closed form.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <fmt/format.h>

#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::WithinRel;

TEST_CASE("Point lights fall off with the square of the distance, suns do not, and both cast shadows",
          "[closed form]") {
    const std::string integrator = GENERATE(integrators());
    const std::string point = "lights: [{type: point, position: [3, 4, 0], intensity: 100}]\n";
    const std::string sun = "lights: [{type: sun, direction: [-3, -4, 0], irradiance: 2}]\n";
    CHECK_THAT(radiance(integrator, point + grey_floor), WithinRel(0.5 / exact_pi * 100 / 25 * 0.8, 1e-4));
    CHECK_THAT(radiance(integrator, sun + grey_floor), WithinRel(0.5 / exact_pi * 2 * 0.8, 1e-4));

    const auto black_ball_at = [](std::string_view center) {
        return fmt::format("- {{type: sphere, center: {}, radius: 0.5, material: {{type: diffuse, color: 0}}}}",
                           center);
    };
    CHECK(radiance(integrator, point + grey_floor + black_ball_at("[1.5, 2, 0]")) == 0);
    CHECK(radiance(integrator, point + grey_floor + black_ball_at("[6, 8, 0]")) > 0.5);
    CHECK(radiance(integrator, sun + grey_floor + black_ball_at("[6, 8, 0]")) == 0);
}

TEST_CASE("An emitting rectangle gives its form factor, from its front only", "[closed form]") {
    const std::string integrator = GENERATE(integrators());
    const double height = GENERATE(0.8, 30.0);
    // A 2×3 rectangle with one corner straight above the point.
    const auto term = [&](double a, double b) {
        return a / std::hypot(a, height) * std::atan(b / std::hypot(a, height));
    };
    const double expected = 0.5 * 7 * (term(2, 3) + term(3, 2)) / (2 * exact_pi);

    const auto under = [&](std::string_view shape) {
        return radiance(
            integrator,
            grey_floor +
                fmt::format("- {{{}, material: {{type: emitter, radiance: 7}}, transform: {{translate: [0, {}, 0]}}}}",
                            shape, height));
    };
    CHECK_THAT(under("type: quad, edge_u: [2, 0, 0], edge_v: [0, 0, 3]"), WithinRel(expected, 2e-3));
    CHECK_THAT(under("type: mesh, positions: [0,0,0, 2,0,0, 2,0,3, 0,0,3], indices: [0,1,2,3], face_sizes: [4]"),
               WithinRel(expected, 2e-3));
    CHECK(under("type: quad, edge_u: [0, 0, 3], edge_v: [2, 0, 0]") == 0);
}

TEST_CASE("An emitting sphere or spheroid gives its form factor", "[closed form]") {
    const std::string integrator = GENERATE(integrators());
    const auto under = [&](std::string_view shape) {
        return radiance(
            integrator,
            grey_floor + fmt::format("- {{type: sphere, {}, material: {{type: emitter, radiance: 7}}}}", shape));
    };
    CHECK_THAT(under("center: [3, 4, 0], radius: 2"), WithinRel(0.5 * 7 * 4 / 25 * 0.8, 2e-3));
    CHECK_THAT(under("center: [3, 4, 0], radius: 0.001"), WithinRel(0.5 * 7 * 1e-6 / 25 * 0.8, 2e-3));
    // From its axis, the sine squared of a spheroid's half angle is a² / (h² - c² + a²).
    CHECK_THAT(under("transform: [{scale: [2, 0.5, 2]}, {translate: [0, 3, 0]}]"),
               WithinRel(0.5 * 7 * 4 / (9 - 0.25 + 4), 2e-3));
}

TEST_CASE("A floor under the sky reflects its colour", "[closed form]") {
    const std::string integrator = GENERATE(integrators());
    CHECK_THAT(radiance(integrator, "environment: {color: 3}\n" + grey_floor), WithinRel(1.5, 1e-4));
    CHECK_THAT(radiance(integrator, "environment: {pixels: [2, 2], size: [2, 1], strength: 1.5}\n" + grey_floor),
               WithinRel(1.5, 2e-3));
    // 1 within 45 degrees of the zenith, then falling linearly to 1/2 at the horizon.
    double irradiance = 0;
    for (int step = 0; step < 1000; ++step) {
        const double angle = (step + 0.5) / 1000 * exact_pi / 2;
        irradiance += std::min(1.0, 1.5 - 2 * angle / exact_pi) * std::sin(2 * angle) * exact_pi / 2 / 1000;
    }
    CHECK_THAT(radiance(integrator, "environment: {pixels: [1, 0], size: [1, 2]}\n" + grey_floor),
               WithinRel(0.5 * irradiance, 2e-3));
}

TEST_CASE("Light bounces inside a sphere as a geometric series, which max_bounces cuts short", "[closed form]") {
    const std::string scene =
        "lights: [{type: point, intensity: 4}]\nobjects: [{type: sphere, radius: 2, material: {type: diffuse, color: "
        "0.6}}]";
    const double direct = 0.6 / exact_pi;
    CHECK(radiance("path", scene, {{"render.max_bounces", "0"}}) == 0);
    CHECK_THAT(radiance("path", scene, {{"render.max_bounces", "1"}}), WithinRel(direct, 1e-4));
    CHECK_THAT(radiance("path", scene, {{"render.max_bounces", "3"}}), WithinRel(direct * (1 + 0.6 + 0.36), 2e-3));
    CHECK_THAT(radiance("path", scene), WithinRel(direct / (1 - 0.6), 2e-3));
    CHECK_THAT(radiance("whitted", scene), WithinRel(direct, 1e-4));
}

TEST_CASE("A mirror reflects by Schlick's formula", "[closed form]") {
    const double expected = 2 * (0.4 + 0.6 * std::pow(1 - std::sqrt(0.5), 5));
    CHECK_THAT(radiance(GENERATE(integrators()),
                        floor_of("{type: metal, color: 0.4}") +
                            "- {type: sphere, center: [0, 5, -5], material: {type: emitter, radiance: 2}}"),
               WithinRel(expected, 1e-4));
}

TEST_CASE("A glass ball passes (1 - R) / (1 + R) along its axis, and hides an emitter by the square of its index",
          "[closed form]") {
    const std::string integrator = GENERATE(integrators());
    const Overrides from_the_front{{"camera.position", "[0, 0, 5]"}};
    const std::string ball = "objects:\n- {type: sphere, material: {type: glass, ior: 2}}\n";
    const double reflectance = 1.0 / 9;
    CHECK_THAT(
        radiance(integrator, ball + "- {type: sphere, center: [0, 0, -5], material: {type: emitter}}", from_the_front),
        WithinRel((1 - reflectance) / (1 + reflectance), 1e-3));
    CHECK_THAT(radiance(integrator, ball + "- {type: sphere, radius: 0.5, material: {type: emitter}}", from_the_front),
               WithinRel((1 - reflectance) / 4, 1e-3));
}

TEST_CASE("Whitted follows both rays of a glass, so one sample has no noise", "[closed form]") {
    const std::string scene =
        "objects:\n- {type: quad, corner: [-1, -1, 0], edge_u: [3, 0, 0], edge_v: [0, 2, 0], material: {type: glass}}\n"
        "- {type: sphere, center: [0, 0, 9], material: {type: emitter, radiance: 10}}\n"
        "- {type: sphere, center: [0, 0, -9], material: {type: emitter}}";
    CHECK_THAT(radiance("whitted", scene, {{"camera.position", "[0, 0, 5]"}, {"render.samples", "1"}}),
               WithinRel(0.04 * 10 + 0.96 / 2.25, 1e-4));
}

TEST_CASE("Blinn-Phong under whitted is the textbook sum", "[closed form]") {
    const Vector3d to_viewer = normalize(Vector3d{0, 1, 1});
    const auto lit_from = [&](const Vector3d& to_light) {
        return 0.6 * to_light.y + 0.3 * std::pow(normalize(to_light + to_viewer).y, 20);
    };
    const double expected = 0.1 * 0.5 + 100.0 / 25 * lit_from({0, 0.8, -0.6}) + 2 * lit_from({0.6, 0.8, 0});
    const std::string scene =
        "lights:\n- {type: point, position: [0, 4, -3], intensity: 100}\n- {type: sun, direction: [-3, -4, 0], "
        "irradiance: 2}\n"
        "- {type: point, position: [0, -1, -1], intensity: 100}\n" +
        floor_of("{type: blinn_phong, ambient: 0.1, diffuse: 0.6, specular: 0.3, exponent: 20}");
    CHECK_THAT(radiance("whitted", scene, {{"render.ambient", "0.5"}, {"render.samples", "1"}}),
               WithinRel(expected, 1e-4));
}

TEST_CASE("Whitted equals path at one bounce where all is diffuse, and on a rough metal", "[closed form]") {
    const std::string scene =
        R"(
camera: {position: [0, 2, 6], look_at: [0, 0.7, 0]}
film: {size: [32, 32]}
render: {samples: 1024, max_bounces: 1}
environment: {pixels: [0, 0.1, 3, 0.2, 0.1, 0, 0.4, 0], size: [4, 2]}
lights: [{type: point, position: [-3, 3, 1], intensity: [9, 3, 3]}, {type: sun, direction: [0, -1, -1]}]
)" + grey_floor +
        fmt::format(R"(
- {{type: sphere, center: [0, 1, 0], material: {}}}
- {{type: sphere, center: [2, 1, 1], radius: 0.3, material: {{type: emitter, radiance: [2, 8, 2]}}}}
- {{type: mesh, {}, transform: [{{scale: 0.4}}, {{translate: [-1.6, 0.6, 1]}}], material: {{type: emitter, radiance: 3}}}}
)",
                    GENERATE("{type: diffuse}", "{type: metal, roughness: 0.4}"), faceted_sphere(3, false));
    CHECK(block_difference(render(scene, {{"render.integrator", "whitted"}}), render(scene), 4) < 0.005);
}
