// Faults that users of other renderers report.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <fmt/format.h>

#include "renderer/integrators/agreement.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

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

const std::string cube =
    "type: mesh, positions: &corners [-1,-1,-1, 1,-1,-1, 1,-1,1, -1,-1,1, -1,1,-1, 1,1,-1, 1,1,1, -1,1,1], "
    "indices: [[0,1,2,3], [7,6,5,4], [3,2,6,7], [2,1,5,6], [1,0,4,5], [0,3,7,4]]";

}  // namespace

TEST_CASE("A scene looks the same at any scale and far from the origin", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    // A guide would turn differences of rounding into other noise.
    const auto at = [&](double scale, double offset) {
        return render_small(integrator, still_life(scale, offset) + "integrators: {path: {guiding: never}}", 256);
    };
    const Picture plain = at(1, 0);
    CHECK(block_difference(at(1e-4, 0), plain, 4) < 0.002);
    CHECK(block_difference(at(1e6, 0), plain, 4) < 0.002);
    // Single precision has steps of 0.001 there.
    CHECK(block_difference(at(1, 1e4), plain, 4) < 0.02);
}

TEST_CASE("Paths from the lights find the same picture at any scale and far from the origin", "[pitfalls]") {
    const std::string integrator = GENERATE(light_side_integrators());
    const auto estimates = [&](double scale, double offset) {
        return BlockEstimates("film: {size: [16, 16]}" + still_life(scale, offset), integrator, 128);
    };
    const BlockEstimates plain = estimates(1, 0);
    for (const auto& [scale, offset] : {std::pair{1e-4, 0.0}, {1e6, 0.0}, {1.0, 1e4}}) {
        CAPTURE(integrator, scale, offset);
        check_agreement(estimates(scale, offset), plain, offset > 0);
    }
}

TEST_CASE("No photon gets under the wall of a closed box that stands on a lit ground", "[pitfalls]") {
    const Picture picture = render_small(
        GENERATE(light_side_integrators()),
        "camera: {position: [0, 0.5, 0], fov: 140}\nlights: [{type: point, position: [2, 1, 2], intensity: 1000}]\n" +
            grey_floor + "- {" + cube + "}\n");
    CHECK(sum(mean(picture)) == 0);
}

TEST_CASE("White things vanish for paths from the lights too", "[pitfalls]") {
    const std::string integrator = GENERATE(light_side_integrators());
    const Picture picture = render_small(integrator, R"(
camera: {fov: 30}
environment: {color: 1}
objects:
- {type: sphere, center: [-0.6, 0.6, 0], radius: 0.59, material: {type: diffuse, color: 1}}
- {type: sphere, center: [0.6, 0.6, 0], radius: 0.59, material: {type: metal, color: 1, roughness: 0.6}}
- {type: sphere, center: [-0.6, -0.6, 0], radius: 0.59, material: {type: glass, roughness: 0.4}}
- {type: sphere, center: [0.6, -0.6, 0], radius: 0.59, material: {type: glass}}
)",
                                         256);
    CAPTURE(integrator);
    CHECK_THAT(mean(picture).x, WithinAbs(1, 0.01));
}

