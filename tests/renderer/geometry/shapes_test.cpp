#include <functional>

#include <catch2/matchers/catch_matchers_string.hpp>
#include <fmt/ranges.h>

#include "import/scene_file.hpp"
#include "renderer/geometry/probing.hpp"
#include "renderer/integrators/agreement.hpp"
#include "support/temporary_folder.hpp"

using namespace lucida;

namespace {

constexpr std::string_view bent_tube =
    "type: curves, radius: 0.3, positions: [[-1, 0, 0], [-0.5, 1, 0], [0.5, -1, 0.5], [1, 0, 0]]";
constexpr std::string_view two_points = "type: points, radius: 0.5, positions: [[-0.6, 0, 0], [0.6, 0, 0]]";
constexpr std::string_view implicit_ball = "type: implicit, formula: 'x^2 + y^2 + z^2 = 0.64', resolution: 16";

/// The worst distance from a hit to the tube of radius 0.1 around a curve, which is searched in small steps.
double tube_error(std::string_view object, const std::function<Vector3d(double)>& curve) {
    const auto scene = scene_of(object);
    std::vector<Vector3d> axis;
    for (int step = 0; step <= 4000; ++step) axis.push_back(curve(step / 4000.0));
    std::mt19937 engine(1);
    double worst = 0;
    for (int i = 0; i < 300; ++i) {
        const Vector3d direction = random_direction(engine);
        const Vector3d aim = axis[i < 40 ? i % 2 * 4000 : engine() % axis.size()] + random_direction(engine) * 0.08;
        const Landing hit = probe(*scene, aim - direction * 5, direction);
        const Vector3d nearest =
            std::ranges::min(axis, {}, [&](const Vector3d& point) { return squared_length(point - hit.position); });
        worst = std::max({worst, length(aim + direction * (hit.distance - 5) - hit.position),
                          abs(length(hit.position - nearest) - 0.1),
                          1 - dot(hit.outward, normalize(hit.position - nearest))});
    }
    return worst;
}

}  // namespace

TEST_CASE("A tilted plane is hit where its equation says, however far away", "[shapes]") {
    const auto scene = scene_of("{type: plane, point: [1, 2, 3], normal: [1, 2, 2]}");
    const Vector3d point{1, 2, 3}, normal = Vector3d{1, 2, 2} / 3, along = normalize(Vector3d{2, -1, 0});
    for (const double distance : {1.0, 1e3, 1e6}) {
        const Vector3d target = point + along * distance;
        const Landing hit = probe(*scene, target + normal * distance, -normal);
        CHECK(length(hit.position - target) < 1e-6 * (distance + 4));
        CHECK(length(hit.outward - normal) < 1e-6);
        CHECK(abs(std::hypot(hit.uv.x, hit.uv.y) / distance - 1) < 1e-5);
    }
    CHECK(probe(*scene, point + normal, along + normal * 1e-4).distance == infinity);
    CHECK(length(scene->geometry.bounds.diagonal()) < 5);
}

TEST_CASE("Boxes, disks and polygons have their areas and face the right way", "[shapes]") {
    const Landing on_box =
        probe(*scene_of("{type: box, center: [1, 0, 0], size: [2, 3, 4]}"), {1.5, 0.75, 9}, {0, 0, -1});
    CHECK((on_box.distance == 7 && on_box.outward == Vector3d{0, 0, 1}));
    CHECK(std::hypot(on_box.uv.x - 0.75, on_box.uv.y - 0.75) < 1e-6);
    CHECK(is_closed(mesh_of("{type: box}")));
    CHECK(abs(volume_of(mesh_of("{type: box}")) - 1) < 1e-9);

    CHECK(abs(area_of(mesh_of("{type: disk}")) / exact_pi - 1) < 2e-4);
    const auto disk = scene_of("{type: disk, center: [0, 0, 1], normal: [-3, 0, 0], radius: 2}");
    CHECK(probe(*disk, {5, 1.41, 2.41}, {-1, 0, 0}).outward == Vector3d{-1, 0, 0});
    CHECK(probe(*disk, {5, 1.42, 2.42}, {-1, 0, 0}).distance == infinity);

    const std::string letter_u = "{type: polygon, positions: [0,0,0, 3,0,0, 3,3,0, 2,3,0, 2,1,0, 1,1,0, 1,3,0, 0,3,0]}";
    CHECK(area_of(mesh_of(letter_u)) == 7);
    CHECK(probe(*scene_of(letter_u), {1.5, 2, 1}, {0, 0, -1}).distance == infinity);
    CHECK(probe(*scene_of(letter_u), {2.5, 2, 1}, {0, 0, -1}).outward == Vector3d{0, 0, 1});
}

