#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "cameras/camera.simd.hpp"
#include "renderer/chi_square.hpp"
#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

/// At the origin, looking along -Z, with a film twice as wide as it is high.
Camera camera_with(std::string_view parameters) {
    return compile(fmt::format("film: {{size: [200, 100]}}\ncamera: {{position: [0, 0, 0], look_at: [0, 0, -2], {}}}",
                               parameters))
        ->camera;
}

Vector3f point_on_ray(const Camera& camera, const Vec2& film, float depth, const Vec2& lens = {0.5F, 0.5F}) {
    const Ray<Float> ray = generate_ray(camera, film, lens, 0);
    return first_lane(ray.origin + ray.direction * ((-depth - ray.origin.z) / ray.direction.z));
}

}  // namespace

TEST_CASE("Focal length, sensor and shift frame the view", "[camera]") {
    CHECK(length(point_on_ray(camera_with("focal_length: 50"), {1, 0}, 50) - Vector3f{18, 9, -50}) < 1e-4);
    CHECK(length(point_on_ray(camera_with("focal_length: 50, sensor_size: 24, shift: [0.25, -0.5]"), {0.5F, 0.5F}, 50) -
                 Vector3f{6, -12, -50}) < 1e-4);
    CHECK(length(point_on_ray(camera_with("type: orthographic, height: 3, shift: [0.5, 0]"), {0, 1}, 7) -
                 Vector3f{0, -1.5F, -7}) < 1e-5);
}

TEST_CASE("The circle of confusion is that of the thin-lens equation", "[camera]") {
    // 85 mm at f/2, focused at 2 m, and a point at 5 m.
    const double focal_length = 0.085;
    const double on_sensor = focal_length / 2 * (5 - 2) / 5 * focal_length / (2 - focal_length);
    const Camera camera = camera_with("focal_length: 85, f_stop: 2");
    const double blur_at_the_point = 2 * length(point_on_ray(camera, {0.5F, 0.5F}, 5, {1, 0.5F}) - Vector3f{0, 0, -5});
    const double view_at_the_point = 2 * point_on_ray(camera, {1, 0.5F}, 5).x;
    CHECK_THAT(blur_at_the_point / view_at_the_point * 0.036, WithinRel(on_sensor, 1e-4));
}

TEST_CASE("Blades make the aperture a regular polygon, lit evenly", "[camera]") {
    const Camera camera = camera_with("aperture_radius: 1, aperture_blades: 4");
    std::mt19937 engine(1);
    int outside = 0, inner = 0;
    for (std::size_t done = 0; done < 40'000; done += lanes) {
        const Vec2 point = sample_aperture(camera, {random_floats(engine), random_floats(engine)});
        outside += std::popcount((abs(point.x) + abs(point.y) > 1.0001F).bits());
        inner += std::popcount((point.x > 0 && point.y > 0 && point.x < 0.5F && point.y < 0.5F).bits());
    }
    CHECK(outside == 0);
    CHECK_THAT(inner / 40'000.0, WithinAbs(0.125, 0.006));
}

TEST_CASE("One stop of shutter, aperture or film speed doubles the exposure", "[camera]") {
    const auto exposed = [](std::string_view settings) {
        return mean(render(fmt::format(
                        "film: {{size: [1, 1]}}\nenvironment: {{color: 1}}\ncamera: {{physical_exposure: true, {}}}",
                        settings)))
            .x;
    };
    // 683 nits at EV 9, where 1.2 × 2⁹ nits give 1.
    const double base = exposed("f_stop: 4, shutter_time: 0.03125, iso: 100");
    CHECK_THAT(base, WithinRel(683 / (1.2 * 512), 1e-5));
    CHECK_THAT(exposed("f_stop: 4, shutter_time: 0.0625, iso: 100"), WithinRel(2 * base, 1e-5));
    CHECK_THAT(exposed("f_stop: 2.828427, shutter_time: 0.03125, iso: 100"), WithinRel(2 * base, 1e-5));
    CHECK_THAT(exposed("f_stop: 4, shutter_time: 0.03125, iso: 200"), WithinRel(2 * base, 1e-5));
}

TEST_CASE("A panorama of an environment is its image, and follows it when it is turned", "[camera]") {
    const std::string scene =
        "camera: {type: panoramic}\nfilm: {size: [4, 2], filter: box}\nrender: {samples: 4096}\nenvironment: {pixels: "
        "[8, 0, 0, 0, 0, 0, 0, 0], size: [4, 2]}";
    // Bilinear interpolation keeps 3/4 of a pixel across, and 7/8 down at the pole.
    CHECK_THAT(pixel(render(scene), 0, 0).x, WithinRel(8 * 0.75 * 0.875, 1e-3));
    CHECK_THAT(pixel(render(scene, {{"environment.transform", "{rotate: {axis: [0, 1, 0], angle: -90}}"}}), 1, 0).x,
               WithinRel(8 * 0.75 * 0.875, 1e-3));
}

TEST_CASE("Clipping planes hide what is nearer and farther, behind a veil too", "[camera]") {
    const auto seen = [](std::string_view clipping) {
        return mean(render(fmt::format(R"(
camera: {{fov: 60, {}}}
film: {{size: [8, 8]}}
environment: {{color: 8}}
objects:
- {{type: quad, corner: [-9, -9, 4], edge_u: [20, 0, 0], edge_v: [0, 20, 0], material: {{type: transparent, color: 0.5}}}}
- {{type: quad, corner: [-9, -9, 0], edge_u: [20, 0, 0], edge_v: [0, 20, 0], material: {{type: emitter}}}}
)",
                                       clipping)))
            .x;
    };
    CHECK(seen("clip_near: 0.99, clip_far: 5.01") == 0.5);
    CHECK(seen("clip_near: 1.01") == 1);
    CHECK(seen("clip_far: 4.99") == 4);
}
