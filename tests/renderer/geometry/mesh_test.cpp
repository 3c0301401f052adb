#include "geometry/mesh.hpp"

#include <stdexcept>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_exception.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace lucida {
namespace {

using Floats = Array<float>;
using Indices = Array<std::uint32_t>;

/// A square and a triangle, with a normal for each face and UVs for each vertex.
Mesh house() {
    return {.positions = Floats({0, 0, 0, 2, 0, 0, 2, 2, 0, 0, 2, 0, 1, 3, 0}),
            .indices = Indices({0, 1, 2, 3, 3, 2, 4}),
            .face_sizes = Indices({4, 3}),
            .normals = {Floats({0, 0, 1, 0, 0, 0}), Indices({0, 0, 0, 0, 1, 1, 1})},
            .uvs = {Floats({0, 0, 1, 0, 1, 1, 0, 1, 0.5, 1})},
            .face_materials = Indices({0, 1})};
}

void check_refused(const Mesh& mesh, const std::string& cause) {
    CHECK_THROWS_MATCHES(validate(mesh), std::invalid_argument,
                         Catch::Matchers::MessageMatches(Catch::Matchers::ContainsSubstring(cause)));
}

TEST_CASE("a mesh whose arrays fit each other is valid, and so is an empty one", "[mesh]") {
    CHECK_NOTHROW(validate(house()));
    CHECK_NOTHROW(validate(Mesh{}));
}

TEST_CASE("each misfit in a mesh is named", "[mesh]") {
    Mesh mesh = house();
    SECTION("index") {
        mesh.indices = Indices({0, 1, 2, 3, 3, 2, 5});
        check_refused(mesh, "indices[6] is 5, which is out of range: there are 5 positions");
    }
    SECTION("part of a position") {
        mesh.positions = Floats({0, 0, 0, 1});
        check_refused(mesh, "positions has 4 numbers");
    }
    SECTION("part of a triangle") {
        mesh.face_sizes = {};
        check_refused(mesh, "7 indices, which is not a multiple of 3");
    }
    SECTION("small face") {
        mesh.face_sizes = Indices({5, 2});
        check_refused(mesh, "face_sizes[1] is 2");
    }
    SECTION("sizes that add up only in 32 bits") {
        mesh.face_sizes = Indices({0xffffffff, 8});
        check_refused(mesh, "face_sizes[0] is 4294967295");
    }
    SECTION("sum of the sizes") {
        mesh.face_sizes = Indices({3, 3});
        check_refused(mesh, "add up to 6, but there are 7");
    }
    SECTION("normal index") {
        mesh.normals.indices = Indices({0, 0, 2, 0, 1, 1, 1});
        check_refused(mesh, "normal_indices[2] is 2");
    }
    SECTION("too few normals to share the indices") {
        mesh.normals.indices = {};
        check_refused(mesh, "2 normals for 5 positions");
    }
    SECTION("too few UV indices") {
        mesh.uvs.indices = Indices({0, 1, 2});
        check_refused(mesh, "3 uv_indices for 7 indices");
    }
    SECTION("indices without values") {
        mesh.normals.values = {};
        check_refused(mesh, "there are 0 normals");
    }
    SECTION("a material for each triangle instead of each face") {
        mesh.face_materials = Indices({0, 0, 1});
        check_refused(mesh, "3 face_materials for 2 faces");
    }
}

}  // namespace
}  // namespace lucida