TEST_CASE("A cloud from a PLY file is its spheres, each with its colour", "[shapes]") {
    std::mt19937 engine(2);
    std::string ply =
        "ply\nformat ascii 1.0\nelement vertex 203\nproperty float x\nproperty float y\nproperty float z\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n";
    std::string spheres;
    for (int i = 0; i < 203; ++i) {
        const auto [x, y, z] = random_direction(engine).as<float>();
        ply += fmt::format("{} {} {} {} 0 255\n", x, y, z, x > 0 ? 255 : 0);
        spheres += fmt::format("{{type: sphere, center: [{}, {}, {}], radius: 0.1}}, ", x, y, z);
    }
    const TemporaryFolder folder;
    const std::string file = folder.write("cloud.ply", ply);
    const auto cloud = scene_of(fmt::format("{{type: points, file: '{}', radius: 0.1}}", file)),
               reference = scene_of(spheres);
    int hits = 0, wrong = 0;
    for (int i = 0; i < 500; ++i) {
        const Vector3d origin = random_direction(engine) * 2, direction = normalize(random_direction(engine) - origin);
        const Landing found = probe(*cloud, origin, direction), expected = probe(*reference, origin, direction);
        wrong += (found.distance == infinity) != (expected.distance == infinity) ? 1 : 0;
        if (expected.distance == infinity) continue;
        ++hits;
        const Vector3d color{expected.position.x - 0.1 * expected.outward.x > 0 ? 1.0 : 0.0, 0, 1};
        wrong += length(found.position - expected.position) + length(found.color - color) > 1e-5 ? 1 : 0;
    }
    CHECK(hits > 200);
    CHECK(wrong == 0);

    Monitor monitor;
    const auto alone = compile(load_scene(file, monitor));
    CHECK(alone->statistics.spheres == 203);
    CHECK(reads(alone->materials.shaders.at(0).program, Attribute::color));
    CHECK(scene_of(fmt::format("{{type: mesh, file: '{0}'}}, {{type: mesh, file: '{0}'}}", file))->statistics.spheres ==
          406);
    check_refusals({{fmt::format("{{type: mesh, file: '{}', subdivision: 1}}", file), "points but no faces"}});
}

TEST_CASE("Tubes follow the Bernstein and B-spline polynomials, to their round ends", "[shapes]") {
    const std::array<Vector3d, 5> p{{{-1, 0, 0}, {-1, 2, 0}, {1, 2, 1}, {1, 0, 0}, {3, -1, 0}}};
    const std::string four = "radius: 0.1, positions: [-1,0,0, -1,2,0, 1,2,1, 1,0,0";
    CHECK(tube_error(fmt::format("{{type: curves, {}]}}", four), [&](double t) {
              const double s = 1 - t;
              return p[0] * (s * s * s) + p[1] * (3 * s * s * t) + p[2] * (3 * s * t * t) + p[3] * (t * t * t);
          }) < 1e-4);
    const auto bspline = [&](double along) {
        Vector3d point{0, 0, 0};
        for (int i = 0; i < 5; ++i) {
            const double away = abs(1 + 2 * along - i);
            point += p[i] * ((std::pow(max(2 - away, 0.0), 3) - 4 * std::pow(max(1 - away, 0.0), 3)) / 6);
        }
        return point;
    };
    CHECK(tube_error(fmt::format("{{type: curves, basis: bspline, {}, 3,-1,0]}}", four), bspline) < 1e-4);
    // A corner, and control points that lie on the ends.
    CHECK(tube_error("{type: curves, radius: 0.1, positions: [0,0,0, 0,0,0, 1,0,0, 1,0,0, 1,0,0, 1,1,0, 1,1,0]}",
                     [](double t) { return Vector3d{min(2 * t, 1.0), max(2 * t - 1, 0.0), 0}; }) < 1e-4);
}

TEST_CASE("A tube ends in a round tip at a cusp", "[shapes]") {
    const auto scene = scene_of("{type: curves, radius: 0.1, positions: [-1,-1,0, 1,1,0, -1,1,0, 1,-1,0]}");
    CHECK(abs(probe(*scene, {0, 2, 0}, {0, -1, 0}).distance - 1.4) < 1e-4);
    for (int step = 0; step < 200; ++step) {
        const double x = (step % 2 == 0 ? 1 : -1) * (0.15 + 0.004 * step);
        CHECK(probe(*scene, {x, 0.45 + 0.01 * (step % 11), 2}, {0, 0, -1}).distance == infinity);
    }
}

