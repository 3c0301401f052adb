#include <cstring>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/format.h>

#include "image/texels.simd.hpp"
#include "renderer/chi_square.hpp"
#include "renderer/rendering.hpp"
#include "support/temporary_folder.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;

namespace {

/// The colour of a texture at one UV.
Vector3d color_at(std::string_view texture, double u, double v) {
    return mean(render(fmt::format("camera: {{position: [{0}, {1}, 1], look_at: [{0}, {1}, 0], fov: 1e-5}}\nfilm: "
                                   "{{size: [1, 1]}}\nenvironment: {{color: 1}}\n"
                                   "objects: [{{type: quad, material: {{type: diffuse, color: {2}}}}}]",
                                   u, v, texture),
                       {{"render.integrator", "whitted"}}));
}

template <class T>
Vector3f first_texel(PixelFormat format, bool srgb, std::initializer_list<T> channels) {
    Image image(1, 1, static_cast<int>(channels.size()), format);
    image.srgb = srgb;
    std::memcpy(image.bytes.data(), channels.begin(), channels.size() * sizeof(T));
    return first_lane(Texels(image).at(0, 0));
}

}  // namespace

TEST_CASE("Texels of every depth and channel count become linear colours", "[textures]") {
    // sRGB 0.5 is 0.21404, and 10 / 255 is on the linear toe.
    CHECK(length(first_texel<std::uint8_t>(PixelFormat::uint8, true, {255, 128, 10}) -
                 Vector3f{1, 0.2158605F, 0.0030353F}) < 1e-6);
    CHECK(first_texel<std::uint8_t>(PixelFormat::uint8, false, {51, 7}) == Vector3f::all(0.2F));
    CHECK(length(first_texel<std::uint16_t>(PixelFormat::uint16, true, {65535, 32768, 0, 9}) -
                 Vector3f{1, 0.214048F, 0}) < 1e-5);
    CHECK(first_texel<std::uint16_t>(PixelFormat::half, false, {0x3c00, 0x3555, 0x7bff}) ==
          Vector3f{1, 0.333251953125F, 65504});
    CHECK(first_texel<float>(PixelFormat::float32, false, {2.5F}) == Vector3f::all(2.5F));
}

TEST_CASE("An image is bilinear and repeats, with UV (0, 0) at its lower left", "[textures]") {
    const std::string image = "{pixels: [0.1, 0.2, 0.4, 0.8], size: [2, 2]}";
    CHECK_THAT(color_at(image, 0.25, 0.25).x, WithinAbs(0.4, 1e-5));
    CHECK_THAT(color_at(image, 0.75, 0.75).x, WithinAbs(0.2, 1e-5));
    CHECK_THAT(color_at(image, 0.375, 0.25).x, WithinAbs(0.5, 1e-5));
    CHECK_THAT(color_at(image, 0.25, 0.875).x, WithinAbs(0.175, 1e-5));
    CHECK_THAT(
        color_at("{pixels: [0.1, 0.2, 0.4, 0.8], size: [2, 2], scale: [2, 1], offset: [-3, 0.5]}", 0.375, 0.25).x,
        WithinAbs(0.2, 1e-5));
}

TEST_CASE("An 8-bit file is sRGB unless the scene says that it is linear", "[textures]") {
    const TemporaryFolder folder;
    const std::string file = folder.write("grey.ppm", "P3 1 1 255\n128 128 128\n");
    CHECK_THAT(color_at(fmt::format("{{image: '{}'}}", file), 0.5, 0.4).x, WithinAbs(0.21586, 1e-5));
    CHECK_THAT(color_at(fmt::format("{{image: '{}', color_space: linear}}", file), 0.5, 0.4).x,
               WithinAbs(128.0 / 255, 1e-5));
}

