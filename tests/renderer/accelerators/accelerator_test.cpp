#include "accelerators/accelerator.hpp"

#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/ranges.h>

#include "engine/kernels.hpp"
#include "import/scene_file.hpp"
#include "renderer/integrators/measuring.hpp"

using namespace lucida;

namespace {

auto accelerators() {
    return Catch::Generators::values<std::string>({"none", "grid", "octree", "kd_tree", "bsp", "bvh"});
}

/// A scene with Embree's tracer and a textbook one.
struct Rivals {
    Rivals(const std::string& accelerator, const std::string& yaml)
        : scene(compile(fmt::format("render: {{accelerator: {}}}\n{}", accelerator, yaml))),
          embree(instruction_sets().front().kernels->make_tracer(scene->geometry)),
          textbook(textbook::make_tracer(*scene->accelerator, totals, monitor)) {}

    std::shared_ptr<const Scene> scene;
    textbook::TestTotals totals;
    Monitor monitor;
    std::unique_ptr<Tracer> embree, textbook;
};

std::vector<Hit<float>> hits_of(const Tracer& tracer, std::span<const Ray<float>> rays, Search search,
                                std::vector<Hit<float>> hits = {}) {
    hits.resize(rays.size());
    tracer.intersect(rays, hits, search);
    return hits;
}

std::vector<std::uint8_t> blocked_in(const Tracer& tracer, std::span<const Ray<float>> rays) {
    std::vector<std::uint8_t> blocked(rays.size());
    tracer.occluded(rays, blocked);
    return blocked;
}

class Chance {
public:
    double number(double lowest, double highest) { return mix(lowest, highest, engine_() / 0x1p32); }
    Vector3d point(double reach) { return {number(-reach, reach), number(-reach, reach), number(-reach, reach)}; }
    std::string text(double reach) {
        const Vector3d at = point(reach);
        return fmt::format("[{}, {}, {}]", at.x, at.y, at.z);
    }

    /// Of loose triangles, a few of which span the scene.
    std::vector<double> positions(int triangles) {
        std::vector<double> numbers;
        for (int triangle = 0; triangle < triangles; ++triangle) {
            const Vector3d middle = point(4);
            for (int corner = 0; corner < 3; ++corner) {
                const Vector3d at = middle + point(triangle % 40 == 0 ? 3 : 0.5);
                numbers.insert(numbers.end(), {at.x, at.y, at.z});
            }
        }
        return numbers;
    }
    std::string soup(int triangles) {
        std::vector<int> indices(3 * triangles);
        std::iota(indices.begin(), indices.end(), 0);
        return fmt::format("type: mesh, positions: {}, indices: {}", positions(triangles), indices);
    }

    /// Shapes of each sort that Embree has a BVH for, with each kind of shadow.
    std::string scene() {
        std::string yaml =
            fmt::format("objects:\n- {{name: ball, type: mesh, enabled: false, {}}}\n", faceted_sphere(4, false));
        for (const char* trait : {"casts_shadows: true", "casts_shadows: false", "visible_to_camera: false"}) {
            const auto add = [&](const std::string& object) { yaml += fmt::format("- {{{}, {}}}\n", trait, object); };
            const auto place = [&] {
                return fmt::format(
                    "[{{scale: [0.7, -0.4, 0.5]}}, {{rotate: {{axis: {}, angle: 50}}}}, {{translate: {}}}]", text(1),
                    text(3));
            };
            add(soup(120) + ", transform: {scale: 0.9}");
            add(soup(6) + fmt::format(", motion_positions: {}", positions(12)));
            for (int i = 0; i < 6; ++i) {
                add(fmt::format("type: sphere, radius: {}, center: {}", number(0.2, 0.6), text(4)));
                add("type: sphere, transform: " + place());
                add("type: quad, corner: " + text(4));
                add("type: instance, object: ball, movable: true, transform: " + place());
            }
            add(fmt::format("type: instance, object: ball, transform: {}, end_transform: {}", place(), place()));
            add(fmt::format("type: sphere, transform: {}, end_transform: {}", place(), place()));
        }
        return yaml;
    }

    /// A third are parallel to an axis, and a third to a plane of two axes.
    std::vector<Ray<float>> rays(int count) {
        std::vector<Ray<float>> all;
        for (int i = 0; i < count; ++i) {
            const auto keeps = [&](int axis) { return i % 3 == 0 || (i / 3 % 3 == axis) == (i % 3 == 1) ? 1.0 : 0.0; };
            all.push_back(
                {point(i % 5 == 0 ? 9 : 4).as<float>(), i % 4 == 0 ? static_cast<float>(number(0, 3)) : infinity,
                 (point(2) * Vector3d{keeps(0), keeps(1), keeps(2)}).as<float>(), static_cast<float>(number(0, 1))});
        }
        return all;
    }

private:
    std::mt19937 engine_{7};
};

const std::string room = R"(
camera: {position: [0, 2, 6], look_at: [0, 0.7, 0]}
film: {size: [16, 16]}
environment: {color: 0.3}
lights: [{type: sphere, position: [2, 4, 2], radius: 0.5, color: 200}]
objects:
- {type: quad, corner: [-4, 0, 4], edge_u: [8, 0, 0], edge_v: [0, 0, -8]}
- {type: sphere, center: [1.2, 0.6, 0], radius: 0.6, material: {type: glass}, end_transform: {translate: [0, 0.2, 0]}}
- {type: mesh, transform: {translate: [-1, 1, 0]}, movable: true, )" +
                         faceted_sphere(6, true) + "}\n";

}  // namespace

