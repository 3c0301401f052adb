// What only the integrators that start at the lights can do, and what they tell the user.
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/ranges.h>

#include "renderer/integrators/agreement.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

/// A spot at a height of 1 shines up into a mirror at 2, so that the floor sees it at 3, and nothing else.
const std::string mirrored_spot = R"(
film: {size: [16, 16], filter: box}
lights: [{type: spot, position: [0, 1, 0], direction: [0, 1, 0], angle: 30, inner_angle: 29, intensity: 9}]
objects:
- {type: quad, corner: [-9, 0, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18], material: {type: diffuse, color: 0.5}}
- {type: quad, corner: [-9, 2, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18], material: {type: metal, color: 1}}
)";

std::string warnings_of(const std::string& yaml, const std::string& integrator) {
    Monitor monitor;
    Render(compile(fmt::format("render: {{integrator: {}, samples: 1}}\n{}", integrator, yaml))).run(monitor);
    return fmt::format("{}", fmt::join(monitor.take_warnings(), "\n"));
}

double layer_mean(const Picture& picture, std::size_t layer) {
    double total = 0;
    for (const float value : picture.layers.at(layer).values) total += value;
    return total / static_cast<double>(picture.layers[layer].values.size());
}

}  // namespace

TEST_CASE("A spot's caustic in a mirror is that of its mirror image", "[light side]") {
    const auto [integrator, in_mirror] = GENERATE(table<std::string, bool>(
        {{"bdpt", false}, {"mlt", false}, {"photon", false}, {"vcm", false}, {"photon", true}, {"vcm", true}}));
    CAPTURE(integrator, in_mirror);
    const Picture picture =
        render(fmt::format("camera: {{type: orthographic, height: 0.4, position: [0, 1.5, 0], look_at: [0, {}, 0]}}\n"
                           "render: {{integrator: {}, samples: 1024, max_bounces: {}}}{}",
                           in_mirror ? 2 : 0, integrator, in_mirror ? 3 : 2, mirrored_spot));
    // The mean of cos³ over the square is 1 - 0.4² / (4 × 3²).
    CHECK_THAT(mean(picture).x, WithinRel(0.5 / exact_pi * (1 - 0.16 / 36), 0.02));
}

TEST_CASE("Photons and merging agree on a point light's caustic behind glass", "[light side]") {
    const std::string yaml = R"(
camera: {position: [0, 3, 2], fov: 35}
film: {size: [24, 24], filter: box}
lights: [{type: point, position: [1, 3, -1], intensity: 20}]
objects:
- {type: quad, corner: [-2, 0, 2], edge_u: [4, 0, 0], edge_v: [0, 0, -4]}
- {type: sphere, material: {type: glass}, transform: {scale: [1.8, 0.7, 1.8]}}
)";
    const BlockEstimates merged(yaml, "vcm", 512);
    check_agreement(BlockEstimates(yaml, "photon", 512), merged, true);
    CHECK(Disagreement(BlockEstimates(yaml, "bdpt", 16), merged).mean_difference < -0.5);
}

TEST_CASE("A vast ground does not swallow the photons of the sun or the sky", "[light side]") {
    const std::string light =
        GENERATE("lights: [{type: sun, direction: [1, -2, 0], angle: 30, irradiance: 3}]", "environment: {color: 1}");
    check_agreement("camera: {position: [0, 2, 5], look_at: [0, 0.9, 0]}\n" + light + R"(
objects:
- {type: quad, corner: [-1e4, 0, 1e4], edge_u: [2e4, 0, 0], edge_v: [0, 0, -2e4]}
- {type: sphere, center: [-0.8, 1, 0], radius: 0.7, material: {type: glass}}
- {type: sphere, center: [1, 0.7, 0], radius: 0.7}
)");
}

TEST_CASE("Photons light a small foreground as finely as the distant background", "[light side]") {
    check_agreement(R"(
camera: {position: [0, 0, 1]}
environment: {color: 1}
objects:
- {type: quad, corner: [-500, -500, -200], edge_u: [1000, 0, 0], edge_v: [0, 1000, 0]}
- {type: quad, corner: [-0.13, -0.13, 0], edge_u: [0.26, 0, 0], edge_v: [0, 0.13, -0.2], material: {type: diffuse, color: 0.9}}
- {type: quad, corner: [-0.13, 0, -0.2], edge_u: [0.26, 0, 0], edge_v: [0, 0.13, 0.2], material: {type: diffuse, color: 0.9}}
)");
}

