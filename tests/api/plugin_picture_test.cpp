// What plugins draw with the services.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <catch2/catch_approx.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "api/plugin_host.hpp"

using namespace lucida;
using Catch::Approx;

namespace {

const std::string stage = R"(
film: {size: [16, 16]}
camera: {position: [0, 2.5, 7], look_at: [0, 0.8, 0], shutter_time: 1}
objects:
- {type: quad, corner: [-4, 0, 4], edge_u: [8, 0, 0], edge_v: [0, 0, -7], material: {type: diffuse, color: [0.7, 0.6, 0.5]}}
- {type: quad, corner: [-4, 0, -3], edge_u: [8, 0, 0], edge_v: [0, 5, 0], material: {type: diffuse, color: [0.4, 0.6, 0.8]}}
- {type: quad, corner: [-2, 4.5, -1], edge_u: [3, 0, 0], edge_v: [0, 0, 3], material: {type: emitter, radiance: {type: checker, color1: 9, color2: 1}}}
)";
const std::string glass = R"(
- {type: sphere, center: [-1, 1, 1], material: {type: glass, attenuation_color: [0.3, 0.8, 0.5]}}
- {type: sphere, center: [-1, 1, 1], radius: 0.5, material: {type: diffuse}}
- {type: sphere, center: [1.3, 1, 1], material: {type: glass, roughness: 0.4, ior: 1.3}}
)";
const std::string smooth_and_moving = R"(
- {type: mesh, positions: [1,0,0, -1,0,0, 0,1,0, 0,-1,0, 0,0,1, 0,0,-1], normals: [1,0,0, -1,0,0, 0,1,0, 0,-1,0, 0,0,1, 0,0,-1],
   indices: [0,2,4, 2,1,4, 1,3,4, 3,0,4, 2,0,5, 1,2,5, 3,1,5, 0,3,5], transform: [{scale: 1.4}, {translate: [1, 1.4, 1]}]}
- {type: sphere, center: [-2, 0.8, 0], radius: 0.8, material: {type: metal, roughness: 0.4}, end_transform: {translate: [2, 2, 0]}}
- {type: quad, corner: [-2, 0, 2], edge_u: [2, 0, 0], edge_v: [0, 2, -1], material: {type: principled, alpha: 0.4}}
)";
const std::string sky = R"(
environment: {pixels: [0, 3, 0.2, 0, 0.1, 0, 0, 1], size: [4, 2]}
lights:
- {type: sun, direction: [-1, -2, -1], angle: 40, irradiance: 2}
- {type: point, position: [-3, 1, 2], intensity: [4, 1, 1]}
)";
const std::string hidden = R"(
- {type: sphere, center: [-1, 1, 0], visible_to_camera: false, material: {type: diffuse, color: [1, 0.2, 0.2]}}
- {type: quad, corner: [-3, 0.1, 3], edge_u: [3, 0, 0], edge_v: [0, 0, -2], shadow_catcher: true}
environment: {color: 0.1, background: 0.3}
)";
const std::string shadowless = "- {type: sphere, center: [0, 1, 0], casts_shadows: false}\n";
const std::string matte = R"(
- {type: sphere, center: [0, 1, 1], material: {type: translucent, color: 0.8}}
- {type: quad, corner: [-2, 0, 2], edge_u: [2, 0, 0], edge_v: [0, 2, -1], material: {type: principled, alpha: 0.4, roughness: 0.8}}
)";

/// The means of a 16 by 16 picture's 4 by 4 blocks over independent renders, and the variances of those means.
struct Blocks {
    static constexpr int seeds = 6;
    static constexpr std::size_t count = 48;

    Blocks(const Host& host, const std::string& integrator, int first_seed) {
        host.set("render.integrator", integrator);
        host.set("render.samples", "256");
        std::array<double, count> squares{};
        for (int seed = first_seed; seed < first_seed + seeds; ++seed) {
            host.set("render.seed", std::to_string(seed));
            const std::vector<float> pixels = host.picture();
            std::array<double, count> run{};
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                if (i % 4 < 3) run[(i / 256 * 4 + i / 16 % 4) * 3 + i % 4] += pixels[i] / 16;
            }
            for (std::size_t i = 0; i < count; ++i) {
                means[i] += run[i] / seeds;
                squares[i] += run[i] * run[i] / seeds;
            }
        }
        for (std::size_t i = 0; i < count; ++i) variances[i] = (squares[i] - means[i] * means[i]) / (seeds - 1);
    }

    std::array<double, count> means{}, variances{};
};

/// The difference must be what the noise explains, and the noise so low that this means something.
void check_against_path(const Host& host, const std::string& integrator) {
    const Blocks tried(host, integrator, 0), reference(host, "path", Blocks::seeds);
    double difference = 0, noise = 0;
    for (std::size_t i = 0; i < Blocks::count; ++i) {
        const double scale = reference.means[i] + 0.02;
        difference += std::pow((tried.means[i] - reference.means[i]) / scale, 2) / Blocks::count;
        noise += (tried.variances[i] + reference.variances[i]) / (scale * scale) / Blocks::count;
    }
    CHECK(std::sqrt(noise) < 0.02);
    CHECK(std::sqrt(difference) < 2 * std::sqrt(noise));
}

std::vector<float> pass_of(const Host& host, const char* pass) {
    LucidaFilm film{sizeof film};
    ok(api().read_film(host, pass, &film));
    return {film.pixels, film.pixels + std::size_t{film.width} * film.height * film.channels};
}

}  // namespace

