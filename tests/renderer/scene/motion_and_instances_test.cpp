#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "renderer/chi_square.hpp"
#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

TEST_CASE("A motion turns at an even rate and keeps its ends", "[motion]") {
    std::mt19937 engine(8);
    std::uniform_real_distribution<double> random(-1, 1);
    const auto any_vector = [&] { return Vector3d{random(engine), random(engine), random(engine)}; };
    for (int trial = 0; trial < 100; ++trial) {
        const Vector3d axis = any_vector(), shift = any_vector(), point = any_vector();
        const double angle = 3.14 * random(engine);
        const Transform start = Transform::rotation(any_vector(), 2) * Transform::scaling({1, -2, 3});
        const auto at = [&](double time) {
            return Transform::translation(shift * time) * Transform::rotation(axis, angle * time) * start;
        };
        const Motion motion = Motion::between(at(0), at(1));
        for (std::size_t step = 0; step <= Motion::segments; ++step) {
            REQUIRE(length(motion.at(step).point(point) -
                           at(static_cast<double>(step) / Motion::segments).point(point)) < 1e-9);
        }
    }
}

TEST_CASE("An edge that moves past the view is seen for its share of the shutter's time", "[motion]") {
    const std::string integrator = GENERATE(integrators());
    // Each covers the origin for the first quarter of the frame, of which the shutter is open for half.
    const auto [object, camera] = GENERATE(table<std::string, std::string>({
        {"type: quad, corner: [-0.5, -0.5, 0], end_transform: {translate: [2, 0, 0]}", ""},
        {"type: sphere, radius: 0.5, end_transform: {translate: [0, 2, 0]}", ""},
        {"type: quad, corner: [0, 0, 0], edge_u: [3, 0, 0], edge_v: [0, 3, 0], transform: [{rotate: {axis: [0, 0, 1], "
         "angle: 60}}, {translate: [0, -1, 0]}], "
         "end_transform: [{rotate: {axis: [0, 0, 1], angle: 180}}, {translate: [0, -1, 0]}]",
         ""},
        {"type: mesh, indices: [0, 1, 2], positions: [-1,-3,0, 5,0,0, -1,3,0], motion_positions: [1,-3,0, 5,0,0, "
         "1,3,0,  1,-3,0, 5,0,0, 1,3,0]",
         ""},
        {"type: instance, object: {type: sphere, radius: 0.5, enabled: false}, transforms: [1,0,0,0, 0,1,0,0, "
         "0,0,1,0], end_transforms: [1,0,0,2, 0,1,0,0, 0,0,1,0]",
         ""},
        {"type: quad, corner: [-0.5, -0.5, 0]", ", end_position: [2, 0, 5], end_look_at: [2, 0, 0]"},
    }));
    CAPTURE(object);
    const Picture picture =
        render(fmt::format("camera: {{fov: 0.001, shutter_time: 0.05{}}}\nfilm: {{size: [1, 1]}}\nrender: {{samples: "
                           "4096, frame_rate: 10, integrator: {}}}\n"
                           "objects: [{{{}, material: {{type: emitter}}}}]",
                           camera, integrator, object));
    CHECK_THAT(mean(picture).x, WithinAbs(0.5, 2e-3));
}

TEST_CASE("A moving emitter and a moving blocker light a floor by their mean over time", "[motion]") {
    const std::string integrator = GENERATE(integrators());
    const Overrides whole_frame{{"camera.shutter_time", "1"}};
    // The mean of 1 / h² from 2 to 4.
    CHECK_THAT(
        radiance(
            integrator,
            grey_floor +
                "- {type: sphere, center: [0, 2, 0], end_transform: {translate: [0, 2, 0]}, material: {type: emitter}}",
            whole_frame),
        WithinRel(0.5 / 8, 3e-3));
    CHECK_THAT(radiance(integrator,
                        "lights: [{type: sun}]\n" + grey_floor +
                            "- {type: sphere, center: [0, 9, 0], end_transform: {translate: [4, 0, 0]}, material: "
                            "{type: diffuse, color: 0}}",
                        whole_frame),
               WithinRel(0.5 / exact_pi * 0.75, 3e-3));
}

TEST_CASE("Instances look like the copies that they stand for", "[instances]") {
    const std::string integrator = GENERATE(integrators());
    const std::string start =
        "environment: {color: 0.5}\nmaterials: {lamp: {type: emitter, radiance: 2}, gold: {type: metal, roughness: "
        "0.3}}\nobjects:\n";
    const std::string ball = "type: mesh, " + faceted_sphere(3, true);
    std::string copies = start;
    for (const auto& [material, y] : {std::pair("gold", -0.7), std::pair("lamp", 0.7)}) {
        for (const int x : {-1, 1})
            copies += fmt::format("- {{{}, material: {}, transform: [{{scale: 0.5}}, {{translate: [{}, {}, 0]}}]}}\n",
                                  ball, material, x, y);
    }
    const std::string instances =
        start + fmt::format(R"(- {{name: ball, {}, material: gold, transform: {{scale: 0.5}}, enabled: false}}
- {{name: pair, type: instance, object: ball, transforms: [1,0,0,-1, 0,1,0,0, 0,0,1,0,  1,0,0,1, 0,1,0,0, 0,0,1,0], transform: {{translate: [0, -0.7, 0]}}}}
- {{type: instance, object: pair, transform: {{translate: [0, 1.4, 0]}}, material: lamp}}
)",
                            ball);
    CHECK(block_difference(render_small(integrator, instances), render_small(integrator, copies), 2) < 1e-3);
}

TEST_CASE("Many copies share one BVH, and endless or countless ones are refused", "[instances]") {
    std::string rows;
    for (int i = 0; i < 1000; ++i) rows += fmt::format("1,0,0,{}, 0,1,0,0, 0,0,1,0, ", 3 * i);
    const std::string row = fmt::format(
        "objects:\n- {{name: a, type: mesh, {}}}\n- {{name: b, type: instance, object: a, transforms: &row [{}]}}\n",
        faceted_sphere(8, false), rows);
    const SceneStatistics statistics = compile(row)->statistics;
    CHECK(statistics.instances == 1001);
    CHECK(statistics.bvh_builds == 2);
    CHECK_THROWS_WITH(compile(row + "- {type: instance, object: {type: instance, object: b, transforms: *row, enabled: "
                                    "false}, transforms: *row}"),
                      ContainsSubstring("limit"));
    CHECK_THROWS_WITH(compile("objects: [{name: a, type: instance, object: a}]"),
                      ContainsSubstring("instance of itself"));
}
