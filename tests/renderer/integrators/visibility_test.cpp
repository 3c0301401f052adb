// Ray visibility, limits, clamping and shadow catchers.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

TEST_CASE("An object is hidden only from the rays that it is told to be", "[visibility]") {
    const std::string integrator = GENERATE(integrators());
    const std::string flag = GENERATE("visible_to_camera", "visible_to_diffuse", "visible_to_glossy",
                                      "visible_to_transmission", "casts_shadows");
    CAPTURE(integrator, flag);
    const auto lamp_at = [&](std::string_view center) {
        return fmt::format("- {{type: sphere, center: {}, material: {{type: emitter}}, {}: false}}", center, flag);
    };
    const auto unless = [&](std::string_view hidden, double value) {
        return WithinAbs(flag == hidden ? 0 : value, 2e-4);
    };
    CHECK_THAT(radiance(integrator, "objects:\n" + lamp_at("[0, -3, -3]")), unless("visible_to_camera", 1));
    CHECK_THAT(radiance(integrator, grey_floor + lamp_at("[0, 2, 0]")), unless("visible_to_diffuse", 0.125));
    CHECK_THAT(radiance(integrator, floor_of("{type: metal, color: 1}") + lamp_at("[0, 3, -3]")),
               unless("visible_to_glossy", 1));
    CHECK_THAT(radiance(integrator, floor_of("{type: glass, ior: 1}") + lamp_at("[0, -3, -3]")),
               unless("visible_to_transmission", 1));

    // A black ball that hides a quarter of the sky.
    const std::string ball =
        fmt::format("- {{type: sphere, center: [0, 2, 0], material: {{type: diffuse, color: 0}}, {}: false}}", flag);
    CHECK_THAT(radiance(integrator, "environment: {color: 1}\n" + grey_floor + ball),
               WithinRel(flag == "casts_shadows" ? 0.5 : 0.375, 2e-3));
}

TEST_CASE("Each kind of ray has its own limit of bounces", "[visibility]") {
    const std::string room =
        "lights: [{type: point, intensity: 4}]\nobjects: [{type: sphere, radius: 2, material: {type: diffuse, color: "
        "0.6}}]";
    CHECK_THAT(radiance("path", room, {{"render.max_diffuse_bounces", "2"}, {"render.max_glossy_bounces", "0"}}),
               WithinRel(0.6 / exact_pi * 1.6, 2e-3));

    const std::string integrator = GENERATE(integrators());
    const std::string mirror = "environment: {color: 1}\n" + floor_of("{type: metal, color: 1}");
    CHECK(radiance(integrator, mirror, {{"render.max_glossy_bounces", "0"}}) == 0);
    CHECK_THAT(radiance(integrator, mirror, {{"render.max_glossy_bounces", "1"}, {"render.max_diffuse_bounces", "0"}}),
               WithinRel(1, 1e-5));
    const std::string ball = "environment: {color: 1}\nobjects: [{type: sphere, radius: 0.2, material: {type: glass}}]";
    CHECK_THAT(radiance(integrator, ball, {{"render.max_transmission_bounces", "1"}}), WithinRel(0.04, 2e-3));
    CHECK_THAT(radiance(integrator, ball, {{"render.max_transmission_bounces", "2"}}),
               WithinRel(0.04 + 0.96 * 0.96, 2e-3));
}

TEST_CASE("Clamping limits direct and indirect light apart, and not the lights themselves", "[visibility]") {
    const std::string room =
        "lights: [{type: point, intensity: 400}]\nobjects: [{type: sphere, radius: 2, material: {type: diffuse, color: "
        "0.6}}]";
    const double direct = 60 / exact_pi;
    CHECK_THAT(radiance("path", room, {{"render.max_bounces", "2"}, {"render.clamp_indirect", "2"}}),
               WithinRel(direct + 2, 1e-4));
    CHECK_THAT(radiance("path", room, {{"render.max_bounces", "2"}, {"render.clamp_direct", "3"}}),
               WithinRel(3 + 0.6 * direct, 1e-4));
    CHECK(radiance("path", "environment: {color: 50}",
                   {{"render.clamp_direct", "3"}, {"render.clamp_indirect", "3"}}) == 50);
}

