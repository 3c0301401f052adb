#include <set>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "sampling/sobol.simd.hpp"

using namespace lucida;

namespace {

using Point = std::array<float, 4>;

std::vector<Point> points_of(SobolSampler& sampler, std::uint32_t set, std::uint32_t pixel, std::uint32_t first,
                             std::uint32_t count) {
    sampler.use_samples(first, count);
    std::vector<Point> points;
    for (std::uint32_t sample = 0; sample < count; ++sample) {
        const Randoms random = sampler.draw(set, sample, sampler.seed_of(pixel));
        points.push_back({random.pair.x.per_lane()[0], random.pair.y.per_lane()[0], random.third.per_lane()[0],
                          random.fourth.per_lane()[0]});
    }
    return points;
}

std::size_t occupied_cells(const std::vector<Point>& points, const Point& divisions) {
    std::set<std::array<int, 4>> cells;
    for (const Point& point : points) {
        std::array<int, 4> cell{};
        for (std::size_t i = 0; i < 4; ++i) cell[i] = static_cast<int>(point[i] * divisions[i]);
        cells.insert(cell);
    }
    return cells.size();
}

}  // namespace

TEST_CASE("Each aligned run of 256 Sobol points has one in every cell of every grid of 256", "[sampling]") {
    SobolSampler sampler(GENERATE(0U, 12345U));
    const auto points = points_of(sampler, GENERATE(0U, 1U, 2U, 41U), GENERATE(0U, 77U), GENERATE(0U, 1U << 26), 256);
    for (int bits = 0; bits <= 8; ++bits) {
        const auto across = static_cast<float>(1 << bits);
        CHECK(occupied_cells(points, {across, 256 / across, 1, 1}) == 256);
    }
    CHECK(occupied_cells(points, {1, 1, 256, 1}) == 256);
    CHECK(occupied_cells(points, {1, 1, 1, 256}) == 256);
}

TEST_CASE("A sample does not depend on how the samples are cut into passes", "[sampling]") {
    SobolSampler sampler(3);
    const auto whole = points_of(sampler, 5, 9, 0, 64);
    CHECK(points_of(sampler, 5, 9, 37, 3) == std::vector(whole.begin() + 37, whole.begin() + 40));
}

TEST_CASE("Over the pixels, the numbers of one sample are uniform and independent", "[sampling]") {
    constexpr int pixels = 20'000;
    SobolSampler sampler(1);
    std::array<std::array<std::array<int, 16>, 8>, 8> counts{};
    for (std::uint32_t pixel = 0; pixel < pixels; ++pixel) {
        const Point first = points_of(sampler, 1, pixel, 5, 1)[0];
        const Point second = points_of(sampler, 2, pixel, 5, 1)[0];
        const auto quarter = [&](std::size_t i) {
            return static_cast<std::size_t>(4 * (i < 4 ? first[i] : second[i - 4]));
        };
        for (std::size_t i = 0; i < 8; ++i) {
            for (std::size_t j = 0; j < i; ++j) ++counts[i][j][4 * quarter(i) + quarter(j)];
        }
    }
    for (std::size_t i = 0; i < 8; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            double chi_square = 0;
            for (const int count : counts[i][j]) chi_square += square(count - pixels / 16.0) / (pixels / 16.0);
            CHECK(chi_square < 50);  // With 15 degrees of freedom, one in 80,000 is above.
        }
    }
}

TEST_CASE("The first bounces are stratified against each other", "[sampling]") {
    constexpr int pixels = 200, samples = 256;
    SobolSampler sampler(GENERATE(0U, 1U, 2U));
    // Each product has a mean of 0 and a variance of 1, to which no single set adds anything.
    double squares = 0;
    for (std::uint32_t pixel = 0; pixel < pixels; ++pixel) {
        const auto first = points_of(sampler, 3, pixel, 0, samples), second = points_of(sampler, 5, pixel, 0, samples);
        for (std::size_t pair = 0; pair < 4; ++pair) {
            double total = 0;
            for (std::size_t i = 0; i < samples; ++i)
                total += 12 * (first[i][pair / 2] - 0.5) * (second[i][pair % 2] - 0.5);
            squares += square(total) / samples;
        }
    }
    CHECK(squares / (4 * pixels) < 0.1);
}