TEST_CASE("Inside a closed shape in a bright world it is exactly black", "[pitfalls]") {
    const std::string shape =
        GENERATE(as<std::string>(), "type: sphere", "type: mesh, " + faceted_sphere(2, false),
                 "type: mesh, " + faceted_sphere(3, true), "type: mesh, movable: true, " + faceted_sphere(3, true));
    const double offset = GENERATE(0, 1e4);
    const std::string material = GENERATE("{type: diffuse, color: 0.95}", "{type: metal, roughness: 0.3}");
    CAPTURE(shape.substr(0, 30), offset, material);
    const Picture picture = render_small(GENERATE(all_integrators()),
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

TEST_CASE("A smooth-shaded mesh does not lift rays through a wall next to it", "[pitfalls]") {
    const Picture picture = render_small(
        GENERATE(all_integrators()),
        fmt::format(
            "camera: {{position: [1.1, 1.1, 1.1], fov: 100}}\nenvironment: {{color: 1000}}\nlights: [{{type: sun}}]\n"
            "objects: [{{{0}, normals: *corners}}, {{{0}, transform: {{scale: 1.2}}}}]",
            cube));
    CHECK(sum(mean(picture)) == 0);
}

TEST_CASE("A glass cube with smoothed normals traps no rays", "[pitfalls]") {
    const Picture picture =
        render_small("path", fmt::format("camera: {{position: [2, 3, 5], fov: 30}}\nenvironment: {{color: "
                                         "1}}\nobjects: [{{{}, normals: *corners, material: {{type: glass}}}}]",
                                         cube));
    CHECK_THAT(mean(picture).x, WithinAbs(1, 1e-3));
}

TEST_CASE("A ground that is a million times larger than the scene keeps its shadows", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const auto on = [&](std::string_view ground) {
        return render_small(
            integrator,
            fmt::format("camera: {{position: [0, 3, 1]}}\nlights: [{{type: sun, direction: [1, -1, -0.7]}}]\n"
                        "objects: [{{type: sphere, center: [0, 0.4, 0], radius: 0.4}}, {{{}}}]",
                        ground));
    };
    const Picture small = on("type: quad, corner: [-150, 0, 150], edge_u: [300, 0, 0], edge_v: [0, 0, -300]");
    CHECK(block_difference(on("type: quad, corner: [-1e6, 0, 1e6], edge_u: [2e6, 0, 0], edge_v: [0, 0, -2e6]"), small,
                           2) < 0.005);
    CHECK(block_difference(on("type: sphere, center: [0, -1e6, 0], radius: 1e6"), small, 2) < 0.005);
}

TEST_CASE("A flat normal map and a level bump change nothing", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const auto picture = [&](std::string_view normal) {
        return render_small(
            integrator,
            still_life(1, 0) +
                fmt::format("- {{type: sphere, center: [0, 2, 3], radius: 0.7, material: {{type: principled{}}}}}",
                            normal));
    };
    const Picture plain = picture("");
    CHECK(block_difference(picture(", normal: {type: normal_map, color: {pixels: [0.5, 0.5, 1], size: [1, 1]}}"), plain,
                           2) < 0.002);
    CHECK(block_difference(picture(", normal: {type: bump, height: {pixels: [0.7], size: [1, 1]}}"), plain, 2) < 0.002);
}

TEST_CASE("A strong normal map leaves no black patches at a grazing angle", "[pitfalls]") {
    const std::string type = GENERATE("diffuse, color: 1", "metal, color: 1", "metal, color: 1, roughness: 0.3",
                                      "principled, base_color: 1");
    CAPTURE(type);
    const Picture picture =
        render_small("path",
                     "camera: {position: [0, 0.3, 6], fov: 2}\nenvironment: {color: 1}\n" +
                         floor_of("{type: " + type +
                                  ", normal: {type: normal_map, color: {pixels: [1, 0.5, 0.55, 0.5, 0, 0.55, 0, 0.9, "
                                  "0.6, 0.5, 1, 0.55], size: [2, 2], scale: 300}}}"),
                     1024);
    CHECK(largest_difference(picture, render_small("path", "environment: {color: 1}", 1)) < 0.05);
}

TEST_CASE("A normal-mapped mesh looks the same turned in its vertices, baked or as an instance", "[pitfalls]") {
    const std::string integrator = GENERATE(integrators());
    const auto picture = [&](std::string_view shape) {
        return render_small(integrator,
                            fmt::format("lights: [{{type: sun, direction: [-1, -2, -2]}}]\nobjects: [{{type: mesh, "
                                        "indices: [[0, 1, 2, 3]], uvs: [0,0, 1,0, 1,1, 0,1], {}, "
                                        "material: {{type: diffuse, normal: {{type: normal_map, color: {{pixels: [0.9, "
                                        "0.5, 0.8, 0.4, 0.1, 0.8], size: [2, 1]}}}}}}}}]",
                                        shape));
    };
    const std::string upright = "positions: [-1,-1,0, 1,-1,0, 1,1,0, -1,1,0]";
    const Picture turned = picture("positions: [1,-1,0, 1,1,0, -1,1,0, -1,-1,0]");
    CHECK(largest_difference(picture(upright + ", transform: {rotate: {axis: [0, 0, 1], angle: 90}}"), turned) < 1e-3);
    CHECK(largest_difference(picture(upright + ", transform: {rotate: {axis: [0, 0, 1], angle: 90}}, movable: true"),
                             turned) < 1e-3);
    CHECK(largest_difference(picture(upright + ", transform: {scale: [-1, 1, 1]}"),
                             picture("positions: [1,-1,0, -1,-1,0, -1,1,0, 1,1,0], transform: {scale: [1, 1, -1]}")) <
          1e-3);
    CHECK(largest_difference(picture(upright), turned) > 0.02);
}

TEST_CASE("A closed room with a transparent background has an alpha of exactly 1", "[pitfalls]") {
    const Picture picture = render(
        "film: {size: [16, 16], transparent: true}\nenvironment: {color: 1}\nobjects: [{type: sphere, radius: 9}, "
        "{type: sphere, material: {type: principled, alpha: 0.3}}]",
        {{"render.integrator", GENERATE(all_integrators())}});
    for (std::size_t i = 3; i < picture.rgba.size(); i += 4) REQUIRE(picture.rgba[i] == 1);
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
            1024);
    };
    const Picture plain = picture(1, false);
    CHECK(pixel(plain, 16, 16).x == 1);
    CHECK(block_difference(picture(-1, false), plain, 4) < 0.01);
    CHECK(block_difference(picture(-1, true), plain, 4) < 0.01);
}

TEST_CASE("White things vanish in an even white world", "[pitfalls]") {
    const std::string material =
        GENERATE("{type: diffuse, color: 1}", "{type: metal, color: 1}", "{type: metal, color: 1, roughness: 0.3}",
                 "{type: metal, color: 1, roughness: 1}", "{type: glass}", "{type: glass, roughness: 0.4}",
                 "{type: principled, base_color: 1, transmission: 0.5, alpha: 0.8}");
    const std::string shape = GENERATE(as<std::string>(), "type: sphere", "type: mesh, " + faceted_sphere(5, true));
    const std::string world = GENERATE("{color: 1}", "{pixels: [1], size: [1, 1]}");
    CAPTURE(material, shape.substr(0, 12), world);
    const std::string sky = fmt::format("camera: {{fov: 25}}\nenvironment: {}\n", world);
    const Picture picture = render_small("path", sky + fmt::format("objects: [{{{}, material: {}}}]", shape, material),
                                         material.starts_with("{type: principled") ? 1024 : 256);
    CHECK(block_difference(picture, render_small("path", sky, 1), 8) < 0.005);
}

TEST_CASE("A scene with nothing, no light, or no way for the light is drawn at once", "[pitfalls]") {
    const std::string integrator = GENERATE(all_integrators());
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
        render_small(GENERATE(all_integrators()),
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
