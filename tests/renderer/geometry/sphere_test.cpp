#include <optional>
#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "engine/catalog.hpp"
#include "engine/kernels.hpp"
#include "geometry/sphere_callbacks.simd.hpp"
#include "renderer/rendering.hpp"

using namespace lucida;

namespace {

struct Case {
    const char* name;
    double radius;
    /// How far the spheres are from the world's origin, and the rays' origins from their sphere, in radii.
    double offset, range;
    bool distorted = false;
    bool grazing = false;
    int count = 40;
    /// Of the centres from their middle, in radii.
    double spread = 8;
};

class Trial {
public:
    explicit Trial(const Case& setup) : setup_(setup) {
        Document document = empty_document();
        for (int i = 0; i < setup.count; ++i) {
            // Single precision holds the centres exactly.
            const Vector3d center =
                ((Vector3d::all(setup.offset) + direction() * setup.spread) * setup.radius).as<float>().as<double>();
            Transform map = Transform::scaling(Vector3d::all(setup.radius * uniform(0.5, 1.5)));
            if (setup.distorted)
                map = Transform::rotation(direction(), uniform(0, 6)) * Transform::scaling({-2, 0.4, 1}) *
                      Transform::rotation(direction(), 1) * map;
            maps_.push_back(Transform::translation(center) * map);
            document.put(Node(find_type(Kind::object, "sphere")).set("transform", maps_.back()));
        }
        scene = compile(document);

        // An odd number, so that the last packet is not full.
        while (rays.size() < 2001) {
            const Transform& map = maps_[engine_() % maps_.size()];
            const Vector3d heading = direction();
            const Vector3d aside =
                normalize(cross(heading, direction())) * (setup.grazing ? uniform(0.99, 1.01) : uniform(0, 1.3));
            const Vector3d origin = map.point(aside - heading * (setup.range * uniform(0.5, 1)));
            const double reach = rays.size() % 3 == 0 ? setup.range * uniform(0.3, 1.3) : infinity;
            rays.push_back({origin.as<float>(), static_cast<float>(reach), map.vector(heading).as<float>()});
        }
    }

    /// Compares with every sphere in double precision. A ray that is within rounding of another outcome is not judged.
    void check(std::span<const Hit<float>> hits, std::span<const std::uint8_t> blocked) const {
        const double slack = 32 * unit_roundoff * (setup_.range + 20) * (setup_.distorted ? 5 : 1);
        int judged = 0, found = 0, wrong = 0;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Nearest larger = brute_force(rays[i], 1 + slack);
            const Nearest smaller = brute_force(rays[i], 1 - slack);
            if (larger.shape != smaller.shape || std::abs(larger.distance - smaller.distance) > 0.3) continue;
            ++judged;
            if (hits[i].shape != larger.shape || (blocked[i] != 0) != (larger.shape != no_index)) {
                ++wrong;
            } else if (larger.shape != no_index) {
                ++found;
                const double spread = std::abs(larger.distance - smaller.distance) + slack;
                if (std::abs(hits[i].distance - larger.distance) > spread) ++wrong;
                if (length(hits[i].local.as<double>() - larger.local) > length(larger.local - smaller.local) + slack)
                    ++wrong;
            }
        }
        CHECK(wrong == 0);
        CHECK(judged > 1500);
        CHECK(found > 500);
    }

    std::shared_ptr<const Scene> scene;
    std::vector<Ray<float>> rays;

private:
    struct Nearest {
        std::uint32_t shape = no_index;
        double distance = 0;
        Vector3d local{};
    };

    Nearest brute_force(const Ray<float>& ray, double radius) const {
        Nearest nearest;
        double reach = ray.reach;
        for (std::uint32_t shape = 0; shape < maps_.size(); ++shape) {
            const Transform to_local = maps_[shape].inverse();
            const Vector3d origin = to_local.point(ray.origin.as<double>());
            const Vector3d heading = to_local.vector(ray.direction.as<double>());
            const double a = dot(heading, heading), b = dot(origin, heading), c = dot(origin, origin) - radius * radius;
            for (const double sign : {-1, 1}) {
                const double root = (-b + sign * std::sqrt(b * b - a * c)) / a;
                if (root >= 0 && root < reach) nearest = {shape, reach = root, origin + heading * root};
            }
        }
        return nearest;
    }

    double uniform(double from, double to) { return std::uniform_real_distribution(from, to)(engine_); }
    Vector3d direction() {
        std::normal_distribution normal;
        return normalize(Vector3d{normal(engine_), normal(engine_), normal(engine_)});
    }

    Case setup_;
    std::mt19937 engine_{4};
    std::vector<Transform> maps_;
};

auto cases() {
    return Catch::Generators::values<Case>({{"ordinary", 1, 0, 10},
                                            {"from inside", 1, 0, 0.5},
                                            {"grazing", 1, 0, 3, false, true},
                                            {"tiny", 1e-8, 0, 10},
                                            {"huge", 1e9, 0, 3},
                                            {"far from the ray", 1, 0, 5000},
                                            {"far from the origin", 1, 1e5, 10},
                                            {"sheared and mirrored", 1, 3, 5, true},
                                            {"sheared, from inside", 1, 3, 0.5, true},
                                            {"so many that packets part", 1, 0, 10, false, false, 1000, 18}});
}

}  // namespace

TEST_CASE("Packets hit spheres where brute force in double precision does", "[spheres]") {
    const Case setup = GENERATE(cases());
    const Trial trial(setup);
    for (const InstructionSet& set : instruction_sets()) {
        for (const Search search : {Search::scattered, Search::coherent}) {
            CAPTURE(setup.name, set.name, search);
            std::vector<Hit<float>> hits(trial.rays.size());
            std::vector<std::uint8_t> blocked(trial.rays.size());
            const auto tracer = set.kernels->make_tracer(trial.scene->geometry);
            tracer->intersect(trial.rays, hits, search);
            tracer->occluded(trial.rays, blocked);
            trial.check(hits, blocked);
        }
    }
}

TEST_CASE("Single rays hit spheres where brute force in double precision does", "[spheres]") {
    const Case setup = GENERATE(cases());
    CAPTURE(setup.name);
    const Trial trial(setup);
    RTCScene scene = trial.scene->geometry.layers.at(0).bvh->scene();
    RTCIntersectArguments intersect;
    rtcInitIntersectArguments(&intersect);
    intersect.intersect = intersect_spheres;
    RTCOccludedArguments occlude;
    rtcInitOccludedArguments(&occlude);
    occlude.occluded = occlude_by_spheres;

    std::vector<Hit<float>> hits;
    std::vector<std::uint8_t> blocked;
    for (const auto& [origin, reach, direction, time] : trial.rays) {
        RTCRay shadow{origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, reach, no_index};
        RTCRayHit query{shadow, {.primID = no_index, .geomID = no_index}};
        rtcIntersect1(scene, &query, &intersect);
        rtcOccluded1(scene, &shadow, &occlude);
        hits.push_back({{query.hit.u, query.hit.v, query.hit.Ng_z}, query.ray.tfar, query.hit.primID, 0});
        blocked.push_back(shadow.tfar < 0 ? 1 : 0);
    }
    trial.check(hits, blocked);
}
