#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include "engine/kernels.hpp"
#include "geometry/surface.simd.hpp"
#include "renderer/chi_square.hpp"
#include "renderer/rendering.hpp"
#include "sampling/warps.simd.hpp"

using namespace lucida;

namespace {

Hit<Float> trace(const Tracer& tracer, const Vec3& origin, const Vec3& direction) {
    PerLane<Ray<float>> rays;
    PerLane<Hit<float>> hits;
    store_records(Ray<Float>{origin, infinity, direction, 0}, [&](std::size_t lane) { return &rays[lane]; });
    tracer.intersect(rays, hits, Search::scattered);
    return load_from<Hit>(hits, 0);
}

}  // namespace

TEST_CASE("A ray that leaves a convex shape never hits it again, and one that enters it stays inside", "[surface]") {
    const std::string shape = GENERATE(as<std::string>(), "type: sphere", "type: mesh, " + faceted_sphere(3, false),
                                       "type: mesh, movable: true, " + faceted_sphere(3, false));
    const auto [size, offset] = GENERATE(table<double, double>({{1, 0}, {1e-6, 0}, {1e8, 0}, {1, 1e4}, {0.01, 20}}));
    const std::string distortion = GENERATE("", "{scale: [1, -0.3, 3]}, {rotate: {axis: [1, 2, 3], angle: 40}}, ");
    CAPTURE(shape.substr(0, 30), size, offset, distortion);
    const auto scene =
        compile(fmt::format("objects: [{{{0}, transform: [{1}{{scale: {2}}}, {{translate: [{3}, {3}, {3}]}}]}}]", shape,
                            distortion, size, offset));
    const auto tracer = instruction_sets().back().kernels->make_tracer(scene->geometry);

    std::mt19937 engine(6);
    int self_hits = 0;
    int escapes = 0;
    for (int batch = 0; batch < 5000; ++batch) {
        const Vec3 heading = uniform_cap({random_floats(engine), random_floats(engine)}, 2);
        const Hit<Float> hit = trace(*tracer, Vec3::all(static_cast<float>(offset)), heading);
        if (any(hit.shape == no_index)) FAIL("a ray from the centre found a crack");
        const Surface inside =
            surface_at(ShapePoints(scene->geometry, hit, 0, !scene->geometry.shapes[0].mesh), {-heading});

        // Many of these directions graze the surface.
        const Vec3 inwards =
            Frame::around(inside.normal)
                .to_world(uniform_cap({random_floats(engine), 1 - square(random_floats(engine))}, 0.999F));
        self_hits += std::popcount((trace(*tracer, inside.origin(true), -inwards).shape != no_index).bits());
        escapes +=
            std::popcount((inside.front || trace(*tracer, inside.origin(false), inwards).shape == no_index).bits());
    }
    CHECK(self_hits == 0);
    CHECK(escapes == 0);
}
