// The statistics of `lucida compare` and the camera of `lucida view`.
#include <numbers>
#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "cli/compare/measure.hpp"
#include "viewer/viewpoint.hpp"

namespace lucida {
namespace {

using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;
using cli::Image;
using cli::Moment;
using viewer::Vector;
using viewer::Viewpoint;

constexpr int side = 96;

/// Grey pictures with normal noise, whose upper half has the value `top` and whose lower has 1.
struct Pictures {
    Image one(float top, float deviation) {
        Image image{side, side};
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const float value = (pixel < side * side / 2 ? top : 1) + deviation * normal(random);
            image.rgba.insert(image.rgba.end(), {value, value, value, 1});
        }
        return image;
    }
    std::vector<Moment> two(float top, float deviation) { return {{1, one(top, deviation), one(top, deviation)}}; }

    std::mt19937 random{1};
    std::normal_distribution<float> normal;
};

// Errors are relative to the brightness plus a tenth of the mean brightness.
TEST_CASE_METHOD(Pictures, "noise is that of the mean of the halves, and is not taken for bias", "[compare]") {
    const cli::Scores scores = cli::measure({two(1, 0.2F), two(1, 0.02F), two(1, 0.01F)}, {});
    CHECK(scores.baseline == 1);
    CHECK_THAT(scores.curves[0][0].noise, WithinRel(0.2 / std::numbers::sqrt2 / 1.1, 0.03));
    CHECK_THAT(scores.curves[1][0].noise, WithinRel(0.02 / std::numbers::sqrt2 / 1.1, 0.03));
    for (const auto& curve : scores.curves) {
        CHECK(curve[0].bias == 0);
        CHECK(curve[0].error == curve[0].noise);
    }
}

TEST_CASE_METHOD(Pictures, "clean pictures that miss light do not win, even when they are the most", "[compare]") {
    const cli::Scores scores = cli::measure({two(0.5F, 0.001F), {}, two(0.5F, 0.001F), two(1, 0.1F)}, {});
    CHECK(scores.baseline == 3);
    CHECK(scores.curves[1].empty());
    const cli::Score& dark = scores.curves[0][0];
    CHECK_THAT(dark.extra_light, WithinAbs(-0.25, 0.005));
    CHECK_THAT(dark.bias, WithinRel(0.5 / 1.1 / std::numbers::sqrt2, 0.02));
    CHECK(dark.error > scores.curves[3][0].error);
}

TEST_CASE_METHOD(Pictures, "a caustic of one pixel counts as bias", "[compare]") {
    std::vector<Moment> with_caustic = two(1, 0.001F);
    for (Image* half : {&with_caustic[0].first, &with_caustic[0].second}) std::fill_n(half->rgba.begin(), 3, 5);
    const cli::Scores scores = cli::measure({two(1, 0.001F), with_caustic}, {});
    CHECK(scores.baseline == 1);
    CHECK_THAT(scores.curves[0][0].bias, WithinRel(4 / (1.1 + 4.0 / 64) / side, 0.01));
}

TEST_CASE_METHOD(Pictures, "a reference shows the error of a picture that is too bright", "[compare]") {
    const cli::Scores scores = cli::measure({two(1.2F, 0.1F)}, one(1, 0));
    CHECK_FALSE(scores.baseline);
    CHECK_THAT(scores.curves[0][0].extra_light, WithinAbs(0.1, 0.005));
    CHECK_THAT(scores.curves[0][0].error, WithinRel(std::sqrt(0.2 * 0.2 / 2 + 0.1 * 0.1 / 2) / 1.1, 0.02));
}

TEST_CASE("black pictures have no error, and large ones are measured on a grid", "[compare]") {
    const Image black{1, 1, {0, 0, 0, 1}};
    const cli::Score score = cli::measure({{{1, black, black}}, {{1, black, black}}}, {}).curves[1][0];
    CHECK(score.error == 0);
    CHECK(score.extra_light == 0);

    Image large{1001, 600, std::vector<float>(4 * 1001 * 600)};
    large.rgba[4 * (1001 * 598 + 1000)] = 7;
    const Image grid = cli::thinned(large);
    REQUIRE(grid.rgba.size() == 4 * 501 * 300);
    CHECK(grid.rgba[grid.rgba.size() - 4] == 7);
}

double distance(const Vector& a, const Vector& b) { return std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]); }

TEST_CASE("the camera orbits, pans, zooms and walks", "[viewer]") {
    Viewpoint view{{1, 2, 7}, {1, 2, 3}, {0, 5, 0}};
    view.orbit(std::numbers::pi / 2, 0);
    CHECK(distance(view.position, {5, 2, 3}) < 1e-12);
    view.pan(1, 0.5, 0.5);
    CHECK(distance(view.look_at, {1, 3, 1}) < 1e-12);
    view.zoom(2);
    view.walk(0.5);
    CHECK(distance(view.position, {2, 3, 1}) < 1e-12);
    view.orbit(0, std::numbers::pi / 6);
    CHECK(distance(view.position, {std::numbers::sqrt3, 4, 1}) < 1e-12);

    Viewpoint flat{{0, 0, 5}, {0, 0, 0}, {0, 1, 0}, 8};
    flat.zoom(2);
    flat.pan(1, 0, 1);
    CHECK(flat == Viewpoint{{4, 0, 5}, {4, 0, 0}, {0, 1, 0}, 4});
}

TEST_CASE("no moves take the camera over a pole or onto its target", "[viewer]") {
    std::mt19937 random(2);
    std::uniform_real_distribution<double> any(-4, 4);
    for (const Vector& up : {Vector{0, 1, 0}, {0, 0, 1}}) {
        Viewpoint view{{3 * up[0], 3 * up[1], 3 * up[2]}, {0, 0, 0}, up};
        for (int move = 0; move < 200; ++move) {
            view.orbit(any(random), any(random));
            REQUIRE_THAT(distance(view.position, view.look_at), WithinRel(3, 1e-9));
            REQUIRE(distance(view.position, up) > 2);
        }
        view.pan(1, 1, 1);
        for (int move = 0; move < 2000; ++move) view.zoom(2);
        CHECK(distance(view.position, view.look_at) > 1e-5);
    }
}

}  // namespace
}  // namespace lucida
