#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <fmt/ranges.h>

#include "geometry/embree_tracer.hpp"
#include "lights/light_sampler.simd.hpp"
#include "renderer/chi_square.hpp"
#include "renderer/rendering.hpp"

using namespace lucida;

namespace {

const Receiver<Float> facing_up{{0, 0, 0}, {0, 0, 1}, 0.3F};

/// The density that multiple importance sampling uses for a ray from the receiver.
Float pdf_along(const Scene& scene, const Tracer& tracer, const LightSampler& sampler, const Vec3& direction) {
    PerLane<Ray<float>> rays;
    PerLane<Hit<float>> hits;
    store_records(Ray<Float>{facing_up.position, infinity, direction, facing_up.time},
                  [&](std::size_t lane) { return &rays[lane]; });
    tracer.intersect(rays, hits, Search::scattered);
    Hit<Float> hit = load_from<Hit>(hits, 0);
    const Bool found = hit.shape != no_index;
    const Environment& environment = scene.lights.environment;
    const Float sky = environment.is_black() ? 0
                                             : environment_light(environment, facing_up, direction).pdf *
                                                   sampler.distant_probability(Lights::environment_choice);
    if (!any(found)) return sky;
    hit.shape = select(found, hit.shape, UInt(0));
    return select(found, sampler.pdf_of_emitter(facing_up, {direction * hit.distance, sampler.emitter_of(hit)}), sky);
}

/// No light may hide another.
void check_one_light_sampler(const std::string& yaml, float cap_height) {
    CAPTURE(yaml.substr(0, 300));
    const auto scene = compile("materials: {lamp: {type: emitter}, bright: {type: emitter, radiance: 6}}\n" + yaml);
    const auto tracer = make_embree_tracer(scene->geometry);
    const OneLightSampler sampler(scene->lights, scene->geometry);
    DirectionTest{.sample = [&](const Vec2& random, Float choice) -> DirectionTest::Sample {
                      const LightSample sample = sampler.sample(facing_up, random, choice);
                      return {sample.to_light, sample.pdf};
                  },
                  .pdf = [&](const Vec3& direction) { return pdf_along(*scene, *tracer, sampler, direction); },
                  .cap_height = cap_height}
        .check();
}

void check_every_light_sampler(const std::string& yaml) {
    CAPTURE(yaml.substr(0, 300));
    const auto scene = compile("materials: {lamp: {type: emitter}}\n" + yaml);
    const auto tracer = make_embree_tracer(scene->geometry);
    const EveryLightSampler sampler(scene->lights, scene->geometry);
    DirectionTest{.sample =
                      [&](const Vec2& random, Float choice) {
                          DirectionTest::Sample only{};
                          sampler.for_each_sample(facing_up, random, choice, [&](const LightSample& sample) {
                              only = {sample.to_light, sample.pdf};
                          });
                          return only;
                      },
                  .pdf = [&](const Vec3& direction) { return pdf_along(*scene, *tracer, sampler, direction); }}
        .check();
}

std::string sky_image(int width, int height) {
    std::mt19937 engine(5);
    std::vector<float> pixels(static_cast<std::size_t>(width * height));
    for (float& value : pixels) value = engine() % 5 == 0 ? 0 : std::pow(1.5F, static_cast<float>(engine() % 12));
    return fmt::format("environment: {{pixels: {}, size: [{}, {}]}}", pixels, width, height);
}

}  // namespace

TEST_CASE("Each emitter is sampled by its pdf", "[lights]") {
    const auto [object, cap_height] = GENERATE(table<std::string, float>({
        {"type: quad, corner: [-1, -2, 0.5], edge_u: [0.5, 3, 0.2], edge_v: [2.5, 0, 0.4]", 1},
        {"type: quad, corner: [-1, -1, 12], edge_u: [0, 2, 1], edge_v: [2, 0.5, 0]", 0.02F},
        {"type: quad, corner: [-20, -20, 0.5], edge_u: [0, 50, 0], edge_v: [30, 0, 0]", 1},
        {"type: mesh, positions: [[-1, -1, 1], [0, 2, 0.3], [2, -1, 2]], indices: [0, 1, 2]", 1},
        {"type: mesh, positions: [[-1, -1, 15], [0, 2, 14], [2, -1, 16]], indices: [0, 1, 2]", 0.02F},
        {"type: mesh, positions: [[1, -1, 1], [2, 2, 1], [-2, -1, 1]], indices: [0, 2, 1], transform: {scale: [-1, 1, "
         "1]}",
         1},
        {"type: sphere, center: [0.2, 0, 1.1]", 1},
        {"type: sphere, center: [0, 0, 30]", 0.001F},
        {"type: sphere, transform: [{scale: [-2, 0.5, 1]}, {rotate: {axis: [1, 2, 3], angle: 50}}, {translate: [0, 0, "
         "3]}]",
         0.5F},
    }));
    check_one_light_sampler("objects: [{material: lamp, " + object + "}]", cap_height);
}

