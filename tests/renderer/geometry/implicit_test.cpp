#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>

#include "geometry/implicit/formula.hpp"
#include "renderer/geometry/probing.hpp"

using namespace lucida;

namespace {

std::string implicit(std::string_view formula, std::string_view more = "") {
    return fmt::format("{{type: implicit, formula: '{}', {}}}", formula, more);
}

}  // namespace

TEST_CASE("Formulas follow the rules of arithmetic, and shapes are distances", "[implicit]") {
    const std::pair<const char*, double> cases[]{
        {"1 + 2*x - y/4 - 1", 5},
        {"-x^2 + 2^3^2 + x**-1*3", 504},
        {" X*y =\r\n\tZ + .5e1", -5},
        {"sin(pi/2) + cos(0) + exp(log(x)) + sqrt(y) + abs(-z) + mod(-1, x)", 21},
        {"min(z, y, x) + max(x, z, y)", 15},
        {"sphere(x, y, z, 1)", 12},
        {"box(x, y, z, 100, 2, 16)", 5},
        {"box(x, y, z, 8, 12, 30)", -1},
        {"torus(x, z, y, 10, 1)", 12},
        {"cylinder(x, z, y, 2, 16)", 5},
        {"union(x, y) + intersection(x, y) + difference(x, -z, y)", 19},
        {"smooth_union(x, x, 1) + smooth_union(x, z, 1)", 5.75},
        {"smooth_intersection(x, y, 2) + smooth_difference(x, -x, 4)", 8.125},
    };
    for (const auto& [text, value] : cases) {
        CAPTURE(text);
        CHECK(abs(Formula(text)(Vector3d{3, 4, 12}) - value) < 1e-12);
    }
}

TEST_CASE("An interval holds every value of its function", "[implicit]") {
    std::mt19937 engine(1);
    std::uniform_real_distribution<double> unit;
    for (const Function& function : formula_functions()) {
        int outside = 0;
        for (int trial = 0; trial < 3000; ++trial) {
            std::array<Interval, 6> intervals;
            std::array<double, 6> numbers;
            for (std::size_t i = 0; i < function.arity; ++i) {
                const double start = 12 * unit(engine) - 6;
                intervals[i] =
                    engine() % 4 == 0 ? Interval(std::round(start)) : Interval(start, start + 8 * square(unit(engine)));
                numbers[i] = mix(intervals[i].lower, intervals[i].upper, unit(engine));
            }
            const double value = function(numbers.data()), slack = 1e-12 * (1 + abs(value));
            outside +=
                !std::isfinite(value) || (function(intervals.data()) + Interval(-slack, slack)).may_be(value) ? 0 : 1;
        }
        CAPTURE(function.name);
        CHECK(outside == 0);
    }
}

TEST_CASE("An implicit sphere and box match the sphere and the mesh, from outside and inside", "[implicit]") {
    const std::pair<std::string, std::string> pairs[]{
        {implicit("sphere(x - 0.25, y, z, 1)"), "{type: sphere, center: [0.25, 0, 0]}"},
        {implicit("x^2 + y^2 + z^2 = 1", "bounds: [[1, 1, 1], [-1, -1, -1]]"), "{type: sphere}"},
        {implicit("box(x, y, z, 2, 1, 1.5)"), "{type: box, size: [2, 1, 1.5]}"}};
    for (const auto& [formula, object] : pairs) {
        const auto tried = scene_of(formula), reference = scene_of(object);
        std::mt19937 engine(2);
        double worst = 0;
        int hits = 0;
        for (int i = 0; i < 1000; ++i) {
            // Some run along an axis, in the walls of cells.
            const Vector3d direction = i < 10 ? Vector3d{0, 0, -1} : random_direction(engine);
            const Vector3d origin =
                i < 10 ? Vector3d{i / 16.0, 0, 3} : random_direction(engine) * 0.45 - direction * (3 * (i % 2));
            const Landing found = probe(*tried, origin, direction), expected = probe(*reference, origin, direction);
            hits += found.distance < infinity ? 1 : 0;
            worst = std::max({worst, abs(found.distance - expected.distance),
                              length(found.position - expected.position), length(found.outward - expected.outward)});
        }
        CAPTURE(formula);
        CHECK(hits == 1000);
        CHECK(worst < 1e-5);
    }
}