TEST_CASE("Rays leave procedural shapes cleanly, at any scale and place", "[shapes]") {
    const std::string_view shape = GENERATE(bent_tube, two_points, implicit_ball);
    const auto [scale, offset] = GENERATE(table<double, double>({{1, 0}, {1e-4, 0}, {1e6, 0}, {1, 1e3}}));
    const auto scene =
        scene_of(fmt::format("{{{}, transform: [{{scale: [{}, {}, {}]}}, {{rotate: {{axis: [1, 2, 3], angle: 40}}}}, "
                             "{{translate: [{}, 0, 0]}}]}}",
                             shape, -scale, scale, 0.7 * scale, offset));
    std::mt19937 engine(3);
    int hits = 0, wrong = 0;
    for (int i = 0; i < 600; ++i) {
        const Vector3d direction = random_direction(engine);
        const Landing hit =
            probe(*scene, Vector3d{offset, 0, 0} + (random_direction(engine) * 0.5 - direction * 4) * scale, direction);
        if (hit.distance == infinity) continue;
        ++hits;
        const Vector3d away = normalize(hit.outward * 1.01 + random_direction(engine));
        const Landing outside = probe(*scene, hit.before, away), inside = probe(*scene, hit.beyond, -away);
        const bool is_right = dot(hit.outward, direction) < 0 &&
                              (outside.distance == infinity || dot(outside.outward, away) < 0) &&
                              inside.distance < infinity && dot(inside.outward, away) < 0;
        wrong += is_right ? 0 : 1;
    }
    CAPTURE(shape, scale, offset);
    CHECK(hits > 150);
    CHECK(wrong == 0);
}

TEST_CASE("A Bézier patch holds its polynomial, and patches meet without cracks", "[shapes]") {
    // z = x² - y³ over the unit square, six times as large.
    const Mesh patch = mesh_of(
        "{type: bezier_patches, degree: [2, 3], segments: 5, positions: [0,0,0, 3,0,0, 6,0,6, 0,2,0, 3,2,0, 6,2,6, "
        "0,4,0, 3,4,0, 6,4,6, 0,6,-6, 3,6,-6, 6,6,0]}");
    CHECK(patch.indices.size() == 3 * 50);
    double worst = 0;
    for (std::size_t i = 0; i < patch.positions.size() / 3; ++i) {
        const auto [x, y, z] = triple_at(patch.positions, i).as<double>() / 6;
        worst = std::max(
            {worst, abs(x * x - y * y * y - z), abs(patch.uvs.values[2 * i] - x),
             1 - dot(triple_at(patch.normals.values, i).as<double>(), normalize(Vector3d{-2 * x, 3 * y * y, 1}))});
    }
    CHECK(worst < 1e-6);

    // A cushion of random points, whose second patch runs along the shared edges in other directions.
    std::mt19937 engine(4);
    std::vector<float> positions(60);
    std::ranges::generate(positions, [&] { return std::uniform_real_distribution<float>(-1, 1)(engine); });
    CHECK(is_closed(mesh_of(fmt::format(
        "{{type: bezier_patches, segments: 7, positions: {}, indices: [0,1,2,3, 4,5,6,7, 8,9,10,11, 12,13,14,15, "
        "15,11,7,3, 14,16,17,2, 13,18,19,1, 12,8,4,0]}}",
        positions))));
}

TEST_CASE("A rational B-spline surface is an exact cylinder, and a closed one has no seam", "[shapes]") {
    const Mesh cylinder = mesh_of(
        "{type: bspline_surface, size: [5, 2], degree: [2, 1], knots_u: [0, 0, 0, 1, 1, 4, 4, 4], "
        "weights: [1, 0.70710678, 1, 0.70710678, 1, 1, 0.70710678, 1, 0.70710678, 1], "
        "positions: [1,0,0, 1,1,0, 0,1,0, -1,1,0, -1,0,0, 1,0,2, 1,1,2, 0,1,2, -1,1,2, -1,0,2]}");
    double worst = abs(area_of(cylinder) / (2 * exact_pi) - 1) / 1000;
    for (std::size_t i = 0; i < cylinder.positions.size() / 3; ++i) {
        const Vector3f radial = triple_at(cylinder.positions, i) * Vector3f{1, 1, 0};
        worst =
            std::max<double>({worst, abs(length(radial) - 1), 1 - dot(radial, triple_at(cylinder.normals.values, i))});
    }
    CHECK(worst < 1e-6);

    std::vector<double> ring;
    for (const auto& [reach, height] : {std::pair(4.0, 0.0), {3, 1}, {2, 0}, {3, -1}})
        ring.insert(ring.end(), {reach, 0, height, 0, reach, height, -reach, 0, height, 0, -reach, height});
    const Mesh torus = mesh_of(
        fmt::format("{{type: bspline_surface, size: [4, 4], closed: [u, v], segments: 3, positions: {}}}", ring));
    CHECK(is_closed(torus));
    CHECK(volume_of(torus) > 0);
    // At a knot, the control points count 1, 4 and 1 sixths either way.
    CHECK(distance_to_vertices(torus, {(3 + 4 * 4 + 3) / 6.0 * 4 / 6, 0, 0}) < 1e-6);
}

