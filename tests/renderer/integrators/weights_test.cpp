#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "integrators/bidirectional/weights.simd.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;

namespace {

float first_lane(Float value) { return value.per_lane()[0]; }

/// A path as the weights see it. Vertex 0 is next to the light, and the last one next to the camera.
struct AbstractPath {
    struct Point {
        bool is_sharp;
        /// Of going on towards the light and towards the camera, and the cosines on those sides.
        float pdf_to_light, pdf_to_camera, cosine_to_light, cosine_to_camera;
        /// Whether only the camera's rays can take the edge on its light's side.
        bool is_lifted;
        float merging;
        /// Of that edge.
        float squared_distance;
    };

    explicit AbstractPath(std::mt19937& random) {
        const auto chance = [&](double probability) { return std::bernoulli_distribution(probability)(random); };
        const auto any_size = [&] { return std::exp(std::uniform_real_distribution<float>(-3, 3)(random)); };
        const auto cosine = [&] { return std::uniform_real_distribution<float>(0.05F, 1)(random); };
        const bool merges = chance(0.5);
        points.resize(1 + random() % 7);
        for (Point& point : points) {
            point = {chance(0.3), any_size(),   chance(0.05) ? 0 : any_size(), cosine(),
                     cosine(),    chance(0.05), merges ? any_size() : 0,       any_size()};
        }
        has_extent = chance(0.7);
        sampled = !has_extent || chance(0.8) ? any_size() : 0;
        emitted = any_size();
        view_density = any_size();
        can_be_viewed = chance(0.9);
    }

    std::size_t size() const { return points.size(); }
    LightDensities light(float share = 1) const { return {sampled, emitted * share, has_extent}; }
    Passage camera_passage(std::size_t i) const {
        const Point& point = points[i];
        return {{}, point.pdf_to_light, point.pdf_to_camera, point.is_lifted ? 0 : point.cosine_to_light};
    }
    Passage light_passage(std::size_t i) const {
        return {{}, points[i].pdf_to_camera, points[i].pdf_to_light, points[i].cosine_to_camera};
    }

    Rivals from_camera(std::size_t i) const {
        const Point& point = points[i];
        if (i + 1 == size())
            return arrive_from_camera(view_density, can_be_viewed, point.cosine_to_camera, point.merging);
        return arrive(leave(from_camera(i + 1), camera_passage(i + 1), points[i + 1].is_sharp),
                      points[i + 1].squared_distance, point.cosine_to_camera, point.merging);
    }
    Rivals from_light(std::size_t i) const {
        const Point& point = points[i];
        if (i == 0) return arrive_from_light(light(), point.cosine_to_light);
        return arrive(leave(from_light(i - 1), light_passage(i - 1), points[i - 1].is_sharp), point.squared_distance,
                      point.cosine_to_light, point.merging);
    }

    /// The plain products of the densities, for each unit of area, of the vertices up to and with one.
    double camera_density(std::size_t i) const {
        const double across = i + 1 == size()
                                  ? view_density
                                  : camera_density(i + 1) * points[i + 1].pdf_to_light / points[i + 1].squared_distance;
        return across * points[i].cosine_to_camera;
    }
    double light_density(std::size_t i) const {
        const double across =
            i == 0 ? emitted : light_density(i - 1) * points[i - 1].pdf_to_camera / points[i].squared_distance;
        return points[i].is_lifted ? 0 : across * points[i].cosine_to_light;
    }

    std::vector<Point> points;
    bool has_extent, can_be_viewed;
    float sampled, emitted, view_density;
};

struct Way {
    double density;
    float weight;
};

std::vector<Way> ways_to_make(const AbstractPath& path) {
    std::vector<Way> ways;
    const auto add = [&](bool is_possible, double density, auto weight) {
        if (is_possible && density > 0) ways.push_back({density, first_lane(weight())});
    };
    const auto& points = path.points;
    const float share = first_lane(view_share(path.size() == 1));
    add(path.has_extent, path.camera_density(0) * points[0].pdf_to_light, [&] {
        return weight_of_hit(leave(path.from_camera(0), path.camera_passage(0), points[0].is_sharp),
                             points[0].is_sharp ? 0 : points[0].pdf_to_light, path.light(share));
    });
    add(!points[0].is_sharp, path.camera_density(0) * path.sampled,
        [&] { return weight_of_light_sample(path.from_camera(0), path.camera_passage(0), path.light(share)); });
    for (std::size_t i = 1; i < path.size(); ++i) {
        add(!points[i].is_sharp && !points[i - 1].is_sharp && !points[i].is_lifted,
            path.camera_density(i) * path.light_density(i - 1), [&] {
                return weight_of_join(joined_end(path.from_camera(i), path.camera_passage(i)),
                                      joined_end(path.from_light(i - 1), path.light_passage(i - 1)),
                                      points[i].squared_distance);
            });
        add(!points[i].is_sharp, path.camera_density(i) * path.light_density(i) * points[i].merging,
            [&] { return weight_of_merge(path.from_camera(i), path.from_light(i), path.camera_passage(i)); });
    }
    const std::size_t last = path.size() - 1;
    add(!points[last].is_sharp && path.can_be_viewed, path.light_density(last) * share, [&] {
        return weight_of_view(joined_end(path.from_light(last), path.light_passage(last)), path.view_density / share);
    });
    return ways;
}

}  // namespace

TEST_CASE("The weights of all ways to make a path sum to one, and are the balance heuristic's", "[weights]") {
    std::mt19937 random(7);
    std::size_t checked = 0;
    for (int round = 0; round < 3000; ++round) {
        const AbstractPath path(random);
        const std::vector<Way> ways = ways_to_make(path);
        if (ways.empty()) continue;
        double densities = 0, weights = 0, largest_error = 0;
        for (const Way& way : ways) densities += way.density;
        for (const Way& way : ways) {
            weights += way.weight;
            largest_error = std::max(largest_error, std::abs(way.weight - way.density / densities));
        }
        CAPTURE(round, path.size(), ways.size());
        REQUIRE_THAT(weights, WithinAbs(1, 1e-5));
        REQUIRE(largest_error < 1e-5);
        checked += ways.size();
    }
    CHECK(checked > 8000);
}
