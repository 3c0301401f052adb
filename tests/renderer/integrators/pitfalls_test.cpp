// Faults that users of other renderers report.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <fmt/format.h>

#include "renderer/rendering.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

auto integrators() { return Catch::Generators::values<std::string>({"path", "whitted"}); }

Picture render_small(const std::string& integrator, const std::string& yaml, int samples = 64) {
    return render(fmt::format("film: {{size: [32, 32], filter: box}}\nrender: {{integrator: {}, samples: {}}}\n{}",
                              integrator, samples, yaml));
}

/// Every sort of shape, material and emitter, scaled and then moved along each axis.
std::string still_life(double scale, double offset) {
    const auto at = [&](double x, double y, double z) {
        return fmt::format("[{}, {}, {}]", x * scale + offset, y * scale + offset, z * scale + offset);
    };
    return fmt::format(R"(
camera: {{position: {1}, look_at: {2}}}
lights: [{{type: point, position: {3}, intensity: {4}}}, {{type: sun, direction: [1, -2, -1], irradiance: 0.5}}]
objects:
- {{type: quad, corner: [-9, 0, 9], edge_u: [18, 0.5, 0], edge_v: [0, 0, -18], transform: [{0}]}}
- {{type: sphere, center: [-1.1, 1.3, 0], material: {{type: metal, roughness: 0.4}}, transform: [{0}]}}
- {{type: sphere, center: [0, 0.9, 2], radius: 0.5, material: {{type: glass}}, transform: [{0}]}}
- {{type: mesh, {5}, movable: true, transform: [{{rotate: {{axis: [1, 1, 0], angle: 30}}}}, {{translate: [1.2, 1.3, 0]}}, {0}]}}
- {{type: quad, corner: [-2, 5, -1], edge_u: [3, 1, 0], edge_v: [0, 0, 3], material: {{type: emitter, radiance: 4}}, transform: [{0}]}}
- {{type: sphere, center: [4, 3, 2], material: {{type: emitter, radiance: 4}}, transform: [{0}]}}
)",
                       fmt::format("{{scale: {}}}, {{translate: {}}}", scale, at(0, 0, 0)), at(0, 3, 7), at(0, 1, 0),
                       at(-3, 3, 3), 8 * scale * scale, faceted_sphere(4, true));
}

}  // namespace

TEST_CASE("A scene looks the same at any scale and far from the origin", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const Picture plain = render_small(integrator, still_life(1, 0), 256);
    CHECK(block_difference(render_small(integrator, still_life(1e-4, 0), 256), plain, 4) < 0.002);
    CHECK(block_difference(render_small(integrator, still_life(1e6, 0), 256), plain, 4) < 0.002);
    // Single precision has steps of 0.001 there.
    CHECK(block_difference(render_small(integrator, still_life(1, 1e4), 256), plain, 4) < 0.02);
}

TEST_CASE("Inside a closed shape in a bright world it is exactly black", "[pitfalls]") {
    const std::string shape =
        GENERATE(as<std::string>(), "type: sphere", "type: mesh, " + faceted_sphere(2, false),
                 "type: mesh, " + faceted_sphere(3, true), "type: mesh, movable: true, " + faceted_sphere(3, true));
    const double offset = GENERATE(0, 1e4);
    const std::string material = GENERATE("{type: diffuse, color: 0.95}", "{type: metal, roughness: 0.3}");
    CAPTURE(shape.substr(0, 30), offset, material);
    const Picture picture = render_small(GENERATE(integrators()),
                                         fmt::format(R"(
camera: {{position: [{0}, 0, {0}], look_at: [0, 1, 0], fov: 120}}
environment: {{color: 1000}}
lights: [{{type: sun, irradiance: 1000}}, {{type: point, position: [{0}, 3, {0}], intensity: 1000}}]
objects: [{{{1}, material: {2}, transform: [{{rotate: {{axis: [1, 2, 3], angle: 25}}}}, {{translate: [{0}, 0, {0}]}}]}}]
)",
                                                     offset, shape, material),
                                         16);
    CHECK(sum(mean(picture)) == 0);
}

