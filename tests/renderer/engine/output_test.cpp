// Passes, alpha, crops, adaptive sampling and denoising in whole renders.
#include <future>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <tbb/task_arena.h>

#include "renderer/rendering.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

const std::string balls = R"(
camera: {position: [0, 2, 6], look_at: [0, 0.5, 0]}
environment: {color: [0.3, 0.4, 0.5]}
lights: [{type: point, position: [-2, 4, 2], intensity: 20}]
objects:
- {type: quad, corner: [-3, 0, 3], edge_u: [6, 0, 0], edge_v: [0, 0, -6]}
- {type: sphere, center: [-1, 1, 0], material: {type: metal, roughness: 0.4}}
- {type: sphere, center: [1, 0.5, 1], radius: 0.5, material: {type: emitter, radiance: 3}}
)";

/// Each of 16x2 pixels is one unit wide at the wall, which covers four columns and a quarter of the fifth.
std::string wall(const std::string& material) {
    return "camera: {position: [8, 0, 1], look_at: [8, 0, 0], fov: 90}\nfilm: {size: [16, 2], filter: box}\n"
           "objects: [{type: quad, corner: [-9, -9, 0], edge_u: [13.25, 0, 0], edge_v: [0, 18, 0], material: " +
           material + "}]\n";
}

const std::vector<float>& layer(const Picture& picture, std::string_view name) {
    const auto found = std::ranges::find(picture.layers, name, &PassLayer::name);
    REQUIRE(found != picture.layers.end());
    return found->values;
}

}  // namespace

TEST_CASE("A crop has the pixels of that part of the whole picture", "[output]") {
    const Overrides whole{{"film.size", "[40, 30]"}, {"render.samples", "5"}};
    Overrides part = whole;
    part.insert(part.end(), {{"film.crop_offset", "[13, 9]"}, {"film.crop_size", "[21, 6]"}});
    const Picture full = render(balls, whole);
    const Picture crop = render(balls, part);
    REQUIRE(std::pair(crop.width, crop.height) == std::pair(21, 6));
    for (int i = 0; i < 21 * 6; ++i) REQUIRE((pixel(crop, i % 21, i / 21) == pixel(full, 13 + i % 21, 9 + i / 21)));
}

TEST_CASE("A crop that leaves the film is refused", "[output]") {
    CHECK_THROWS_WITH(compile("film: {size: [8, 8], crop_offset: [0, 8]}"),
                      ContainsSubstring(":1:") && ContainsSubstring("outside the film"));
    CHECK_THROWS_WITH(compile("film: {size: [8, 8], crop_offset: [1, 0], crop_size: [8, 8]}"),
                      ContainsSubstring("reaches past the film"));
}

TEST_CASE("Adaptive sampling spends on an edge what its variance asks for", "[output]") {
    Monitor monitor;
    Render job(compile(wall("{type: emitter, radiance: 1}") + "render: {noise: 0.05, samples: 1000000}"));
    job.run(monitor);
    // A coverage of 1/4 has the relative variance 3, so it needs 3 / 0.05² = 1200 samples. The two columns on each side
    // need 2 / 9 of that. Passes end at 1280 and 320.
    CHECK(job.statistics().samples == (1280 + 4 * 320 + 11 * 32) / 16.0);
    CHECK_THAT(pixel(job.picture(), 4, 0).x, WithinRel(0.25, 0.05));
    CHECK(pixel(job.picture(), 0, 0).x == 1);
}

TEST_CASE("Adaptive sampling keeps to the cap, with the same pixels on any number of threads", "[output]") {
    const auto scene = compile(balls + "film: {size: [32, 24]}\nrender: {noise: 0.05, samples: 100}");
    Monitor monitor;
    Render job(scene);
    job.run(monitor);
    CHECK(job.statistics().samples > 32);
    CHECK(job.statistics().samples < 100);
    CHECK((tbb::task_arena(1).execute([&] { return render(scene); }).rgba == job.picture().rgba));
}

TEST_CASE("A render that is cancelled while it denoises keeps its noisy picture", "[output]") {
    const std::string scene = balls + "film: {size: [192, 192], denoise: true}\nrender: {samples: 1}";
    const Picture noisy = render(scene, {{"film.denoise", "false"}});
    Render job(compile(scene));
    Monitor monitor;
    auto running = std::async(std::launch::async, [&] { job.run(monitor); });
    while (monitor.progress() <= 0.95 &&
           running.wait_for(std::chrono::microseconds(100)) != std::future_status::ready) {
    }
    monitor.cancel();
    try {
        running.get();
        SKIP("the denoiser was done before it could be cancelled");
    } catch (const Cancelled&) {
        CHECK((job.picture().rgba == noisy.rgba));
    }
}