TEST_CASE("A checker alternates, below zero too", "[textures]") {
    const std::string checker = "{type: checker, color1: 1, color2: 0.25, scale: [4, 2], offset: [-2, 0]}";
    CHECK_THAT(color_at(checker, 0.1, 0.2).x, WithinAbs(1, 1e-5));
    CHECK_THAT(color_at(checker, 0.4, 0.2).x, WithinAbs(0.25, 1e-5));
    CHECK_THAT(color_at(checker, 0.6, 0.2).x, WithinAbs(1, 1e-5));
    CHECK_THAT(color_at(checker, 0.6, 0.7).x, WithinAbs(0.25, 1e-5));
}

TEST_CASE("An environment image has -Z at its centre, +X to the right and +Y at the top", "[textures]") {
    const auto towards = [](std::string_view direction) {
        return mean(render(
                        fmt::format("camera: {{position: [0, 0, 0], look_at: {}, fov: 1e-4}}\nfilm: {{size: [1, 1]}}\n"
                                    "environment: {{pixels: [1, 2, 3, 4, 5, 6, 7, 8], size: [4, 2]}}",
                                    direction)))
            .x;
    };
    CHECK_THAT(towards("[0, 0, -1]"), WithinAbs(4.5, 1e-4));
    CHECK_THAT(towards("[1, 0, 0]"), WithinAbs(5.5, 1e-4));
    CHECK_THAT(towards("[-1, 2, -1]"), WithinAbs(2, 1e-4));
}

TEST_CASE("Textures that feed themselves, or pixels that do not fit their size, are refused", "[textures]") {
    using Catch::Matchers::ContainsSubstring;
    CHECK_THROWS_WITH(compile("textures: {a: {type: checker, color1: b}, b: {type: checker, color2: a}}\n"
                              "objects: [{type: quad, material: {type: diffuse, color: a}}]"),
                      ContainsSubstring("one of its own inputs"));
    CHECK_THROWS_WITH(color_at("{same_as: {type: noise}}", 0, 0), ContainsSubstring("no image of its own"));
    CHECK_THROWS_WITH(color_at("{pixels: [1, 2, 3], size: [2, 1]}", 0, 0), ContainsSubstring("there are 3 numbers"));
}

TEST_CASE("An image is wrapped, turned and picked apart as asked", "[textures]") {
    const auto image = [](std::string_view more) {
        return fmt::format("{{pixels: [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8], size: [2, 1], {}}}", more);
    };
    CHECK_THAT(color_at(image("channel: blue"), 0.75, 0.4).x, WithinAbs(0.7, 1e-5));
    CHECK_THAT(color_at(image("channel: alpha"), 0.5, 0.4).y, WithinAbs(0.6, 1e-5));
    CHECK_THAT(color_at(image("filter: nearest"), 0.49, 0.4).x, WithinAbs(0.1, 1e-5));
    CHECK_THAT(color_at(image("wrap_u: clamp, offset: [1, 0]"), 0.25, 0.4).x, WithinAbs(0.5, 1e-5));
    CHECK_THAT(color_at(image("wrap_u: mirror, offset: [1, 0]"), 0.625, 0.4).x, WithinAbs(0.2, 1e-5));
    CHECK_THAT(color_at(image("wrap_u: black"), 0.125, 0.4).x, WithinAbs(0.075, 1e-5));
    CHECK(color_at(image("wrap_v: black, offset: [0, 2]"), 0.25, 0.4).x == 0);
    // At a texel's centre, a cubic B-spline takes a sixth from each neighbour.
    CHECK_THAT(color_at(image("filter: cubic, wrap_u: clamp"), 0.25, 0.4).x, WithinAbs(0.1 + 0.4 / 6, 1e-5));
    CHECK_THAT(color_at("{channel: green, same_as: " + image("") + "}", 0.75, 0.4).x, WithinAbs(0.6, 1e-5));
    CHECK_THAT(color_at(image("rotation: 90"), 0.4, 0.25).x, WithinAbs(0.5, 1e-5));
}