TEST_CASE("A coarse, smooth-shaded sphere has no facets along the edge of its shadow", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const auto lit_from_the_side = [&](const std::string& shape) {
        return render_small(integrator, fmt::format("camera: {{position: [0, 0, 100], fov: 0.7}}\nlights: [{{type: "
                                                    "sun, direction: [-1, -0.3, -0.25], irradiance: 3.1416}}]\n"
                                                    "objects: [{{{}, material: {{type: diffuse, color: 1}}}}]",
                                                    shape));
    };
    // A facet that shadows itself would be off by up to 0.25.
    CHECK(largest_difference(lit_from_the_side("type: mesh, " + faceted_sphere(7, true)),
                             lit_from_the_side("type: sphere")) < 0.04);
}

TEST_CASE("An emitter under a mirroring transform gives the same picture, baked and instanced", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const std::string shape = GENERATE(as<std::string>(), "type: sphere",
                                       "type: quad, corner: [-1, -1, 0], edge_u: [2, 0, 0], edge_v: [0, 2, 0]",
                                       "type: mesh, " + faceted_sphere(4, false));
    const auto picture = [&](int mirror, bool movable) {
        return render_small(
            integrator,
            fmt::format("camera: {{position: [0, 2, 7]}}\nobjects:\n- {{type: quad, corner: [-9, -1.2, 9], edge_u: "
                        "[18, 0, 0], edge_v: [0, 0, -18]}}\n"
                        "- {{{}, material: {{type: emitter}}, movable: {}, transform: {{scale: [{}, 1, 1]}}}}",
                        shape, movable, mirror),
            256);
    };
    const Picture plain = picture(1, false);
    CHECK(pixel(plain, 16, 16).x == 1);
    CHECK(block_difference(picture(-1, false), plain, 4) < 0.01);
    CHECK(block_difference(picture(-1, true), plain, 4) < 0.01);
}

TEST_CASE("White things vanish in an even white world", "[pitfalls]") {
    const std::string material =
        GENERATE("{type: diffuse, color: 1}", "{type: metal, color: 1}", "{type: metal, color: 1, roughness: 0.3}",
                 "{type: metal, color: 1, roughness: 1}", "{type: glass}");
    const std::string shape = GENERATE(as<std::string>(), "type: sphere", "type: mesh, " + faceted_sphere(5, true));
    const std::string world = GENERATE("{color: 1}", "{pixels: [1], size: [1, 1]}");
    CAPTURE(material, shape.substr(0, 12), world);
    const std::string sky = fmt::format("camera: {{fov: 25}}\nenvironment: {}\n", world);
    const Picture picture =
        render_small("path", sky + fmt::format("objects: [{{{}, material: {}}}]", shape, material), 256);
    CHECK(block_difference(picture, render_small("path", sky, 1), 8) < 0.005);
}

TEST_CASE("A scene with nothing, no light, or no way for the light is drawn at once", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    CHECK(mean(render_small(integrator, "environment: {color: [0.25, 0.5, 2]}")) == Vector3d{0.25, 0.5, 2});
    const std::string dark = GENERATE("", "objects: [{type: sphere}]",
                                      "environment: {pixels: [0, 0], size: [2, 1]}\nobjects: [{type: sphere}]",
                                      "lights: [{type: point}, {type: sun, irradiance: 0}]\nobjects: [{type: sphere}]",
                                      "objects: [{type: sphere, material: {type: emitter, radiance: 0}}, {type: quad, "
                                      "edge_u: [0, 0, 0], material: {type: emitter}}]");
    const Picture picture = render_small(integrator, dark);
    CHECK(sum(mean(picture)) == 0);
    CHECK(picture.rgba.back() == 1);
}