TEST_CASE("Each accelerator finds Embree's hits in each search", "[accelerators]") {
    const std::string name = GENERATE(accelerators());
    Chance chance;
    const Rivals rivals(name, chance.scene());
    REQUIRE(rivals.scene->geometry.layers.size() == 12);
    const std::vector<Ray<float>> rays = chance.rays(3001);
    const std::vector<Hit<float>> first = hits_of(*rivals.embree, rays, Search::scattered);

    for (const Search search :
         {Search::scattered, Search::coherent, Search::see_through, Search::other_triangles, Search::opaque}) {
        CAPTURE(name, search);
        const auto expected = hits_of(*rivals.embree, rays, search, first);
        const auto found = hits_of(*rivals.textbook, rays, search, first);
        int hits = 0, wrong = 0;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const Hit<float>&a = expected[i], &b = found[i];
            const bool on_sphere = a.shape != no_index && !rivals.scene->geometry.shapes[a.shape].mesh;
            // Embree cannot leave out a moving sphere here, so the wavefront does.
            if (on_sphere && search == Search::other_triangles) continue;
            wrong += a.shape != b.shape ? 1 : 0;
            if (a.shape == no_index || a.shape != b.shape) continue;
            ++hits;
            const float apart = length((a.local - b.local) * Vector3f{1, 1, on_sphere ? 1.0F : 0.0F});
            wrong +=
                a.primitive != b.primitive || abs(a.distance - b.distance) > 1e-4 * (1 + a.distance) || apart > 1e-3
                    ? 1
                    : 0;
        }
        CHECK(hits > 300);
        CHECK(wrong == 0);
    }
    CHECK(blocked_in(*rivals.textbook, rays) == blocked_in(*rivals.embree, rays));
}

TEST_CASE("No ray slips along the edges of triangles or the walls of cells", "[accelerators]") {
    const std::string name = GENERATE(accelerators());
    const double unit = GENERATE(1.0, 0x1p-14, 0x1p20);
    CAPTURE(name, unit);
    // Squares of one unit on the planes x = 2, y = 2 and z = 2, from 0 to 8.
    std::string yaml = "objects:\n";
    for (int i = 0; i < 64; ++i) {
        yaml += fmt::format(R"(- {{type: quad, corner: [{0}, {1}, 2], transform: {{scale: {2}}}}}
- {{type: quad, corner: [2, {0}, {1}], edge_u: [0, 0, 1], transform: {{scale: {2}}}}}
- {{type: quad, corner: [{0}, 2, {1}], edge_v: [0, 0, 1], transform: {{scale: {2}}}}}
)",
                            i % 8, i / 8, unit);
    }
    std::vector<Ray<float>> rays;
    for (int i = 0; i < 17 * 17; ++i) {
        const int row = i / 17;
        for (const double side : {-1, 1}) {
            Vector3d origin{2 + 7 * side, i % 17 / 2.0, row / 2.0}, direction{-side, 0, 0};
            for (int axis = 0; axis < 3; ++axis) {
                rays.push_back({(origin * unit).as<float>(), infinity, (direction * unit).as<float>()});
                for (Vector3d* turned : {&origin, &direction}) *turned = {turned->z, turned->x, turned->y};
            }
        }
    }
    const Rivals rivals(name, yaml);
    CHECK(std::ranges::count(hits_of(*rivals.textbook, rays, Search::scattered), 7.0F, &Hit<float>::distance) ==
          std::ssize(rays));
}

