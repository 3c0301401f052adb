#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "geometry/mesh.hpp"
#include "math/affine.hpp"

namespace lucida {
namespace {

using Indices = Array<std::uint32_t>;
using Outline = std::vector<Vector2d>;

Mesh face_of(const Outline& outline, const Transform& placement = Transform::identity()) {
    std::vector<float> positions;
    for (const auto& [x, y] : outline) {
        const Vector3f point = placement.point({x, y, 0}).as<float>();
        positions.insert(positions.end(), {point.x, point.y, point.z});
    }
    std::vector<std::uint32_t> indices(outline.size());
    std::iota(indices.begin(), indices.end(), 0);
    return {Array(positions), Indices(indices), Indices({static_cast<std::uint32_t>(outline.size())})};
}

/// The shoelace formula.
double area_of(const Outline& outline) {
    double area = 0;
    Vector2d last = outline.back();
    for (const Vector2d& point : outline) {
        area += (last.x * point.y - last.y * point.x) / 2;
        last = point;
    }
    return area;
}

/// Every edge of the outline must be used once in its own direction, and every other edge once in each.
void check_sewn(const Mesh& triangles, std::uint32_t corners) {
    REQUIRE(triangles.indices.size() == 3 * std::size_t{corners - 2});
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> uses;
    const auto use = [&](std::uint32_t from, std::uint32_t to) { uses[std::minmax(from, to)] += from < to ? 1 : -1; };
    for (std::size_t i = 0; i < triangles.indices.size(); ++i) {
        use(triangles.indices[i], triangles.indices[i % 3 == 2 ? i - 2 : i + 1]);
    }
    for (std::uint32_t corner = 0; corner < corners; ++corner) use((corner + 1) % corners, corner);
    CHECK(std::ranges::all_of(uses, [](const auto& edge) { return edge.second == 0; }));
}

/// The signed areas of sewn triangles add up to the outline's. If the unsigned ones do too, none is turned over, so
/// none overlaps another or lies outside.
void check_covered(const Outline& outline, const Mesh& face) {
    const Mesh triangles = triangulate(face);
    check_sewn(triangles, outline.size());
    double area = 0;
    for (const auto* corner = triangles.indices.begin(); corner != triangles.indices.end(); corner += 3) {
        area += abs(area_of({outline[corner[0]], outline[corner[1]], outline[corner[2]]}));
    }
    CHECK_THAT(area, Catch::Matchers::WithinRel(abs(area_of(outline)), 1e-9));
}

void check_covered_from_every_corner(Outline outline) {
    const Transform tilt = Transform::translation({40, -7, 3}) * Transform::rotation({1, 2, 3}, 1);
    for (std::size_t start = 0; start < 2 * outline.size(); ++start) {
        CAPTURE(start);
        std::ranges::rotate(outline, outline.begin() + 1);
        if (start == outline.size()) std::ranges::reverse(outline);
        check_covered(outline, face_of(outline));
        check_covered(outline, face_of(outline, tilt));
    }
}

Outline random_star(std::mt19937& random, int corners, double depth) {
    std::uniform_real_distribution<double> radius(1 - depth, 1);
    Outline outline;
    for (int i = 0; i < corners; ++i) {
        const double angle = radians(360.0 * i / corners);
        outline.push_back(Vector2d{std::cos(angle), std::sin(angle)} * radius(random));
    }
    return outline;
}

/// Grows square by square. Where it meets itself the outline runs along both sides of a slit, so it is full of
/// bridges, repeated points and straight corners.
Outline random_maze(std::mt19937& random, int attempts) {
    Outline outline{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    Outline cells{{1, 1}};
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const auto edge = outline.begin() + static_cast<std::ptrdiff_t>(random() % (outline.size() - 1));
        const Vector2d from = edge[0];
        const Vector2d to = edge[1];
        const Vector2d outward{to.y - from.y, from.x - to.x};
        if (std::ranges::count(cells, from + to + outward) != 0) continue;
        cells.push_back(from + to + outward);
        outline.insert(edge + 1, {from + outward, to + outward});
    }
    return outline;
}

TEST_CASE("awkward polygons are covered exactly", "[triangulate]") {
    SECTION("dart") { check_covered_from_every_corner({{0, 0}, {2, 1}, {4, 0}, {2, 9}}); }
    SECTION("comb") {
        check_covered_from_every_corner(
            {{0, 0}, {5, 0}, {5, 9}, {4, 9}, {4, 1}, {3, 1}, {3, 9}, {2, 9}, {2, 1}, {1, 1}, {1, 9}, {0, 9}});
    }
    SECTION("straight corners") { check_covered_from_every_corner({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 3}, {1, 1}}); }
    SECTION("repeated corners") {
        check_covered_from_every_corner({{0, 0}, {2, 1}, {2, 1}, {2, 1}, {4, 0}, {2, 9}, {2, 9}, {0, 0}});
    }
    SECTION("spikes") {
        check_covered_from_every_corner({{0, 0}, {4, 0}, {6, -2}, {4, 0}, {4, 4}, {1, 2}, {4, 4}, {0, 4}});
    }
    SECTION("keyhole") {
        check_covered_from_every_corner(
            {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}});
    }
    SECTION("two lobes that touch") {
        check_covered_from_every_corner({{0, 0}, {2, -1}, {2, 1}, {0, 0}, {-2, 1}, {-2, -1}});
    }
}