TEST_CASE("A shadow catcher shows the share of the light that is blocked", "[visibility]") {
    const std::string scene = fmt::format(R"(
camera: {{position: [0, 0.5, 0.5], fov: 0.001}}
film: {{size: [1, 1]}}
render: {{samples: 65536, integrator: {}}}
environment: {{color: 2}}
objects:
- {{type: quad, corner: [-50, 0, 60], edge_u: [100, 0, 0], edge_v: [0, 0, -100], shadow_catcher: true}}
- {{type: sphere, center: [0, 2, 0]}}
)",
                                          GENERATE(integrators()));
    CHECK_THAT(mean(render(scene)).x, WithinRel(2 * 0.75, 2e-3));
    const Picture cut_out = render(scene, {{"film.transparent", "true"}});
    CHECK(cut_out.rgba[0] == 0);
    CHECK_THAT(cut_out.rgba[3], WithinAbs(0.25, 2e-3));
}

TEST_CASE("A transparent film has the alpha of the surfaces in front of it", "[visibility]") {
    const Picture picture = render(
        "camera: {position: [0, 1, 1], fov: 1}\nfilm: {size: [1, 1], transparent: true}\nrender: {samples: "
        "16384}\nenvironment: {color: 1}\n" +
            floor_of("{type: principled, base_color: 0.5, specular: 0, alpha: 0.4}"),
        {{"render.integrator", GENERATE(integrators())}});
    CHECK_THAT(picture.rgba[0], WithinAbs(0.2, 2e-3));
    CHECK_THAT(picture.rgba[3], WithinAbs(0.4, 2e-3));
}

TEST_CASE("A lamp or a hidden object that is flush with a surface cuts no hole in it", "[visibility]") {
    const std::string flush =
        GENERATE("\nlights: [{type: rectangle, position: [0, 0, 0], direction: [0, 1, 0], size: 9}]",
                 "- {type: quad, corner: [-4, 0, 5], edge_u: [9, 0, 0], edge_v: [0, 0, -9], visible_to_camera: false}");
    CHECK(sum(mean(render_small(GENERATE(integrators()), "camera: {position: [0.3, 2, 1]}\nenvironment: {color: 1}\n" +
                                                             floor_of("{type: diffuse, color: 0}") + flush))) == 0);
}

TEST_CASE("A shadow catcher leaves narrow highlights as clean as they were", "[visibility]") {
    const std::string scene = "environment: {color: 1}\n" + floor_of("{type: metal, color: 1, roughness: 0.05}") +
                              "- {type: quad, corner: [0, -9, 0], shadow_catcher: true}";
    CHECK_THAT(radiance(GENERATE(integrators()), scene, {{"render.samples", "16"}}), WithinAbs(1, 0.02));
}

TEST_CASE("Both sides of a see-through glowing ball give light", "[visibility]") {
    CHECK_THAT(radiance("path", grey_floor + "- {type: sphere, center: [0, 2, 0], material: {type: principled, "
                                             "base_color: 0, specular: 0, emission: 1, alpha: 0.5}}"),
               WithinRel(0.125 * 0.75, 5e-3));
}

TEST_CASE("Only the camera sees a background", "[visibility]") {
    const std::string integrator = GENERATE(integrators());
    CHECK(radiance(integrator, "environment: {background: 3}") == 3);
    CHECK_THAT(radiance(integrator, "environment: {color: 1, background: 3}\n" + floor_of("{type: metal, color: 1}")),
               WithinRel(1, 1e-5));
}