TEST_CASE("The template's path tracer agrees with path", "[plugin]") {
    const std::string rest = GENERATE(glass, smooth_and_moving, glass + sky, hidden, shadowless,
                                      glass + "render: {max_bounces: 3, max_diffuse_bounces: 1}");
    CAPTURE(rest);
    const Host host;
    ok(load_plugin(host, "my_path"));
    ok(host.load(stage + rest));
    check_against_path(host, "my_path");
}

TEST_CASE("A plugin's picture has the alpha and the passes of path's", "[plugin]") {
    const Host host;
    ok(load_plugin(host, "my_path"));
    ok(host.load(stage + smooth_and_moving + sky));
    host.set("film.transparent", "true");
    host.set("film.passes", "[albedo, depth, emission, direct]");
    host.set("camera.look_at", "[3, 3, 0]");
    const std::vector<float> color = host.picture();
    std::vector<std::vector<float>> expected;
    const std::array passes{"albedo", "depth", "emission", "direct"};
    for (const char* pass : passes) expected.push_back(pass_of(host, pass));

    host.set("render.integrator", "my_path");
    const std::vector<float> own = host.picture();
    CHECK(std::ranges::count(own, 0.0F) > 0);
    for (std::size_t i = 3; i < own.size(); i += 4) REQUIRE(own[i] == Approx(color[i]).margin(0.03));
    for (std::size_t i = 0; i < passes.size(); ++i) {
        CAPTURE(passes[i]);
        const auto total = [](const std::vector<float>& values) {
            double sum = 0;
            for (const float value : values) sum += std::min(value, 100.0F);
            return sum;
        };
        CHECK(total(expected[i]) > 0);
        CHECK(total(pass_of(host, passes[i])) == Approx(total(expected[i])).epsilon(0.01));
    }
}

// A point of intensity I at the centre of a sphere of radius r gives it the radiance a I / (π r²) after one bounce,
// and each further bounce multiplies that by the albedo a.
TEST_CASE("A light tracer finds the radiance in a matte sphere", "[plugin]") {
    const int bounces = GENERATE(1, 2, 64);
    const Host host;
    ok(load_plugin(host, "light_tracer"));
    ok(host.load(R"(
film: {size: [20, 16], crop_offset: [2, 3], crop_size: [16, 12]}
camera: {position: [0, 0.3, 0.5], look_at: [0, 0, -1], fov: 100}
render: {integrator: light, samples: 1024}
lights: [{type: point, position: [0, 0, 0], intensity: 7}]
objects: [{type: sphere, radius: 2, material: {type: diffuse, color: 0.5}}]
)"));
    host.set("render.max_bounces", std::to_string(bounces));
    const std::vector<float> pixels = host.picture();
    double mean = 0;
    for (std::size_t i = 0; i < pixels.size(); i += 4) mean += pixels[i] / (16 * 12.0);
    CHECK(mean == Approx(7 / (4 * std::numbers::pi) * (1 - std::pow(0.5, bounces))).epsilon(0.01));
}

TEST_CASE("A light tracer agrees with path where the camera sees only matte surfaces", "[plugin]") {
    const Host host;
    ok(load_plugin(host, "light_tracer"));
    ok(host.load(stage + matte));
    host.set("camera.look_at", "[0, 0, 0]");
    check_against_path(host, "light");
}

TEST_CASE("A plugin's pixels do not depend on the threads", "[plugin]") {
    const std::string integrator = GENERATE("my_path", "light", "learner");
    const auto picture = [&](unsigned threads) {
        const Host host(threads);
        for (const char* plugin : {"my_path", "light_tracer", "probes"}) ok(load_plugin(host, plugin));
        ok(host.load(stage + glass + sky));
        host.set("render.integrator", integrator);
        return host.picture();
    };
    CHECK(picture(1) == picture(0));
}

TEST_CASE("A plugin learns between passes, in order", "[plugin]") {
    const Host host;
    ok(load_plugin(host, "probes"));
    ok(host.load("{film: {size: [2, 2]}, render: {integrator: learner, samples: 7}}"));
    const std::vector<float> pixels = host.picture();
    CHECK(pixels[0] == Approx(0.5).margin(0.01));
    CHECK(pixels[1] == 0);
    CHECK(pixels[2] == Approx((1 + 7) / 2.0));
}

TEST_CASE("A plugin's own rays and links find what is there", "[plugin]") {
    const Host host;
    ok(load_plugin(host, "probes"));
    ok(host.load(R"(
film: {size: [1, 1]}
render: {integrator: looker, samples: 1}
objects:
- {type: quad, corner: [-1, 2, 1], edge_u: [2, 0, 0], edge_v: [0, 0, -3], material: {type: diffuse, color: 0.6}}
- {type: quad, corner: [-1, 6, 1], edge_u: [2, 0, 0], edge_v: [0, 0, -3], material: {type: transparent, color: 0.5}}
- {type: sphere, center: [0, 10, 0]}
)"));
    const auto [distance, passed] = GENERATE(table<std::string, double>({{"3.9", 1}, {"6.9", 0.5}, {"7.1", 0}}));
    host.set("integrators.looker.distance", distance);
    const std::vector<float> pixels = host.picture();
    CHECK(pixels[0] == Approx(2 + 0.6));
    CHECK(pixels[1] == Approx(passed * 0.6 / std::numbers::pi));
    CHECK(pixels[2] == Approx(2 / std::numbers::pi));
}
