#include "geometry/tangents.hpp"

#include <catch2/catch_test_macros.hpp>

#include "math/vector.hpp"

using namespace lucida;

namespace {

std::pair<Vector3f, float> tangent_at(const MeshAttribute& tangents, std::size_t corner) {
    const float* value = &tangents.values[4 * std::size_t{tangents.indices[corner]}];
    return {{value[0], value[1], value[2]}, value[3]};
}

/// Two triangles in the plane z = 0, with no index in common. At the origin their angles are 90 and 45 degrees.
Mesh fan(std::vector<float> uvs) {
    return {.positions = Array<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -1, 1, 0}),
            .indices = Array<std::uint32_t>({0, 1, 2, 3, 4, 5}),
            .uvs = {Array(std::move(uvs))}};
}

}  // namespace

TEST_CASE("Corners that agree share the mean of their tangents, weighted by angle", "[tangents]") {
    // u grows along (1, 0) in the first, and along (1, 1) in the second.
    const Mesh mesh = fan({0, 0, 1, 0, 0, 1, 0, 0, 0, 1, -1, 2});
    const MeshAttribute tangents = generate_tangents(mesh, mesh.uvs);
    const Vector3f expected = normalize(Vector3f{1, 0, 0} * 2 + normalize(Vector3f{1, 1, 0}));
    CHECK(length(tangent_at(tangents, 0).first - expected) < 1e-6);
    CHECK(tangent_at(tangents, 3) == tangent_at(tangents, 0));
    CHECK(tangent_at(tangents, 1) == std::pair(Vector3f{1, 0, 0}, 1.0F));
}

TEST_CASE("Mirrored UVs keep their own tangents, with the other sign", "[tangents]") {
    const Mesh mesh = fan({0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 1, 1});
    const MeshAttribute tangents = generate_tangents(mesh, mesh.uvs);
    CHECK(tangent_at(tangents, 0) == std::pair(Vector3f{1, 0, 0}, 1.0F));
    CHECK(tangent_at(tangents, 3) == std::pair(Vector3f{-1, 0, 0}, -1.0F));
}