TEST_CASE("An object that rays see differently leaves gloss elsewhere as bright and as clean", "[visibility]") {
    const std::string integrator = GENERATE(integrators());
    const std::string light =
        GENERATE("\nenvironment: {color: 1}", "\nlights: [{type: sun, direction: [0, -1, 1], angle: 60}]",
                 "\nlights: [{type: sphere, position: [0, 2, -2], radius: 1.5}]",
                 "- {type: quad, corner: [-3, 2, -4], edge_u: [6, 0, 0], edge_v: [0, 0, 4], material: {type: emitter, "
                 "radiance: {type: checker, scale: 0.2}}}");
    const std::string odd = GENERATE("casts_shadows", "visible_to_glossy");
    CAPTURE(integrator, light, odd);
    const auto with = [&](const std::string& more, const char* samples) {
        const std::string veil =
            "- {type: quad, corner: [-9, 0.6, -9], edge_u: [18, 0, 0], edge_v: [0, 0, 18], material: {type: "
            "transparent, color: 0.5}}\n";
        return radiance(integrator, floor_of("{type: metal, color: 1, roughness: 0.15}") + veil + more + light,
                        {{"render.samples", samples}});
    };
    const std::string under_floor = fmt::format("- {{type: sphere, center: [0, -9, 0], {}: false}}\n", odd);
    const double plain = with("", "16384");
    REQUIRE(plain > 0);
    CHECK_THAT(with(under_floor, "16384"), WithinRel(plain, 5e-3));
    CHECK_THAT(with(under_floor, "64"), WithinRel(plain, 0.05));
}

TEST_CASE("Gloss is lit through what casts no shadow, and shadowed by what it does not see", "[visibility]") {
    const std::string integrator = GENERATE(integrators());
    const auto under = [&](std::string_view flag) {
        return radiance(
            integrator,
            "environment: {color: 1}\n" + floor_of("{type: metal, color: 1, roughness: 0.2}") +
                fmt::format("- {{type: sphere, radius: 9, material: {{type: diffuse, color: 0}}, {}: false}}", flag));
    };
    CHECK_THAT(under("casts_shadows"), WithinRel(1, 3e-3));
    CHECK(under("visible_to_glossy") == 0);
}

TEST_CASE("Glass that casts no shadow makes no caustic either", "[visibility]") {
    CHECK_THAT(
        radiance("path", "environment: {color: 1}\n" + floor_of("{type: diffuse, color: 0.02}") +
                             "- {type: sphere, center: [0, 2, 0], material: {type: glass}, casts_shadows: false}"),
        WithinRel(0.02, 3e-3));
}

TEST_CASE("Nor does a pane that casts no shadow add to the light, however rough it is", "[visibility]") {
    const std::string glass = GENERATE("roughness: 0.02", "roughness: 0.3", "thin: true", "thin: true, roughness: 0.1");
    CAPTURE(glass);
    const std::string pane = fmt::format(
        "- {{type: quad, corner: [-9, 1, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18], material: {{type: glass, {}}}, "
        "casts_shadows: false}}",
        glass);
    CHECK_THAT(radiance("path", "environment: {color: 1}\n" + floor_of("{type: diffuse, color: 0.002}") + pane),
               WithinRel(0.002, 3e-3));
}

TEST_CASE("The shadow of a faint light is faint on a catcher from the first sample on", "[visibility]") {
    const Picture picture = render_small(GENERATE(integrators()), R"(
camera: {position: [0, 0.5, 0.5], fov: 5}
lights: [{type: sun, direction: [0, -1, 0]}, {type: point, position: [3, 3, 0], intensity: 0.001}]
environment: {background: 1}
objects:
- {type: quad, corner: [-50, 0, 60], edge_u: [100, 0, 0], edge_v: [0, 0, -100], shadow_catcher: true}
- {type: sphere, center: [2, 2, 0], radius: 0.5}
)",
                                         1);
    CHECK(std::ranges::min(picture.rgba) > 0.99);
}
