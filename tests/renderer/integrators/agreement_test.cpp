// Changing the integrator changes only the noise.
#include "renderer/integrators/agreement.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace lucida;

namespace {

const std::string stage = R"(
- {type: quad, corner: [-4, 0, 4], edge_u: [8, 0, 0], edge_v: [0, 0, -7], material: {type: diffuse, color: [0.7, 0.6, 0.5]}}
- {type: quad, corner: [-4, 0, -3], edge_u: [8, 0, 0], edge_v: [0, 5, 0], material: {type: diffuse, color: [0.4, 0.6, 0.8]}}
)";
const std::string view = "camera: {position: [0, 2.5, 7], look_at: [0, 0.8, 0]}\n";
const std::string lamp =
    "- {type: quad, corner: [-2, 4.5, -1], edge_u: [3, 0, 0], edge_v: [0, 0, 3], material: {type: emitter, radiance: "
    "6}}\n";
/// Its light reaches the stage only by way of the wall.
const std::string wall_lamp =
    "- {type: quad, corner: [1, 3.2, -1.5], edge_u: [-2, 0, 0], edge_v: [0, 1, 0], material: {type: emitter, radiance: "
    "20}}\n";

/// Three by two balls that fill the picture.
std::string balls(std::initializer_list<std::string> materials, const std::string& shape = "type: sphere") {
    std::string text;
    int index = 0;
    for (const std::string& material : materials) {
        text += fmt::format("- {{{}, material: {}, transform: [{{scale: 0.75}}, {{translate: [{}, 0.8, {}]}}]}}\n",
                            shape, material, 1.7 * (index % 3 - 1), index < 3 ? -1 : 1.6);
        ++index;
    }
    return text;
}

const std::string plain_balls = balls({"{type: diffuse}", "{type: metal, roughness: 0.5}", "{type: translucent}"});

}  // namespace

TEST_CASE("All integrators agree on opaque materials", "[agreement]") {
    check_agreement(view + "objects:" + stage + lamp +
                    balls({"{type: metal, measured: gold}", "{type: metal, roughness: 0.35, anisotropy: 0.8}",
                           "{type: principled, base_color: [0.8, 0.2, 0.1], coat: 1, coat_roughness: 0, sheen: 0.5}",
                           "{type: blinn_phong, diffuse: 0.4, specular: 0.5, exponent: 30}",
                           "{type: mix, first: {type: diffuse, color: {type: checker}}, second: {type: metal}}",
                           "{type: add, first: {type: diffuse, color: 0.4}, second: {type: emitter, radiance: 0.5}}"}));
}

TEST_CASE("All integrators agree on materials that let light through", "[agreement]") {
    check_agreement(
        view + "objects:" + stage + lamp +
        balls({"{type: glass, color: [0.5, 0.9, 0.7]}", "{type: glass, roughness: 0.4, attenuation_color: 0.6}",
               "{type: translucent, color: 0.8}", "{type: glass, thin: true, roughness: 0.3}",
               "{type: principled, transmission: 0.6, roughness: 0.3, alpha: 0.6}",
               "{type: mix, first: {type: glass, thin: true}, second: {type: transparent, color: 0.6}}"}));
}

TEST_CASE("All integrators agree inside glass", "[agreement]") {
    check_agreement(
        view + "lights: [{type: sphere, position: [0, 2.2, -0.5], radius: 0.5, color: 150}]\nobjects:" + stage + R"(
- {type: sphere, center: [0, 2.2, -0.5], radius: 0.9, material: {type: glass, ior: 1.7, attenuation_color: [0.3, 0.8, 0.5]}}
- {type: sphere, center: [1, 0.8, 1.5], radius: 0.7, material: {type: glass, ior: 1}}
- {type: sphere, radius: 12, material: {type: glass, ior: 1.3, attenuation_color: [0.95, 0.9, 0.85]}}
)");
}