TEST_CASE("Wrong shapes are refused with their place and cause", "[shapes]") {
    const std::string five = "positions: [0,0,0, 1,0,0, 1,1,0, 0.5,2,0.1, 0,1,0]";
    check_refusals({
        {"{type: plane, normal: [0, 0, 0]}", "normal must not be zero"},
        {"{type: plane, transform: {scale: [1, 0, 1]}}", "flattens"},
        {"{type: plane, transform: {scale: 1e10}}", "too far"},
        {"{type: box, size: [1, -1, 1]}", "above zero"},
        {"{type: polygon, " + five + "}", "not flat"},
        {"{type: polygon, positions: [0,0,0, 1,0,0]}", "there are 2 positions"},
        {"{type: polygon, positions: [0,0,0, 1,0,0, 2,0,0]}", "no area"},
        {"{type: polygon, positions: [0,0,0, 2,1,0, 2,0,0, 0,3,0]}", "corners 0 and 2, counted from 0, cross"},
        {"{type: points}", "either a file or positions"},
        {"{type: points, radii: [1, 2], " + five + "}", "2 radii for 5 positions"},
        {"{type: curves, " + five + "}", "curve 0 has 5 control points, but a Bézier curve has 4, 7"},
        {"{type: curves, basis: bspline, curve_sizes: [4, 1], " + five + "}", "curve 1 has 1 control points"},
        {"{type: curves, curve_sizes: [4], " + five + "}", "add up to 4, but there are 5"},
        {"{type: curves, positions: [1,1,1, 1,1,1, 1,1,1, 1,1,1]}", "no curve has any length"},
        {"{type: bezier_patches, " + five + "}", "5 positions, but each patch of degree 3 by 3 has 16"},
        {"{type: bezier_patches, degree: [1, 1], indices: [0, 1, 2, 5], " + five + "}", "index 5 is out of range"},
        {"{type: bspline_surface, size: [4, 4], " + five + "}", "needs 16 control points"},
        {"{type: bspline_surface, size: [2, 2], positions: [0,0,0, 1,0,0, 0,1,0, 1,1,0]}", "degree 3 needs at least 4"},
        {"{type: bspline_surface, size: [2, 2], degree: [1, 1], knots_v: [0, 1], positions: [0,0,0, 1,0,0, 0,1,0, "
         "1,1,0]}",
         "2 knots_v, but 2 control points of degree 1 need 4"},
    });
}

TEST_CASE("A shape is made again only when its own values change", "[shapes]") {
    Document document = read_yaml(fmt::format(
        "objects: [{{{}}}, {{{}}}, {{{}}}, {{type: mesh, subdivision: 1, displacement: {{type: noise}}, {}}}]",
        bent_tube, two_points, implicit_ball, faceted_sphere(3, false)));
    SceneCompiler compiler;
    const auto builds_after = [&](const char* key, const char* value) {
        override_value(document, key, value);
        Monitor monitor;
        return compiler.compile(document, monitor)->statistics.bvh_builds;
    };
    CHECK(builds_after("camera.fov", "30") == 5);
    CHECK(builds_after("objects.3.material", "{type: glass}") == 0);
    CHECK(builds_after("objects.0.transform", "{scale: 2}") == 1);
    CHECK(builds_after("objects.1.radius", "0.25") == 2);
    CHECK(builds_after("objects.3.displacement.scale", "2") == 1);
}

TEST_CASE("Clear glass of any procedural shape vanishes in an even white world", "[shapes]") {
    const std::string_view shape = GENERATE(bent_tube, two_points, implicit_ball);
    const Picture picture = render_small(GENERATE(integrators()),
                                         fmt::format("camera: {{position: [0, 0, 3]}}\nenvironment: {{color: 1}}\n"
                                                     "objects: [{{{}, material: {{type: glass}}}}]",
                                                     shape),
                                         4);
    CHECK(abs(mean(picture).x - 1) < 0.01);
}