TEST_CASE("Photons come off a mirror whose normal map turns them towards its own plane", "[light side]") {
    const Picture picture = render_small("photon", R"(
camera: {position: [0, 2.5, 1.5], look_at: [0, 0, 0.5], fov: 30}
environment: {color: 1}
objects:
- {type: quad, corner: [-4, 0, 4], edge_u: [8, 0, 0], edge_v: [0, 0, -8], material: {type: diffuse, color: 1}}
- {type: quad, corner: [-4, 0, -1], edge_u: [8, 0, 0], edge_v: [0, 5, 0], material: {type: metal, color: 1, normal: {type: normal_map, color: [0.85, 0.5, 0.85]}}}
)",
                                         1024);
    CHECK_THAT(mean(picture).x, WithinAbs(1, 0.03));
}

TEST_CASE("The user is told of caustics that the integrator misses", "[light side]") {
    CHECK_THAT(warnings_of(mirrored_spot, "path"),
               ContainsSubstring("path misses the caustics") && ContainsSubstring("vcm"));
    CHECK_THAT(warnings_of(mirrored_spot, GENERATE("bdpt", "mlt")), ContainsSubstring("where they are seen in one"));
    CHECK(warnings_of(mirrored_spot, GENERATE("photon", "vcm", "direct")).empty());
    CHECK(warnings_of(
              "film: {size: [4, 4]}\nlights: [{type: point}]\nobjects: [{type: sphere, material: {type: principled}}]",
              "path")
              .empty());
    CHECK(
        warnings_of(
            "film: {size: [4, 4]}\nlights: [{type: sun, angle: 1}]\nobjects: [{type: sphere, material: {type: glass}}]",
            "path")
            .empty());
}

TEST_CASE("Where rays see different objects, path draws the picture and the user is told", "[light side]") {
    const std::string yaml =
        "film: {size: [8, 8]}\nenvironment: {color: 1}\nobjects: [{type: sphere, casts_shadows: false}, {type: quad}]";
    const std::string integrator = GENERATE(light_side_integrators());
    CHECK_THAT(warnings_of(yaml, integrator), ContainsSubstring("so path draws this picture"));
    CHECK(render(yaml, {{"render.integrator", integrator}}).rgba == render(yaml).rgba);
}

TEST_CASE("Passes and alpha are the same whichever end the light is followed from", "[light side]") {
    const std::string yaml = R"(
camera: {position: [0, 2, 5]}
film: {size: [24, 24], transparent: true, passes: [emission, direct, indirect, albedo, normal]}
render: {samples: 256}
objects:
- {type: quad, corner: [-2, -1, 2], edge_u: [4, 0, 0], edge_v: [0, 0, -4]}
- {type: sphere, radius: 0.7, material: {type: metal}}
- {type: quad, corner: [-2, -1, -2], edge_u: [4, 0, 0], edge_v: [0, 2, 0]}
- {type: sphere, center: [1, -0.4, -1], radius: 0.4, material: {type: emitter, radiance: 9}}
)";
    const Picture expected = render(yaml, {{"render.samples", "1024"}});
    const std::string integrator = GENERATE(light_side_integrators());
    const Picture picture = render(yaml, {{"render.integrator", integrator}});
    for (std::size_t layer = 0; layer < expected.layers.size(); ++layer) {
        CAPTURE(integrator, expected.layers[layer].name);
        CHECK_THAT(layer_mean(picture, layer), WithinRel(layer_mean(expected, layer), 0.03));
    }
    for (std::size_t i = 3; i < picture.rgba.size(); i += 4)
        REQUIRE_THAT(picture.rgba[i], WithinAbs(expected.rgba[i], 0.03));
}

TEST_CASE("A noise target ends a render with splats when all of it is clean", "[light side]") {
    const std::string yaml =
        "camera: {position: [0, 2, 5]}\nfilm: {size: [16, 16]}\nlights: [{type: point, position: [0, 0.3, 0]}]\n" +
        grey_floor;
    const auto samples_for = [&](double noise) {
        Monitor monitor;
        Render job(compile(fmt::format("render: {{integrator: bdpt, samples: 100000, noise: {}}}\n{}", noise, yaml)));
        job.run(monitor);
        CHECK(block_difference(job.picture(), render(yaml, {{"render.samples", "1024"}}), 4) < noise);
        return job.statistics().samples;
    };
    const double few = samples_for(0.1);
    CHECK(few == std::floor(few));
    CHECK(samples_for(0.05) > 2 * few);
}