TEST_CASE("An implicit sphere gives the sphere's picture, in glass and with a bumpy texture", "[implicit]") {
    for (const std::string_view material :
         {"{type: glass}",
          "{type: diffuse, color: {type: checker}, normal: {type: bump, height: {type: noise, scale: 2}}}"}) {
        const auto picture = [&](const std::string& shape) {
            return render(
                fmt::format("camera: {{position: [0, 1, 4]}}\nfilm: {{size: [24, 24]}}\nrender: {{samples: "
                            "8}}\nenvironment: {{color: 1}}\n"
                            "objects: [{{type: plane, point: [0, -1.5, 0]}}, {{{}, material: {}}}]",
                            shape, material));
        };
        CHECK(block_difference(picture("type: implicit, formula: 'sphere(x, y, z, 1)'"), picture("type: sphere"), 2) <
              0.005);
    }
}

TEST_CASE("Implicit surfaces have their holes, ends and gaps", "[implicit]") {
    const auto height = [](const std::string& object, double x, double z) {
        return 9 - probe(*scene_of(object), {x, 9, z}, {0, -1, 0}).distance;
    };
    const std::string drilled =
        implicit("difference(box(x, y, z, 2, 2, 2), cylinder(x, y, z, 0.5, 3), sphere(x - 1, y - 1, z - 1, 0.5))");
    CHECK(height(drilled, 0.3, 0.3) == -infinity);
    CHECK(abs(height(drilled, 0.4, 0.4) - 1) < 1e-5);
    CHECK(abs(height(drilled, 0.7, 0.999999) - 0.6) < 1e-5);
    const std::string saddle = implicit("y = x^2 - z^2", "bounds: [-1, -2, -1, 1, 2, 1]");
    CHECK(abs(height(saddle, 0.9, 0.5) - 0.56) < 1e-5);
    CHECK(height(saddle, 1.01, 0.5) == -infinity);
    CHECK(abs(height(implicit("x*x + y*y + z*z - 1"), 0.6, 0) - 0.8) < 1e-5);
    // Neither a pole nor the edge of a function's domain is a surface.
    CHECK(abs(height(implicit("1/(y - 0.3) + 1", "bounds: [-1, -1, -1, 1, 1, 1]"), 0.1, 0.2) + 0.7) < 1e-5);
    CHECK(abs(height(implicit("sqrt(0.6 - y) - 1", "bounds: [-1, -1, -1, 1, 1, 1]"), 0.1, 0.2) + 0.4) < 1e-5);
}

TEST_CASE("Solids that touch have no face between them, and a jump is a whole wall", "[implicit]") {
    const auto joined = scene_of(implicit("union(box(x - 0.5, y, z, 1, 1, 1), box(x + 0.5, y, z, 1, 1, 1))"));
    const auto saw = scene_of(implicit("y = mod(x, 0.5)", "bounds: [-1.2, -1.2, -1.2, 1.2, 1.2, 1.2]"));
    std::mt19937 engine(1);
    for (int i = 0; i < 100; ++i) {
        const Vector3d aside = random_direction(engine) * 0.05;
        CHECK(abs(probe(*joined, Vector3d{-0.3, 0, 0} + aside, normalize(Vector3d{1, 0, 0} + aside)).position.x - 1) <
              1e-4);
        CHECK(abs(probe(*saw, Vector3d{0.6, 0.3, 0} + aside, normalize(Vector3d{-1, 0, 0} + aside)).position.x - 0.5) <
              1e-4);
    }
}

TEST_CASE("A wrong formula is refused with its place and cause", "[implicit]") {
    check_refusals({
        {implicit("2x + y"), "at character 2 of the formula, 'x + y': expected an operator"},
        {implicit("spere(x, y, z, 1)"), "did you mean 'sphere'?"},
        {implicit("sphere(1)"), "sphere(x, y, z, radius) does not take 1 argument"},
        {implicit("sin(x, y)"), "does not take 2 arguments"},
        {implicit("(x + y"), "at the end of the formula"},
        {implicit("x − y"), "at character 3"},
        {implicit("x + nan"), "unknown name 'nan'"},
        {implicit(std::string(5000, '(')), "nested more than 100 deep"},
        {implicit(std::string(30000, 'x')), "the limit is 20000"},
        {implicit("y - sin(x)"), "give bounds"},
        {implicit("x^2 + y^2 + z^2 + 1"), "nowhere zero"},
        {implicit("y", "bounds: [0, 1, 0, 1, 2, 1]"), "nowhere zero within the bounds"},
        {implicit("y", "bounds: [0, 1, 0]"), "two opposite corners"},
    });
}
