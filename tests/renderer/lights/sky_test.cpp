#include "lights/sky.hpp"

#include <cstring>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

using namespace lucida;

TEST_CASE("The sky lights the ground as a path tracer in the same air does", "[lights]") {
    // Green light in lux, to about 1%, from paths of up to 7 scatterings. One scattering gives 6560, 761 and 98.
    const auto [elevation, lux] = GENERATE(table<double, double>({{35, 9580}, {0, 1003}, {-3, 132}}));
    const Image image = Sky{static_cast<float>(radians(elevation)), 1, Vector3f::all(0.3F)}.image();
    std::vector<Vector3f> pixels(image.pixel_count());
    std::memcpy(pixels.data(), image.bytes.data(), pixels.size() * sizeof(Vector3f));

    const double step = std::numbers::pi / image.height;
    double irradiance = 0;
    for (std::size_t i = 0; i < pixels.size() / 2; ++i) {
        const std::size_t row = i / image.width;
        const double from_zenith = (static_cast<double>(row) + 0.5) * step;
        irradiance +=
            pixels[i].y * std::cos(from_zenith) * std::sin(from_zenith) * step * 2 * std::numbers::pi / image.width;
    }
    CHECK_THAT(683 * irradiance, Catch::Matchers::WithinRel(lux, 0.1));
}