TEST_CASE("All integrators agree on lights that have a place", "[agreement]") {
    check_agreement(view + R"(
lights:
- {type: point, position: [-3, 1, 2], intensity: [4, 1, 1]}
- {type: spot, position: [2, 3, 1], direction: [-0.3, -0.2, -1], angle: 70, inner_angle: 20, intensity: [9, 30, 9]}
- {type: sphere, position: [0, 0.4, 2], radius: 0.3, color: 20}
- {type: disk, position: [-2, 3, -1], direction: [0, 0, -1], radius: 0.6, color: [9, 9, 40]}
- {type: rectangle, position: [3, 1, 1], direction: [-1, 0, 0], color: 25, visible_to_camera: true}
objects:)" + stage + plain_balls +
                    fmt::format(R"(
- {{type: sphere, material: {{type: emitter, radiance: {{type: checker, color1: 9, color2: 0}}}}, transform: [{{scale: [0.8, 0.2, 0.4]}}, {{translate: [0, 4, 0]}}]}}
- {{type: quad, corner: [-2, 0.1, 1], edge_u: [0, 0, 1], edge_v: [0, 1, 0], material: {{type: emitter, radiance: 3, two_sided: true}}}}
- {{type: mesh, {}, material: {{type: emitter, radiance: 5}}, transform: [{{scale: [-0.3, 0.3, 0.3]}}, {{translate: [3, 2, -2]}}]}}
)",
                                faceted_sphere(2, false)));
}

TEST_CASE("All integrators agree on distant lights", "[agreement]") {
    const std::string lights = GENERATE(
        "environment: {color: [0.4, 0.5, 0.7]}\nlights: [{type: sun, direction: [1, -1, -1], irradiance: 2}]\n",
        "environment: {pixels: [0, 3, 0.2, 0, 0.1, 0, 0, 1], size: [4, 2]}\n"
        "lights: [{type: sun, direction: [-1, -2, -1], angle: 20, irradiance: 2}]\n");
    check_agreement(view + lights + "objects:" + stage + plain_balls);
}

TEST_CASE("All integrators agree on shading normals and instances", "[agreement]") {
    const std::string bump = "normal: {type: bump, height: {type: noise, scale: 2}, distance: 0.15}";
    const std::string tilt =
        "normal: {type: normal_map, color: {pixels: [0.75, 0.5, 0.9, 0.4, 0.25, 0.9], size: [2, 1], scale: 3}}";
    check_agreement(
        view + "objects:\n" + lamp + wall_lamp +
        balls({"{type: diffuse}", "{type: metal}", "{type: glass}", "{type: principled, " + bump + "}",
               "{type: metal, roughness: 0.4, " + bump + "}", "{type: glass, roughness: 0.4}"},
              "type: instance, object: ball") +
        fmt::format(
            "- {{name: ball, enabled: false, movable: true, type: mesh, {}, transform: {{scale: [-1, 1, 1]}}}}\n"
            "- {{type: quad, corner: [-4, 0, 4], edge_u: [8, 0, 0], edge_v: [0, 0, -7], material: {{type: diffuse, "
            "{}}}}}\n"
            "- {{type: quad, corner: [-4, 0, -3], edge_u: [8, 0, 0], edge_v: [0, 5, 0], material: {{type: diffuse, "
            "{}}}}}\n",
            faceted_sphere(8, true), tilt, tilt));
}

// A small lamp near the wall makes the paths from it count most, and those must find the camera's own pixels.
TEST_CASE("All integrators agree on cameras, up to the picture's edges", "[agreement]") {
    const auto [camera, film] = GENERATE(table<std::string, std::string>(
        {{"position: [0, 2.5, 7], look_at: [0, 0.8, 0], aperture_radius: 0.6, aperture_blades: 3, focus_distance: 4, "
          "shift: [0.1, -0.05], clip_near: 5.5, clip_far: 10",
          "filter: blackman_harris"},
         {"type: orthographic, position: [1, 3, 7], look_at: [0, 0.8, 0], height: 9",
          "size: [48, 40], crop_offset: [13, 9], crop_size: [24, 24], filter: tent"},
         {"type: panoramic, position: [0, 2.5, 0.5], look_at: [0, 2, 3]", "filter: gaussian"}}));
    check_agreement("camera: {" + camera + "}\nobjects:" + stage + wall_lamp + plain_balls, film);
}