TEST_CASE("Denoising brings a rough render near to the right value", "[output]") {
    // A ball of radius 1 at height 2 hides a quarter of the sky from the floor below it.
    const std::string scene = R"(
camera: {position: [0, 0.5, 0.5], look_at: [0, 0, 0], fov: 0.01}
film: {size: [32, 32]}
render: {samples: 2}
environment: {color: 1}
objects:
- {type: quad, corner: [-9, 0, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18], material: {type: diffuse, color: 0.8}}
- {type: sphere, center: [0, 2, 0], material: {type: diffuse, color: 0}}
)";
    const Picture exact{32, 32, std::vector(std::size_t{4} * 32 * 32, 0.8F * 0.75F)};
    CHECK(block_difference(render(scene, {{"film.denoise", "true"}}), exact, 1) <
          block_difference(render(scene), exact, 1) / 4);
}

TEST_CASE("The passes of a wall are its own values", "[output][planes]") {
    const Picture picture = render(wall("{type: diffuse, color: [0.25, 0.5, 0.75], id: 6}") + "environment: {color: 1}",
                                   {{"film.passes", "albedo, normal, depth, object_id, material_id"},
                                    {"film.transparent", "true"},
                                    {"objects.0.id", "5"},
                                    {"render.integrator", GENERATE("path", "whitted")}});
    for (std::size_t c = 0; c < 3; ++c) {
        CHECK_THAT(layer(picture, "albedo")[c], WithinAbs(0.25 * static_cast<double>(c + 1), 1e-6));
        CHECK_THAT(layer(picture, "normal")[c], WithinAbs(c == 2 ? 1 : 0, 1e-6));
    }
    for (const std::size_t x : {0U, 4U}) CHECK_THAT(layer(picture, "depth")[x], WithinAbs(1, 1e-5));
    CHECK(layer(picture, "depth")[5] == infinity);
    CHECK(layer(picture, "object_id")[0] == 5);
    CHECK(layer(picture, "material_id")[0] == 6);
    CHECK(layer(picture, "object_id")[5] == 0);

    CHECK(picture.rgba[3] == 1);
    CHECK_THAT(picture.rgba[4 * 4 + 3], WithinAbs(0.25, 1.0 / 64));
    CHECK(picture.rgba[4 * 5 + 3] == 0);
    CHECK((pixel(picture, 5, 0) == Vector3d{0, 0, 0}));
}

TEST_CASE("Emission, direct and indirect add up to the colour, which they do not change", "[output][planes]") {
    Overrides settings{{"film.size", "[16, 12]"},
                       {"film.exposure", "-1.5"},
                       {"render.samples", "4"},
                       {"render.integrator", GENERATE("path", "whitted")}};
    const Picture plain = render(balls, settings);
    settings.emplace_back("film.passes", "[emission, direct, indirect]");
    const Picture picture = render(balls, settings);
    CHECK((picture.rgba == plain.rgba));
    for (const PassLayer& part : picture.layers) CHECK(std::ranges::max(part.values) > 0);
    for (std::size_t i = 0; i < std::size_t{16} * 12 * 3; ++i) {
        const float total = layer(picture, "emission")[i] + layer(picture, "direct")[i] + layer(picture, "indirect")[i];
        REQUIRE_THAT(total, WithinRel(picture.rgba[i / 3 * 4 + i % 3], 1e-5F));
    }
}

TEST_CASE("A catcher shows the share of its light that a shadow takes", "[output][planes]") {
    // Each sun gives the floor the same light, and the ball hides one from the origin.
    const std::string scene = R"(
camera: {position: [0, 1, 3], look_at: [0, 0, 0], fov: 0.1}
film: {size: [1, 1], transparent: true}
render: {samples: 4096, max_bounces: 1}
lights: [{type: sun, direction: [1, -1, 0]}, {type: sun, direction: [-1, -1, 0]}]
objects:
- {type: quad, corner: [-9, 0, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18], shadow_catcher: true}
- {type: sphere, center: [3, 3, 0], material: {type: diffuse, color: 0}}
)";
    const std::pair<std::string, std::string> integrator{"render.integrator", GENERATE("path", "whitted")};
    const Picture shadow = render(scene, {integrator});
    CHECK_THAT(shadow.rgba[3], WithinAbs(0.5, 0.01));
    CHECK((pixel(shadow, 0, 0) == Vector3d{0, 0, 0}));
    CHECK(render(scene, {integrator, {"camera.look_at", "[3, 0, -3]"}}).rgba[3] == 0);
}
