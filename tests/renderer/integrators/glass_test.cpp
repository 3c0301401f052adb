// Nested, touching, tinted and thin glass, seen along the Z axis in front of a lamp.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::WithinRel;

namespace {

std::string slab(double from, double to, std::string_view glass) {
    return fmt::format(
        "- {{type: mesh, positions: [-1,-2,{0}, 2,-2,{0}, 2,2,{0}, -1,2,{0}, -1,-2,{1}, 2,-2,{1}, 2,2,{1}, -1,2,{1}], "
        "material: {{type: glass, {2}}},\n"
        "   indices: [[3,2,1,0], [4,5,6,7], [0,1,5,4], [1,2,6,5], [2,3,7,6], [3,0,4,7]]}}\n",
        from, to, glass);
}

double through(const std::string& integrator, const std::string& objects, std::string_view camera = "[0, 0, 9]") {
    return radiance(integrator, "objects:\n- {type: sphere, center: [0, 0, -9], material: {type: emitter}}\n" + objects,
                    {{"camera.position", std::string(camera)}, {"film.size", "[2, 2]"}});
}

/// Of a stack of boundaries between these indices, with all reflections between them (Stokes 1862).
double transmitted(std::initializer_list<double> iors) {
    double resistance = 1;
    for (const double* ior = iors.begin() + 1; ior != iors.end(); ++ior)
        resistance += square(ior[0] - ior[-1]) / (4 * ior[0] * ior[-1]);
    return 1 / resistance;
}

}  // namespace

TEST_CASE("Two glasses of equal index that touch or overlap reflect nothing at their joint", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const double start = GENERATE(0.0, -0.3);
    CHECK_THAT(through(integrator, slab(-1, 0, "ior: 2") + slab(start, 1, "ior: 2")),
               WithinRel(transmitted({1, 2, 1}), 2e-3));
    CHECK_THAT(through(integrator, slab(start, 1, "ior: 2") + slab(-1, 0, "ior: 2, priority: 1")),
               WithinRel(transmitted({1, 2, 1}), 2e-3));
}

TEST_CASE("A liquid in a glass has the right index on each side, however it is modelled", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const std::string wall = slab(1, 2, "ior: 2.5, priority: 1");
    CHECK_THAT(through(integrator, wall + slab(-1, 1, "ior: 1.3")), WithinRel(transmitted({1, 2.5, 1.3, 1}), 3e-3));
    CHECK_THAT(through(integrator, wall + slab(-1, 1.5, "ior: 1.3")), WithinRel(transmitted({1, 2.5, 1.3, 1}), 3e-3));
    CHECK_THAT(through(integrator, slab(-2, 2, "ior: 2.5") + slab(-1, 1, "ior: 1.3")),
               WithinRel(transmitted({1, 2.5, 1.3, 2.5, 1}), 3e-3));
}

TEST_CASE("Tinted glass absorbs by Beer and Lambert, from inside too", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const std::string tinted = slab(-2, 1, "ior: 1, attenuation_color: 0.5, attenuation_distance: 1.5");
    CHECK_THAT(through(integrator, tinted), WithinRel(0.25, 1e-3));
    CHECK_THAT(through(integrator, slab(-1.5, 1, "ior: 1, attenuation_color: 0.5"), "[0, 0, 0.5]"),
               WithinRel(0.25, 1e-3));
    CHECK_THAT(through(integrator, slab(-2, 1, "ior: 1, color: 0.3")), WithinRel(0.3, 1e-3));
}

TEST_CASE("Thin glass and alpha let the camera and shadow rays through", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const auto [material, passed] = GENERATE(table<std::string, double>(
        {{"{type: glass, thin: true, color: 0.5}", 0.5 * transmitted({1, 1.5, 1})},
         {"{type: principled, base_color: 0, specular: 0, alpha: 0.25}", 0.75},
         {"{type: glass, thin: true, roughness: 1e-6}", transmitted({1, 1.5, 1})},
         {"{type: glass, thin: true, roughness: {pixels: [0], size: [1, 1]}}", transmitted({1, 1.5, 1})},
         {"{type: transparent, color: 0.6}", 0.6}}));
    CAPTURE(integrator, material);
    const auto pane = [&](std::string_view corner, std::string_view edge) {
        return fmt::format("- {{type: quad, corner: {}, edge_u: [3, 0, 0], edge_v: {}, material: {}}}\n", corner, edge,
                           material);
    };
    CHECK_THAT(through(integrator, pane("[-1, -1, 0]", "[0, 2, 0]")), WithinRel(passed, 2e-3));

    const std::string two_panes = grey_floor + pane("[-1, 50, -1]", "[0, 0, 2]") + pane("[-1, 60, -1]", "[0, 0, 2]");
    const std::string light = GENERATE("{type: sun}", "{type: point, position: [0, 100, 0], intensity: 10000}");
    CHECK_THAT(radiance(integrator, "lights: [" + light + "]\n" + two_panes, {{"render.max_bounces", "1"}}),
               WithinRel(0.5 / exact_pi * square(passed), 1e-3));
}

