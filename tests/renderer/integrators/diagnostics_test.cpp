#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

TEST_CASE("direct is path with one bounce, with or without the denoiser's guides", "[diagnostics]") {
    const std::string yaml =
        "camera: {position: [0, 2, 6]}\nfilm: {size: [16, 16]}\nenvironment: {color: 0.5}\nlights: [{type: sun, angle: "
        "9}]\n" +
        grey_floor + "- {type: sphere, center: [0, 1, 0], material: {type: metal}}\n";
    const Picture expected = render(yaml, {{"render.max_bounces", "1"}});
    CHECK(largest_difference(render(yaml, {{"render.integrator", "direct"}}), expected) < 1e-5);
    CHECK(largest_difference(render(yaml, {{"render.integrator", "direct"}, {"film.passes", "albedo"}}), expected) <
          1e-5);
    CHECK(largest_difference(render(yaml), expected) > 0.1);
}

TEST_CASE("Ambient occlusion under a ball is one less its form factor", "[diagnostics]") {
    const std::string ball = grey_floor + "- {type: sphere, center: [0, 2, 0]}\n";
    CHECK_THAT(radiance("ambient_occlusion", ball), WithinRel(0.75, 1e-3));
    CHECK(radiance("ambient_occlusion", ball + "integrators: {ambient_occlusion: {distance: 0.9}}") == 1);
    // Under a ceiling at half the distance, the directions within 60 degrees of the normal are blocked.
    CHECK_THAT(radiance("ambient_occlusion",
                        grey_floor + "- {type: quad, corner: [-9, 1, 9], edge_u: [18, 0, 0], edge_v: [0, 0, -18]}\n",
                        {{"integrators.ambient_occlusion.distance", "2"}}),
               WithinRel(0.25, 1e-3));
}

TEST_CASE("normals shows the front side's normal through what is clear, whatever the camera's exposure",
          "[diagnostics]") {
    const Picture picture = render(R"(
camera: {type: orthographic, height: 2, physical_exposure: true, f_stop: 22}
film: {size: [255, 255], filter: box}
render: {integrator: normals, samples: 4}
environment: {color: 1}
objects: [{type: sphere}, {type: sphere, radius: 2, material: {type: transparent}}]
)");
    const Vector3d normal = pixel(picture, 127 + 51, 127 - 102) * 2 - Vector3d::all(1);
    CHECK(length(normal - Vector3d{0.4, 0.8, std::sqrt(0.2)}) < 0.01);
    CHECK(sum(pixel(picture, 0, 0)) == 0);
}

TEST_CASE("The heat map counts each sample's rays", "[diagnostics]") {
    // One from the camera, one to the sun and one into the sky: a third of the way is pure red, and two are yellow.
    const std::string yaml =
        "camera: {position: [0, 1, 0]}\nfilm: {size: [4, 4]}\nrender: {integrator: heatmap}\nlights: [{type: sun}]\n" +
        grey_floor;
    CHECK(length(mean(render(yaml, {{"integrators.heatmap.most_rays", "9"}})) - Vector3d{1, 0, 0}) < 1e-5);
    CHECK(length(mean(render(yaml, {{"integrators.heatmap.most_rays", "4.5"}})) - Vector3d{1, 1, 0}) < 1e-5);
    CHECK_THAT(mean(render(yaml, {{"camera.look_at", "[0, 2, 0]"}, {"integrators.heatmap.most_rays", "6"}})).x,
               WithinAbs(0.25, 1e-5));
}

TEST_CASE("A shadow catcher is an ordinary surface to what shows no light", "[diagnostics]") {
    const std::string yaml = "environment: {color: 7}\n" + grey_floor;
    const std::string integrator = GENERATE("normals", "ambient_occlusion");
    CHECK(radiance(integrator, yaml, {{"objects.0.shadow_catcher", "true"}}) == radiance(integrator, yaml));
}
