#include "renderer/chi_square.hpp"

#include <catch2/catch_test_macros.hpp>

#include "sampling/warps.simd.hpp"

namespace lucida {
namespace {

constexpr int rings = 16;
constexpr int sectors = 16;
constexpr int samples = 200'000;
constexpr int steps_in_bin = 48;

std::vector<double> expected_counts(const DirectionTest& test, const Frame& frame, std::mt19937& engine) {
    std::vector<double> counts(std::size_t{rings} * sectors);
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        const float ring = std::floor(static_cast<float>(bin) / sectors);
        const auto sector = static_cast<float>(bin % sectors);
        for (int row = 0; row < steps_in_bin; ++row) {
            for (std::size_t column = 0; column < steps_in_bin; column += lanes) {
                const Float out = (ring + (static_cast<float>(row) + random_floats(engine)) / steps_in_bin) / rings;
                const Float turn =
                    (sector + (to_float(UInt::counting_from(column)) + random_floats(engine)) / steps_in_bin) / sectors;
                const Vec3 direction = frame.to_world(uniform_cap({turn, square(out)}, test.cap_height));
                counts[bin] += sum_of_lanes(test.pdf(direction) * 2 * out);
            }
        }
        counts[bin] *= 2.0 * pi * test.cap_height * samples / (rings * sectors * steps_in_bin * steps_in_bin);
    }
    return counts;
}

/// How many standard deviations the statistic is above its mean (Wilson and Hilferty's approximation).
double excess(const std::vector<double>& observed, const std::vector<double>& expected) {
    double statistic = 0;
    double freedom = 0;
    double rare_observed = 0;
    double rare_expected = 0;
    for (std::size_t bin = 0; bin < observed.size(); ++bin) {
        if (expected[bin] < 10) {
            rare_observed += observed[bin];
            rare_expected += expected[bin];
            continue;
        }
        statistic += square(observed[bin] - expected[bin]) / expected[bin];
        ++freedom;
    }
    REQUIRE(freedom >= 10);
    statistic += square(rare_observed - rare_expected) / std::max(rare_expected, 5.0);
    const double variance = 2 / (9 * freedom);
    return (std::cbrt(statistic / freedom) - (1 - variance)) / std::sqrt(variance);
}

}  // namespace

void DirectionTest::check() const {
    std::mt19937 engine(7);
    const Frame frame = Frame::around(normalize(axis).as<Float>());
    std::vector<double> observed(std::size_t{rings} * sectors);
    int wrong_pdfs = 0;
    for (std::size_t done = 0; done < samples; done += lanes) {
        const Sample drawn = sample({random_floats(engine), random_floats(engine)}, random_floats(engine));
        const Vec3 local = frame.to_local(drawn.direction);
        const Float depth = 0.5F * squared_length(local - Vec3{0, 0, 1}) / cap_height;
        const Bool counts = drawn.pdf > 0 && depth < 1;
        const Float turn = atan2(local.y, local.x) / (2 * pi);
        const auto bins =
            (truncate(sqrt(depth) * rings) * sectors + min(truncate((turn - floor(turn)) * sectors), sectors - 1))
                .per_lane();
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            if ((counts.bits() >> lane & 1) != 0) ++observed[bins[lane]];
        }
        wrong_pdfs += std::popcount((counts && !(abs(pdf(drawn.direction) / drawn.pdf - 1) < 0.01F)).bits());
    }
    // Rounding can put a sample just beyond the edge of its light.
    CHECK(wrong_pdfs <= samples / 2000);
    CHECK(excess(observed, expected_counts(*this, frame, engine)) < 4);
}

}  // namespace lucida
