#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "film/refocus.hpp"
#include "renderer/integrators/measuring.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Glowing cards at 3, 5 and 8 from the camera.
const std::string cards = R"(
objects:
- {type: quad, corner: [-0.6, -0.1, 2], transform: {scale: [0.5, 0.5, 1]}, material: {type: emitter, radiance: [1, 0, 0]}}
- {type: quad, corner: [0.1, -0.9, 0], material: {type: emitter, radiance: [0, 1, 0]}}
- {type: quad, corner: [-1.3, -1.2, -3], material: {type: emitter, radiance: [0, 0, 1]}}
)";

Picture photograph(const std::string& camera, const std::string& film, int samples) {
    return render(
        fmt::format("camera: {{fov: 25, {}}}\nfilm: {{{}}}\nrender: {{samples: {}}}{}", camera, film, samples, cards));
}

}  // namespace

TEST_CASE("Each view of a light field is a pinhole camera's, shifted to agree at the focus", "[light_field]") {
    const Picture field = photograph("type: light_field, views: [3, 2], aperture_radius: 0.6, focus_distance: 4",
                                     "size: [72, 32], filter: box", 64);
    for (int view = 0; view < 6; ++view) {
        const int column = view % 3, row = view / 3;
        const double x = 0.4 * (column - 1), y = row == 0 ? 0.3 : -0.3;
        const double width_at_focus = 4 * 2 * std::tan(radians(12.5)) * 24 / 16;
        const Picture pinhole =
            photograph(fmt::format("position: [{0}, {1}, 5], look_at: [{0}, {1}, 0], shift: [{2}, {3}]", x, y,
                                   -x / width_at_focus, -y / width_at_focus),
                       "size: [24, 16], filter: box", 64);
        double largest = 0;
        for (int i = 0; i < 24 * 16; ++i)
            largest = max(largest, length(pixel(field, 24 * column + i % 24, 16 * row + i / 24) -
                                          pixel(pinhole, i % 24, i / 24)));
        CHECK(largest < 0.08);
    }
}

TEST_CASE("A refocused light field matches the thin lens", "[light_field]") {
    // The second film is no whole number of views, and its filter mixes them at their edges.
    const auto [film, filter] = GENERATE(std::pair("size: [432, 288]", "box"), std::pair("size: [438, 292]", "tent"));
    const auto filtered = [&](const char* size) { return fmt::format("{}, filter: {}", size, filter); };
    const Picture field = photograph("type: light_field, views: [9, 9], aperture_radius: 0.3", filtered(film), 16);
    const auto lens = [&](double focus, double radius) {
        return photograph(fmt::format("focus_distance: {}, aperture_radius: {}", focus, radius),
                          filtered("size: [48, 32]"), 128);
    };
    const Picture own = lens(5, 0.3);
    // Elsewhere, pixels are interpolated, which softens the edges.
    if (field.width % 9 == 0) CHECK(block_difference(refocus(field, {}, {}), own, 2) < 0.04);
    for (const auto& [focus, radius] : {std::pair(3.0, 0.3), {8, 0.3}, {3, 0.15}, {5, 0}}) {
        CAPTURE(film, focus, radius);
        const Picture expected = lens(focus, radius);
        const double error = block_difference(refocus(field, {focus, radius}, {}), expected, 2);
        CHECK(error < block_difference(own, expected, 2) / 4);
    }
}

TEST_CASE("Paths from the lights reach a light field's views as the camera's do", "[light_field]") {
    const std::string yaml = R"(
camera: {type: light_field, position: [0, 1, 3], views: [3, 2], aperture_radius: 1}
film: {size: [36, 24]}
lights: [{type: point, position: [0.5, 1, 0.3]}]
)" + grey_floor + "- {type: sphere, center: [-0.4, 0.4, 0], radius: 0.4}\n";
    const std::string integrator = GENERATE(light_side_integrators());
    CAPTURE(integrator);
    CHECK(block_difference(render(yaml, {{"render.integrator", integrator}}), render(yaml), 6) < 0.02);
}

TEST_CASE("Refocusing refuses what is no whole light field, and a lens that it cannot imitate", "[light_field]") {
    const auto refusal = [](const std::string& camera, const std::string& film, const Focusing& focusing) {
        refocus(photograph(camera, film, 1), focusing, {});
    };
    const std::string field = "type: light_field", film = "size: [14, 14]";
    CHECK_NOTHROW(refusal(field, film, {1e-9, 0.1}));
    CHECK_NOTHROW(refusal(field, "size: [8, 7]", {}));
    CHECK_THROWS_WITH(refusal("type: perspective", film, {}), ContainsSubstring("no light field"));
    CHECK_THROWS_WITH(refusal(field, film + ", crop_size: [7, 7]", {}), ContainsSubstring("cropped"));
    CHECK_THROWS_WITH(refusal(field, "size: [6, 14]", {}), ContainsSubstring("cannot hold 7x7 views"));
    CHECK_THROWS_WITH(refusal(field, film, {0, {}}), ContainsSubstring("above 0"));
    CHECK_THROWS_WITH(refusal(field, film, {{}, 0.11}), ContainsSubstring("from 0 to this light field's 0.1"));
    CHECK_THROWS_WITH(refusal(field, film, {{}, -1}), ContainsSubstring("from 0 to"));
}