TEST_CASE("All integrators agree where a camera's rays start in glass", "[agreement]") {
    const std::string camera = GENERATE("position: [0, 1.5, 7], look_at: [0, 0.8, 0]",
                                        "position: [0, 2.5, 7], look_at: [0, 0.8, 0], clip_near: 2",
                                        "type: orthographic, height: 5, position: [0, 2.5, 7], look_at: [0, 0.8, 0]");
    // The first is under an open sheet of water. The ball around the others is too small for most of their rays.
    check_agreement("camera: {" + camera + "}\nobjects:" + stage + lamp +
                    (camera.starts_with("position: [0, 1.5")
                         ? "- {type: quad, corner: [-40, 2, 40], edge_u: [80, 0, 0], edge_v: [0, 0, -80], "
                         : "- {type: sphere, center: [0, 2.5, 7], radius: 0.7, ") +
                    "material: {type: glass, ior: 1.2, attenuation_color: [0.8, 0.9, 1]}}\n");
}

TEST_CASE("All integrators agree on a decal, and on a point light that lies on a wall", "[agreement]") {
    check_agreement(view + "lights: [{type: point, position: [-2, 2, -3], intensity: 5}]\nobjects:" + stage +
                    wall_lamp +
                    "- {type: quad, corner: [-4, 0.001, 4], edge_u: [8, 0, 0], edge_v: [0, 0, -7], "
                    "material: {type: mix, first: {type: diffuse}, second: {type: transparent}}}\n");
}

TEST_CASE("All integrators agree on motion", "[agreement]") {
    check_agreement(
        "camera: {position: [0, 2.5, 7], look_at: [0, 0.8, 0], end_position: [1.5, 2.5, 7], shutter_time: "
        "1}\nobjects:" +
        stage + R"(
- {type: quad, corner: [1, 3.2, -1.5], edge_u: [-2, 0, 0], edge_v: [0, 1, 0], material: {type: emitter, radiance: 20}, end_transform: {translate: [-2, -1, 0]}}
- {type: sphere, center: [-1, 0.8, 0], radius: 0.8, end_transform: {translate: [2, 0, 0]}}
- {type: mesh, positions: [1,0,-2, 3,0,-2, 2,2,-2], indices: [0,1,2], motion_positions: [1,0,0, 3,0,-2, 0,3,-2]}
)");
}

TEST_CASE("All integrators agree on what the camera alone does not see", "[agreement]") {
    check_agreement(view + "environment: {color: 0.1, background: 0.3}\nobjects:" + stage + wall_lamp + R"(
- {type: sphere, center: [-1, 1, 0], visible_to_camera: false, material: {type: diffuse, color: [1, 0.2, 0.2]}}
- {type: quad, corner: [0, 0, 1], edge_u: [2, 0, 0], edge_v: [0, 2, 0], material: {type: principled, alpha: 0.4}}
- {type: quad, corner: [-3, 0.1, 3], edge_u: [3, 0, 0], edge_v: [0, 0, -2], shadow_catcher: true}
)");
}

TEST_CASE("All integrators agree on limits of bounces", "[agreement]") {
    const std::string limits = GENERATE("max_bounces: 1", "max_bounces: 3",
                                        "max_diffuse_bounces: 2, max_glossy_bounces: 1", "max_glossy_bounces: 0");
    check_agreement(view + "objects:" + stage + wall_lamp + plain_balls +
                        "- {type: sphere, radius: 9, material: {type: mix, factor: 0.3, first: {type: diffuse, color: "
                        "[0.9, 0.9, 0.2]}, second: {type: metal, roughness: 0.6}}}\n",
                    "filter: box", limits);
}