TEST_CASE("Maths, mixes and ramps give what hand calculation does", "[textures]") {
    const auto [operation, expected] =
        GENERATE(table<std::string, double>({{"add, a: 0.2, b: 0.3", 0.5},
                                             {"subtract, a: 0.7, b: 0.3", 0.4},
                                             {"multiply, a: {type: coordinates}, b: 2", 0.6},
                                             {"divide, a: 1, b: 4", 0.25},
                                             {"divide, a: 1", 0},
                                             {"multiply_add, a: 0.5, b: 0.4, c: 0.1", 0.3},
                                             {"mix, a: 0.2, b: 0.6, c: 0.25", 0.3},
                                             {"minimum, a: 0.2, b: 0.3", 0.2},
                                             {"maximum, a: 0.2, b: 0.3", 0.3},
                                             {"power, a: 0.25, b: 0.5", 0.5},
                                             {"power, a: -0.5, b: 2", 0.25},
                                             {"less_than, a: 1, b: 2", 1},
                                             {"greater_than, a: 1, b: 2", 0},
                                             {"absolute, a: -0.3", 0.3},
                                             {"floor, a: 1.7", 1},
                                             {"fraction, a: -0.3", 0.7},
                                             {"square_root, a: 0.09", 0.3},
                                             {"sine, a: 7", std::sin(7)},
                                             {"cosine, a: 1", std::cos(1)},
                                             {"atan2, a: 1, b: 2", std::atan2(1, 2)},
                                             {"length, a: {type: coordinates}", 0.5},
                                             {"dot, a: [1, 2, 3], b: 0.1", 0.6},
                                             {"logarithm, a: 2", std::numbers::ln2},
                                             {"logarithm, a: -2", 0},
                                             {"exponential, a: -1", 1 / std::numbers::e},
                                             {"cross, a: [0, 0.5, 0], b: [0, 0, 0.4]", 0.2},
                                             {"normalize, a: {type: coordinates}", 0.6},
                                             {"select, a: 0.1, b: 0.2, c: {type: coordinates}", 0.2},
                                             {"select, a: 0.1, b: 0.2", 0.1},
                                             {"to_hsv, a: [0.2, 0.5, 0.8]", 210.0 / 360},
                                             {"from_hsv, a: [0.25, 0.5, 0.8]", 0.6},
                                             {"from_srgb, a: 0.5", 0.214041},
                                             {"combine, a: 0.1, b: 0.2, c: 0.3", 0.1}}));
    CAPTURE(operation);
    CHECK_THAT(color_at("{type: math, operation: " + operation + "}", 0.3, 0.4).x, WithinAbs(expected, 1e-5));
}

TEST_CASE("A ramp blends between its stops, and a mix between its colours", "[textures]") {
    const auto ramp = [](double factor, std::string_view blend) {
        return color_at(fmt::format("{{type: ramp, factor: {}, colors: [0.1,0,0, 0.9,0,0, 0.5,0,0], positions: [0.2, "
                                    "0.6, 1], blend: {}}}",
                                    factor, blend),
                        0.3, 0.4)
            .x;
    };
    CHECK_THAT(ramp(-1, "linear"), WithinAbs(0.1, 1e-5));
    CHECK_THAT(ramp(0.3, "linear"), WithinAbs(0.3, 1e-5));
    CHECK_THAT(ramp(0.3, "smooth"), WithinAbs(0.225, 1e-5));
    CHECK_THAT(ramp(0.9, "constant"), WithinAbs(0.9, 1e-5));
    CHECK_THAT(ramp(2, "linear"), WithinAbs(0.5, 1e-5));
    CHECK_THAT(color_at("{type: mix, color1: 0.2, color2: 0.6, factor: {pixels: [0.25], size: [1, 1]}}", 0.3, 0.4).x,
               WithinAbs(0.3, 1e-5));
}