TEST_CASE("A constant texture is the constant, and a roughness of 1e-6 is a mirror", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const auto picture = [&](std::string_view material) {
        return render_small(
            integrator, still_life(1, 0) +
                            fmt::format("- {{type: sphere, center: [0, 2, 3], radius: 0.5, material: {}}}", material));
    };
    CHECK(largest_difference(picture("{type: diffuse, color: {pixels: [0.25, 0.25], size: [1, 2]}}"),
                             picture("{type: diffuse, color: 0.25}")) < 1e-5);
    CHECK(largest_difference(picture("{type: metal, roughness: 1e-6}"), picture("{type: metal, roughness: 0}")) == 0);
}

TEST_CASE("An environment image has no seam", "[pitfalls]") {
    // Towards +Z, the last column blends into the first: from 3 to 1 over 90 degrees.
    const Picture picture =
        render_small(GENERATE(integrators()),
                     "camera: {position: [0, 0, -1], fov: 2}\nenvironment: {pixels: [1, 0, 0, 3], size: [4, 1]}");
    for (int x = 0; x < 32; ++x) CHECK_THAT(pixel(picture, x, 16).x, WithinAbs(2 - (x - 15.5) / 16 * 2 / 90, 1e-4));
}

TEST_CASE("Lights of different kinds add up", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const auto picture = [&](int point, int sun, int sky, int lamp) {
        return render_small(integrator,
                            fmt::format(R"(
camera: {{position: [0, 2, 6]}}
environment: {{pixels: [0, 1, 0.2, 0.1], size: [4, 1], strength: {}}}
lights: [{{type: point, position: [2, 2, 2], intensity: {}}}, {{type: sun, direction: [1, -1, 0], irradiance: {}}}]
objects:
- {{type: quad, corner: [-9, -1, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18]}}
- {{type: sphere, material: {{type: metal, roughness: 0.5}}}}
- {{type: sphere, center: [-2, 0, 1], radius: 0.5, material: {{type: emitter, radiance: {}}}}}
)",
                                        sky, point, sun, lamp),
                            512);
    };
    Picture total = picture(9, 0, 0, 0);
    for (const Picture& part : {picture(0, 2, 0, 0), picture(0, 0, 1, 0), picture(0, 0, 0, 3)}) {
        std::ranges::transform(total.rgba, part.rgba, total.rgba.begin(), std::plus());
    }
    CHECK(block_difference(picture(9, 2, 1, 3), total, 8) < 0.005);
}

TEST_CASE("One pixel with a hundred million samples does not drift", "[pitfalls]") {
    const Picture picture =
        render("film: {size: [1, 1]}\nrender: {samples: 100000000}\nenvironment: {color: [0.1, 0.7, 3.3]}");
    CHECK(pixel(picture, 0, 0).as<float>() == Vector3f{0.1F, 0.7F, 3.3F});
}

TEST_CASE("A camera that looks straight down has -Z at the top", "[pitfalls]") {
    const Picture picture = render_small(GENERATE(integrators()),
                                         "camera: {position: [0, 5, 0]}\nobjects: [{type: quad, edge_u: [9, 0, 0], "
                                         "edge_v: [0, 0, -9], material: {type: emitter}}]");
    CHECK(pixel(picture, 24, 8).x == 1);
    CHECK_THAT(mean(picture).x, WithinAbs(0.25, 1e-4));
}

TEST_CASE("Faces without area, zero normals, and no UVs or material still render", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const auto picture = [&](std::string_view more) {
        return render_small(integrator,
                            fmt::format("lights: [{{type: sun, direction: [0, 0, -1], irradiance: 3.1415927}}]\n"
                                        "objects: [{{type: mesh, positions: [-9,-9,0, 9,-9,0, 0,9,0, 0,-9,0], {}}}]",
                                        more));
    };
    CHECK_THAT(mean(picture("indices: [0,1,2, 0,0,0, 0,3,1, 2,2,1]")).x, WithinRel(0.7, 1e-5));
    CHECK_THAT(mean(picture("indices: [0,1,2], normals: [0,0,0, 0,0,0, 0,0,0, 0,0,0]")).x, WithinRel(0.7, 1e-5));
    CHECK_THAT(mean(picture("indices: [0,1,2], material: {type: diffuse, color: {type: checker}}")).x,
               WithinRel(0.8, 1e-5));
}