TEST_CASE("Shadow rays and other rays agree about a veil over an emitter", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const std::string lit = floor_of("{type: metal, roughness: 0.6}") +
                            "- {type: sphere, center: [0, 2, -1.5], material: {type: emitter}}\n";
    const std::string veil =
        "- {type: sphere, center: [0, 2, -1.5], radius: 1.2, material: {type: transparent, color: 0.4}}";
    CHECK_THAT(radiance(integrator, lit + veil, {{"render.max_bounces", "1"}}),
               WithinRel(0.4 * radiance(integrator, lit), 3e-3));
    CHECK(radiance(integrator, lit + veil, {{"render.max_transparent_surfaces", "0"}}) == 0);
}

TEST_CASE("A translucent sheet and rough glass take light from their far side", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    CHECK_THAT(
        radiance(integrator,
                 "lights: [{type: point, position: [0, -2, 0], intensity: 4}, {type: point, position: [0, 2, 0]}]\n" +
                     floor_of("{type: translucent, color: 0.6}")),
        WithinRel(0.6 / exact_pi, 3e-3));
    CHECK_THAT(radiance(integrator, "environment: {pixels: [1], size: [1, 1]}\n" +
                                        floor_of("{type: glass, thin: true, roughness: 0.5}")),
               WithinRel(1, 4e-3));
    CHECK_THAT(radiance(integrator, "environment: {color: 1}\n" + floor_of("{type: translucent, color: 0.6}")),
               WithinRel(0.6, 3e-3));
}

TEST_CASE("A camera inside a closed glass sees other things from within it", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const std::string around =
        "- {type: sphere, radius: 30, material: {type: glass, ior: 2, attenuation_color: 0.9}}\n";
    CHECK_THAT(through(integrator, around + slab(0, 1, "ior: 2")), WithinRel(std::pow(0.9, 16), 1e-3));
    // A lone face encloses nothing, unless it absorbs as the top of a lake does.
    const auto behind = [&](std::string_view glass) {
        return through(integrator,
                       fmt::format("- {{type: quad, corner: [0.1, -99, 12], edge_u: [99, 0, 0], edge_v: [0, 200, 0], "
                                   "material: {{type: glass, ior: 2, {}}}}}\n",
                                   glass) +
                           slab(0, 1, "ior: 2"));
    };
    CHECK_THAT(behind("color: 0"), WithinRel(transmitted({1, 2, 1}), 3e-3));
    CHECK_THAT(behind("attenuation_color: 0.9"), WithinRel(std::pow(0.9, 16), 1e-3));
}

TEST_CASE("Two glasses that touch both tint the light, whichever face a ray finds", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const std::string near = slab(0, 1, "ior: 1, color: 0.5"), far = slab(-1, 0, "ior: 1, color: 0.3");
    CHECK_THAT(through(integrator, near + far), WithinRel(0.15, 1e-3));
    CHECK_THAT(through(integrator, far + near), WithinRel(0.15, 1e-3));
}

TEST_CASE("A shadow ray through the holes of a glass is absorbed inside it", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const std::string yaml =
        "lights: [{type: point, position: [0, 5, 0], intensity: 25}]\n" + grey_floor +
        "- {type: sphere, center: [0, 3, 0], material: {type: principled, base_color: 0, transmission: 1, "
        "ior: 1, alpha: 0.5, attenuation_color: 0.6}}\n";
    CHECK_THAT(radiance(integrator, yaml, {{"render.max_bounces", "1"}}),
               WithinRel(0.5 / exact_pi * 0.25 * 0.36, 1e-3));
}

TEST_CASE("An index of refraction can be a texture", "[glass]") {
    const std::string integrator = GENERATE(integrators());
    const std::string two = "{pixels: [2], size: [1, 1]}";
    CHECK_THAT(through(integrator, slab(0, 1, "ior: " + two)), WithinRel(transmitted({1, 2, 1}), 2e-3));
    const auto glossy = [&](std::string_view ior) {
        return radiance(
            integrator,
            "environment: {color: 1}\n" +
                floor_of(fmt::format("{{type: principled, base_color: 0, coat: 0.5, ior: {0}, coat_ior: {0}}}", ior)));
    };
    CHECK_THAT(glossy(two), WithinRel(glossy("2"), 1e-4));
    CHECK(glossy(two) > 2 * glossy("1.5"));
}