TEST_CASE("A matte plane shows its albedo, and lets no light under it", "[shapes]") {
    const std::string integrator = GENERATE(all_integrators());
    const std::string plane =
        "objects: [{type: plane, normal: [0.1, 1, 0], material: {type: diffuse, color: 0.5}}, {type: sphere, center: "
        "[300, 32, 0]}]\n";
    const std::string far_away = "camera: {position: [-20, 5, 0], look_at: [-20, 0, 1]}\n";
    CAPTURE(integrator);
    CHECK(abs(mean(render_small(integrator, plane + far_away + "environment: {color: 1}", 8)).x - 0.5) < 0.02);
    CHECK(mean(render_small(integrator, plane + far_away + "lights: [{type: sun, direction: [1, 0.1, 0]}]", 2)).x == 0);
}

TEST_CASE("All integrators agree on procedural shapes", "[shapes]") {
    check_agreement(fmt::format(
        "camera: {{position: [0, 2, 5]}}\nenvironment: {{color: 0.5}}\nlights: [{{type: sun, direction: [1, -1, "
        "0], irradiance: 1}}]\nobjects:\n"
        "- {{type: plane, point: [0, -0.8, 0]}}\n- {{{}}}\n"
        "- {{{}, transform: {{translate: [0, 0, 1.3]}}}}\n- {{type: sphere, center: [1.5, 0, 0], radius: 0.5}}\n"
        "- {{{}, transform: {{translate: [-2, 0, 0]}}, end_transform: {{translate: [-2, 0.3, 0]}}}}",
        two_points, bent_tube, implicit_ball));
}

TEST_CASE("A glowing implicit ball lights a room as a sphere does", "[shapes]") {
    const auto brightness = [](const std::string& integrator, std::string_view lamp) {
        return mean(render_small(
                        integrator,
                        fmt::format("camera: {{position: [0, 0, 1.9], look_at: [1, -2, 1]}}\n"
                                    "objects: [{{type: box, size: [4, 4, 4]}}, {{{}, material: {{type: emitter}}}}]",
                                    lamp),
                        16))
            .x;
    };
    const std::string integrator = GENERATE("path", "bdpt", "mlt", "photon", "vcm");
    CAPTURE(integrator);
    CHECK(abs(brightness(integrator, implicit_ball) / brightness("path", "type: sphere, radius: 0.8") - 1) < 0.05);
}

TEST_CASE("A tube looks the same in any unit of length", "[shapes]") {
    const auto picture = [](double unit) {
        return render_small(
            "path",
            fmt::format(
                "camera: {{position: [0, 0, {0}]}}\nenvironment: {{color: 1}}\nobjects: [{{type: curves, radius: {1}, "
                "positions: [-{0},0,0, 0,{0},0, 0,-{0},0, {0},0,0], material: {{type: glass, color: 0.5}}}}]",
                unit, unit / 5),
            2);
    };
    const double unit = GENERATE(1e-7, 1e-4, 499.0, 1e6);
    CAPTURE(unit);
    CHECK(block_difference(picture(unit), picture(1), 8) < 0.01);
}

TEST_CASE("The user is told that a glowing procedural shape is no sampled light", "[shapes]") {
    Monitor monitor;
    SceneCompiler().compile(read_yaml(fmt::format("objects: [{{{}, material: {{type: emitter}}}}]", bent_tube)),
                            monitor);
    CHECK(monitor.take_warnings().at(0).find("scene.yaml:1:11: this curves object glows") != std::string::npos);
}

TEST_CASE("A textbook accelerator names the shape that it cannot hold, and holds the others", "[shapes]") {
    const std::string accelerator = GENERATE("none", "grid", "octree", "kd_tree", "bsp", "bvh");
    const auto with = [&](std::string_view shape) {
        return compile(
            fmt::format("render: {{accelerator: {}}}\nobjects: [{{type: box}}, {{{}}}]", accelerator, shape));
    };
    for (const std::string_view shape : {std::string_view("type: plane"), bent_tube, two_points, implicit_ball}) {
        const std::string_view type = shape.substr(0, shape.find(',')).substr(6);
        CHECK_THROWS_WITH(with(shape), Catch::Matchers::ContainsSubstring(
                                           fmt::format("scene.yaml:2:24: {0} object: the accelerator '{1}' holds only "
                                                       "triangles and spheres; a shape of the type '{0}'",
                                                       type, accelerator)));
    }
    CHECK(with("type: disk")->statistics.triangles == 12 + 254);
}