TEST_CASE("Noise is continuous and even about a half, and Voronoi cells surround their points", "[textures]") {
    const Picture noise = render(
        "camera: {type: orthographic}\nfilm: {size: [256, 256]}\nrender: {samples: 1}\n"
        "objects: [{type: sphere, radius: 2, material: {type: emitter, radiance: {type: noise, scale: 30, octaves: "
        "1}}}]");
    double variance = 0, steepest = 0;
    for (int i = 0; i < 255 * 256; ++i) {
        variance += square(pixel(noise, i % 255, i / 255).x - 0.5) / (255 * 256);
        steepest =
            std::max(steepest, std::abs(pixel(noise, i % 255 + 1, i / 255).x - pixel(noise, i % 255, i / 255).x));
    }
    CHECK_THAT(mean(noise).x, WithinAbs(0.5, 0.01));
    CHECK(variance > square(0.1));
    CHECK(steepest < 0.45);

    CHECK_THAT(color_at("{type: voronoi, scale: 2, randomness: 0}", 0.4, 0.25).x,
               WithinAbs(std::hypot(0.2, 0.5), 1e-4));
    CHECK(color_at("{type: voronoi, scale: 2, randomness: 0, output: edge}", 0.4, 0.25).x < 1e-4);
}

TEST_CASE("Vertex colours and further UV sets are interpolated", "[textures]") {
    const auto at_centroid = [](std::string_view texture) {
        return mean(
            render(fmt::format("camera: {{fov: 1e-4}}\nfilm: {{size: [1, 1]}}\nobjects: [{{type: mesh, positions: "
                               "[-1,-1,0, 1,-1,0, 0,2,0], indices: [0, 1, 2], "
                               "colors: [0.3,0,0,1, 0,0.6,0,0.5, 0,0,0.9,0], uvs2: [0,0, 3,6], uv2_indices: [0, 1, 1], "
                               "material: {{type: emitter, radiance: {}}}}}]",
                               texture)));
    };
    CHECK(length(at_centroid("{type: vertex_color}") - Vector3d{0.1, 0.2, 0.3}) < 1e-4);
    CHECK_THAT(at_centroid("{type: vertex_color, channel: alpha}").x, WithinAbs(0.5, 1e-4));
    CHECK(length(at_centroid("{type: coordinates, uv_set: 2}") - Vector3d{2, 4, 0}) < 1e-4);
    CHECK(color_at("{type: vertex_color}", 0.3, 0.4).x > 0.9999);
}

TEST_CASE("Normal maps and bumps tilt the normal the way they say, from both sides", "[textures]") {
    const auto cosine_to = [](std::string_view normal, std::string_view direction, int side) {
        return mean(render(
                        fmt::format("camera: {{position: [0.2, 0.1, {}], look_at: [0.2, 0.1, 0], fov: 1e-3}}\nfilm: "
                                    "{{size: [1, 1]}}\nlights: [{{type: sun, direction: {}, irradiance: 3.14159265}}]\n"
                                    "objects: [{{type: quad, edge_u: [2, 0, 0], material: {{type: diffuse, color: 1, "
                                    "normal: {}}}}}]",
                                    side, direction, normal)))
            .x;
    };
    // Both give (-0.6, 0, 0.8): a height that rises by 0.75 for each unit along X.
    const std::string normal = GENERATE(
        "{type: normal_map, color: [0.2, 0.5, 0.9]}",
        "{type: bump, distance: 1.5, height: {type: math, operation: dot, a: {type: coordinates}, b: [1, 0, 0]}}");
    CHECK_THAT(cosine_to(normal, "[0.6, 0, -0.8]", 1), WithinAbs(1, 1e-3));
    CHECK_THAT(cosine_to(normal, "[-0.6, 0, -0.8]", 1), WithinAbs(0.28, 1e-3));
    CHECK_THAT(cosine_to(normal, "[-0.6, 0, 0.8]", -1), WithinAbs(1, 1e-3));
    CHECK_THAT(cosine_to("{type: normal_map, color: [0.5, 0.8, 0.9]}", "[0, -0.6, -0.8]", 1), WithinAbs(1, 1e-3));
}