TEST_CASE("random polygons are covered exactly", "[triangulate]") {
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        CAPTURE(round);
        const Transform turn = Transform::rotation({1, round % 7 - 3.0, round % 5 - 2.0}, round);
        for (const Outline& outline : {random_star(random, 4 + round % 40, 0.9), random_maze(random, round)}) {
            CAPTURE(outline.size());
            check_covered(outline, face_of(outline));
            check_covered(outline, face_of(outline, turn));
        }
    }
}

TEST_CASE("a face that is not flat is split as it looks from the front", "[triangulate]") {
    const Outline outline{{0, 0}, {2, 1}, {4, 0}, {2, 9}};
    Mesh face = face_of(outline);
    face.positions = Array<float>({0, 0, 0, 2, 1, 0.5, 4, 0, 0, 2, 9, 1});
    check_covered(outline, face);
}

TEST_CASE("a straight corner gives no triangle without area", "[triangulate]") {
    const Outline outline{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 50}};
    const Mesh triangles = triangulate(face_of(outline));
    CHECK(std::ranges::count(triangles.indices, 4U) == 3);
}

TEST_CASE("faces without area and faces that cross themselves still give sewn triangles", "[triangulate]") {
    check_sewn(triangulate(face_of(Outline(6, {1, 1}))), 6);
    check_sewn(triangulate(face_of({{0, 0}, {3, 3}, {1, 1}, {2, 2}})), 4);
    check_sewn(triangulate(face_of({{0, 0}, {1, 1}, {1, 0}, {0, 1}})), 4);

    std::mt19937 random(2);
    for (const int corners : {5, 6, 20, 2000}) {
        Outline tangle = random_star(random, corners, 0.9);
        std::ranges::shuffle(tangle, random);
        check_sewn(triangulate(face_of(tangle)), corners);
    }
}

TEST_CASE("the largest face allowed is split", "[triangulate]") {
    std::mt19937 random(3);
    const Outline coast = random_star(random, most_face_corners, 0.001);
    CHECK_NOTHROW(validate(face_of(coast)));
    check_covered(coast, face_of(coast));
}

TEST_CASE("attributes and materials follow their corners and faces", "[triangulate]") {
    Mesh mesh = face_of({{0, 0}, {2, 1}, {4, 0}, {2, 9}, {9, 9}});
    mesh.indices = Indices({2, 4, 3, 0, 1, 2, 3});
    mesh.face_sizes = Indices({3, 4});
    mesh.normals = {Array(std::vector<float>(21)), Indices({6, 5, 4, 3, 2, 1, 0})};
    mesh.uvs = {Array(std::vector<float>(10))};
    mesh.face_materials = Indices({7, 8});

    const Mesh triangles = triangulate(mesh);
    CHECK_NOTHROW(validate(triangles));
    CHECK(triangles.face_sizes.empty());
    CHECK(triangles.positions == mesh.positions);
    CHECK(triangles.uvs == mesh.uvs);
    CHECK(std::ranges::equal(triangles.face_materials, std::vector{7U, 8U, 8U}));
    for (std::size_t i = 0; i < 9; ++i) {
        const std::uint32_t corner = 6 - triangles.normals.indices[i];
        CHECK(triangles.indices[i] == mesh.indices[corner]);
        CHECK((corner < 3) == (i < 3));
    }
}

TEST_CASE("a mesh of triangles shares all its arrays", "[triangulate]") {
    Mesh mesh = face_of({{0, 0}, {1, 0}, {0, 1}});
    const Mesh triangles = triangulate(mesh);
    mesh.face_sizes = {};
    CHECK(triangles == mesh);
    CHECK(triangulate(mesh) == mesh);
}

}  // namespace
}  // namespace lucida
