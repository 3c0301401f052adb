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
    CHECK_THROWS_WITH(color_at("{pixels: [1, 2, 3], size: [2, 1]}", 0, 0), ContainsSubstring("there are 3 numbers"));
}
