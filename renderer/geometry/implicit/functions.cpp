// Shapes are signed distances, which are negative inside.
#include "geometry/implicit/functions.hpp"

#include <array>

namespace lucida {
namespace {

using std::cos, std::exp, std::log, std::sin;

template <class T, class... More>
T norm(const T& first, const More&... more) {
    return sqrt((square(first) + ... + square(more)));
}

/// The distance from the edge or corner at which faces meet at right angles, given those from their planes.
template <class T, class... More>
T from_faces(const T& first, const More&... more) {
    T nearest = first;
    ((nearest = max(nearest, more)), ...);
    return norm(max(first, T(0)), max(more, T(0))...) + min(nearest, T(0));
}

/// A parabola joins the two where they are within `width` of each other.
double smooth_min(double a, double b, double width) {
    return min(a, b) - (abs(a - b) < width ? square(width - abs(a - b)) / (4 * width) : 0);
}
Interval smooth_min(Interval a, Interval b, Interval width) {
    return {smooth_min(a.lower, b.lower, width.upper), smooth_min(a.upper, b.upper, width.lower)};
}

double modulo(double a, double b) { return a - b * std::floor(a / b); }
Interval modulo(Interval a, Interval b) {
    const Interval times = floor(a / b);
    return times.lower == times.upper ? a - b * times : Interval::around({0, b.lower, b.upper});
}

/// Multiplying is far quicker for the powers in a polynomial.
double raise(double base, double exponent) {
    const int times = exponent > 0 && exponent <= 12 ? static_cast<int>(exponent) : 0;
    if (times != exponent) return std::pow(base, exponent);
    double product = 1;
    for (int i = 0; i < times; ++i) product *= base;
    return product;
}
Interval raise(Interval base, Interval exponent) { return pow(base, exponent); }

/// `body` takes a pointer to its arguments, of either type.
constexpr Function define(std::string_view name, std::string_view arguments, auto body) {
    const auto commas = static_cast<std::size_t>(std::ranges::count(arguments, ','));
    return {name, arguments, arguments.ends_with("...") ? commas : commas + 1, body, body};
}

constexpr std::array functions{
    define("+", "a, b", [](const auto* v) { return v[0] + v[1]; }),
    define("-", "a, b", [](const auto* v) { return v[0] - v[1]; }),
    define("*", "a, b", [](const auto* v) { return v[0] * v[1]; }),
    define("/", "a, b", [](const auto* v) { return v[0] / v[1]; }),
    define("^", "a, b", [](const auto* v) { return raise(v[0], v[1]); }),
    define("abs", "a", [](const auto* v) { return abs(v[0]); }),
    define("sqrt", "a", [](const auto* v) { return sqrt(v[0]); }),
    define("exp", "a", [](const auto* v) { return exp(v[0]); }),
    define("log", "a", [](const auto* v) { return log(v[0]); }),
    define("sin", "a", [](const auto* v) { return sin(v[0]); }),
    define("cos", "a", [](const auto* v) { return cos(v[0]); }),
    define("mod", "a, b", [](const auto* v) { return modulo(v[0], v[1]); }),
    define("min", "a, b, ...", [](const auto* v) { return min(v[0], v[1]); }),
    define("max", "a, b, ...", [](const auto* v) { return max(v[0], v[1]); }),

    define("sphere", "x, y, z, radius", [](const auto* v) { return norm(v[0], v[1], v[2]) - v[3]; }),
    define("box", "x, y, z, width, height, depth",
           [](const auto* v) { return from_faces(abs(v[0]) - v[3] / 2, abs(v[1]) - v[4] / 2, abs(v[2]) - v[5] / 2); }),
    define("torus", "x, y, z, radius, tube_radius",
           [](const auto* v) { return norm(norm(v[0], v[2]) - v[3], v[1]) - v[4]; }),
    define("cylinder", "x, y, z, radius, height",
           [](const auto* v) { return from_faces(norm(v[0], v[2]) - v[3], abs(v[1]) - v[4] / 2); }),

    define("union", "a, b, ...", [](const auto* v) { return min(v[0], v[1]); }),
    define("intersection", "a, b, ...", [](const auto* v) { return max(v[0], v[1]); }),
    define("difference", "a, b, ...", [](const auto* v) { return max(v[0], -v[1]); }),
    define("smooth_union", "a, b, width", [](const auto* v) { return smooth_min(v[0], v[1], v[2]); }),
    define("smooth_intersection", "a, b, width", [](const auto* v) { return -smooth_min(-v[0], -v[1], v[2]); }),
    define("smooth_difference", "a, b, width", [](const auto* v) { return -smooth_min(-v[0], v[1], v[2]); }),
};

}  // namespace

std::span<const Function> formula_functions() { return functions; }

}  // namespace lucida