TEST_CASE("Accelerators take shapes that cannot be told apart, and rays that are none", "[accelerators]") {
    const std::string name = GENERATE(accelerators());
    CAPTURE(name);
    const auto pile = [](const char* positions) {
        std::vector<int> indices(3000);
        for (int i = 0; i < 3000; ++i) indices[i] = i % 3;
        return fmt::format("objects: [{{type: mesh, positions: {}, indices: {}}}]", positions, indices);
    };
    const float nan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<Ray<float>> rays{{{0, 0, 3}, infinity, {0, 0, -1}},
                                       {{nan, 0, 3}, infinity, {0, 0, -1}},
                                       {{0, 0, 3}, infinity, {0, 0, 0}},
                                       {{0, 0, 3}, 2.9F, {0, 0, -1}}};
    const Rivals same(name, pile("[-1, -1, 0, 1, -1, 0, 0, 1, 0]"));
    CHECK(blocked_in(*same.textbook, rays) == std::vector<std::uint8_t>{1, 0, 0, 0});
    CHECK(hits_of(*same.textbook, rays, Search::scattered)[0].primitive == 0);
    CHECK(same.scene->statistics.accelerator_bytes < 200'000);
    for (const std::string& yaml :
         {pile("[0, 0, 0, 0, 0, 0, 0, 0, 0]"), pile("[-1, -1, 0, 0, 0, 0, 1, 1, 0]"), std::string()})
        CHECK(blocked_in(*Rivals(name, yaml).textbook, rays) == std::vector<std::uint8_t>(4));
}

TEST_CASE("Each integrator draws Embree's picture with each accelerator", "[accelerators]") {
    const std::string integrator =
        GENERATE("path", "auto", "bdpt", "mlt", "photon", "vcm", "whitted", "direct", "ambient_occlusion", "normals");
    const auto with = [&](const char* name) {
        return render(room, {{"render.integrator", integrator},
                             {"render.samples", integrator == "auto" ? "1" : "2"},
                             {"render.accelerator", name}});
    };
    CAPTURE(integrator);
    const Picture expected = with("embree"), found = with("kd_tree");
    CHECK(block_difference(found, expected, 1) < 0.01);
    // Among themselves they even break ties alike.
    for (const char* name : {"none", "grid", "octree", "bsp", "bvh"}) {
        if (integrator == "path" || integrator == "bdpt") CHECK(with(name).rgba == found.rgba);
    }
}

TEST_CASE("The statistics and the heat map count the tests", "[accelerators]") {
    const std::string ball = fmt::format("film: {{size: [8, 8]}}\ncamera: {{fov: 9}}\nobjects: [{{type: mesh, {}}}]\n",
                                         faceted_sphere(16, false));
    const auto statistics = [&](const std::string& name) {
        const auto scene = compile(ball + "render: {samples: 2, max_bounces: 0, accelerator: " + name + "}");
        CHECK(scene->statistics.accelerator == name);
        CHECK(scene->statistics.accelerator_seconds > 0);
        CHECK(scene->statistics.accelerator_bytes > 8 * 1024);
        Monitor monitor;
        Render job(scene);
        job.run(monitor);
        return job.statistics();
    };
    const auto heat = [&](const std::string& name, const std::string& counts, double most) {
        return mean(
            render(ball + fmt::format("render: {{integrator: heatmap, samples: 2, max_bounces: 0, accelerator: {}}}\n"
                                      "integrators: {{heatmap: {{counts: {}, most_tests: {}, most_rays: 3}}}}",
                                      name, counts, most)));
    };
    CHECK(!statistics("embree").primitive_tests);
    CHECK(statistics("none").primitive_tests == 1024);
    CHECK(statistics("none").node_tests == 0);
    // A third of the most is pure red.
    CHECK(length(heat("none", "auto", 3 * 1024) - Vector3d{1, 0, 0}) < 1e-5);
    CHECK(length(heat("none", "rays", 1) - Vector3d{1, 0, 0}) < 1e-5);
    CHECK(sum(heat("none", "node_tests", 1)) == 0);
    CHECK_THROWS_WITH(heat("embree", "tests", 1), Catch::Matchers::ContainsSubstring("embree does not count"));

    for (const char* name : {"grid", "octree", "kd_tree", "bsp", "bvh"}) {
        CAPTURE(name);
        const RenderStatistics counted = statistics(name);
        CHECK(*counted.node_tests >= 2);
        CHECK(*counted.primitive_tests >= 1);
        CHECK(*counted.node_tests + *counted.primitive_tests < 1024.0 / 8);
        CHECK(sum(heat(name, "primitive_tests", 300)) < sum(heat(name, "tests", 300)));
    }
}

TEST_CASE("A swap builds no BVH, and an edit only the structures that it touches", "[accelerators]") {
    Document document = read_yaml(room);
    SceneCompiler compiler;
    Monitor monitor;
    const auto after = [&](const char* key, const char* value) {
        override_value(document, key, value);
        return compiler.compile(document, monitor);
    };
    after("render.samples", "1");
    const auto octree = after("render.accelerator", "octree");
    CHECK(octree->statistics.bvh_builds == 0);
    const auto edited = after("objects.2.transform", "{translate: [0, 1, 0]}");
    int kept = 0;
    for (std::size_t i = 0; i < edited->accelerator->layers.size(); ++i)
        kept += edited->accelerator->layers[i].group == octree->accelerator->layers[i].group ? 1 : 0;
    CHECK(kept == std::ssize(edited->accelerator->layers) - 1);
    CHECK(render(edited).rgba == render(compile(document)).rgba);
    CHECK(!after("render.accelerator", "embree")->accelerator);
}

TEST_CASE("A cancel ends a batch of rays", "[accelerators]") {
    Rivals rivals("none", "objects: [{type: sphere}]");
    rivals.monitor.cancel();
    CHECK_THROWS_AS(blocked_in(*rivals.textbook, Chance().rays(1)), Cancelled);
}