TEST_CASE("Lamps, two-sided and moving emitters are sampled by their pdfs", "[lights]") {
    check_one_light_sampler(
        "lights: [{type: rectangle, position: [0.3, 0, 1], direction: [0.2, 0.1, -1], size: [3, 1]}]", 1);
    check_one_light_sampler("lights: [{type: disk, position: [0.3, 0, 1], direction: [0, 0, -1], radius: 1}]", 1);
    check_one_light_sampler("lights: [{type: sphere, position: [0.3, 0, 2], radius: 1.3}]", 1);
    const std::string both_sides = "material: {type: emitter, two_sided: true}";
    check_one_light_sampler("objects: [{type: quad, corner: [-0.3, -0.4, 0.5], " + both_sides + "}]", 1);
    check_one_light_sampler(
        "objects: [{type: sphere, transform: [{scale: [1, 2, 1.5]}, {translate: [0.3, 0, 0]}], " + both_sides + "}]",
        2);
    check_one_light_sampler(
        "objects: [{type: sphere, center: [0, 0, 2], material: lamp, end_transform: {translate: [3, 0, 0]}}]", 1);
    check_one_light_sampler(
        "objects: [{type: mesh, positions: [-1,-1,1, 0,2,1, 2,-1,1], motion_positions: [0,0,3, -2,2,1, 1,1,1], "
        "indices: [0, 1, 2], material: lamp}]",
        1);
}

TEST_CASE("A sun with a size is sampled evenly over its disk", "[lights]") {
    const Sun<Float> sun =
        broadcast(compile("lights: [{type: sun, direction: [0, 0, -1], angle: 30}]")->lights.suns.at(0));
    const float height = 1 - std::cos(pi / 12);
    DirectionTest{
        .sample =
            [&](const Vec2& random, Float) {
                return DirectionTest::Sample{sample_sun(sun, random).to_light, sample_sun(sun, random).pdf};
            },
        .pdf =
            [&](const Vec3& direction) { return only_where(direction.z >= 1 - height, Float(1 / (2 * pi * height))); },
        .cap_height = height * 16 / 9}
        .check();
}

TEST_CASE("A sky and a turned image are sampled by their pdfs", "[lights]") {
    check_one_light_sampler("environment: {type: sky, sun: false, sun_elevation: 20}", 2);
    check_one_light_sampler(
        "environment: {pixels: [1, 9, 0, 2, 3, 0, 0, 5], size: [4, 2], transform: {rotate: {axis: [1, 2, 3], angle: "
        "70}}}",
        2);
}

TEST_CASE("An environment is sampled by its pdf", "[lights]") {
    const auto [width, height] = GENERATE(table<int, int>({{16, 8}, {13, 5}, {1, 1}}));
    check_one_light_sampler(sky_image(width, height), 2);
    check_every_light_sampler(sky_image(width, height));
}

TEST_CASE("An even environment and a whole mesh are sampled by their pdfs, when every light gets a ray", "[lights]") {
    check_every_light_sampler("environment: {color: 1}");
    check_every_light_sampler(
        fmt::format("objects: [{{type: mesh, material: lamp, {}, transform: {{translate: [0.3, 0, 1.3]}}}}]",
                    faceted_sphere(4, false)));
}

TEST_CASE("The light tree chooses emitters by the probability that it reports", "[lights]") {
    std::string yaml = "objects:\n";
    for (int cell = 0; cell < 25; ++cell) {
        const int x = cell % 5 - 2;
        const int y = cell / 5 - 2;
        const char* material = cell % 3 == 0 ? "bright" : "lamp";
        yaml += cell % 2 == 0 ? fmt::format("- {{type: sphere, center: [{}, {}, 3], radius: 0.33, material: {}}}\n", x,
                                            y, material)
                              : fmt::format(
                                    "- {{type: quad, corner: [{}, {}, 3], edge_u: [0, 0.7, 0.05], edge_v: [0.7, 0, 0], "
                                    "material: {}}}\n",
                                    x - 0.35, y - 0.35, material);
    }
    check_one_light_sampler(yaml, 0.4F);
}

TEST_CASE("Every point light and sun that can light a point is found", "[lights]") {
    std::mt19937 engine(9);
    std::uniform_real_distribution<double> coordinate(-5, 5);
    std::string yaml =
        "lights:\n- {type: sun, direction: [0, 0, -1], irradiance: 0.5}\n- {type: sun, direction: [3, 0, -4], "
        "irradiance: 2}\n";
    double expected = 0.5 + 2 * 0.8;
    for (int light = 1; light <= 60; ++light) {
        const Vector3d position{coordinate(engine), coordinate(engine), coordinate(engine)};
        yaml += fmt::format("- {{type: point, position: [{}, {}, {}], intensity: {}}}\n", position.x, position.y,
                            position.z, light / 10.0);
        expected += light / 10.0 * std::max(position.z, 0.0) / std::pow(length(position), 3);
    }
    const auto scene = compile(yaml);
    const OneLightSampler sampler(scene->lights, scene->geometry);
    constexpr int samples = 1 << 18;
    double total = 0;
    for (std::size_t first = 0; first < samples; first += lanes) {
        const LightSample sample =
            sampler.sample(facing_up, {0, 0}, (to_float(UInt::counting_from(first)) + 0.5F) / samples);
        total += sum_of_lanes(only_where(sample.pdf > 0, sample.radiance.x * max(sample.to_light.z, 0) / sample.pdf));
    }
    CHECK_THAT(total / samples, Catch::Matchers::WithinRel(expected, 1e-3));
}
