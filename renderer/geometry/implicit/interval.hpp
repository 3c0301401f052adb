// Interval arithmetic: each result holds every value that the operation takes on its operands' intervals.
#pragma once

#include <algorithm>

#include "math/scalar.hpp"

namespace lucida {

struct Interval {
    double lower, upper;

    Interval() = default;
    constexpr Interval(double from, double to) : lower(from), upper(to) {}
    constexpr Interval(double value) : Interval(value, value) {}
    static constexpr Interval everything() { return {-infinity, infinity}; }
    static Interval around(std::initializer_list<double> values) {
        if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) return everything();
        return {std::min(values), std::max(values)};
    }

    /// An end that is NaN rules nothing out.
    bool may_be(double value) const { return !std::isless(value, lower) && !std::isgreater(value, upper); }

    friend Interval operator-(Interval a) { return {-a.upper, -a.lower}; }
    friend Interval operator+(Interval a, Interval b) { return around({a.lower + b.lower, a.upper + b.upper}); }
    friend Interval operator-(Interval a, Interval b) { return a + -b; }
    friend Interval operator*(Interval a, Interval b) {
        return around({a.lower * b.lower, a.lower * b.upper, a.upper * b.lower, a.upper * b.upper});
    }
    friend Interval operator/(Interval a, Interval b) {
        return b.may_be(0) ? everything() : a * Interval(1 / b.upper, 1 / b.lower);
    }

    friend Interval min(Interval a, Interval b) { return {min(a.lower, b.lower), min(a.upper, b.upper)}; }
    friend Interval max(Interval a, Interval b) { return {max(a.lower, b.lower), max(a.upper, b.upper)}; }
    friend Interval abs(Interval a) { return {std::max({a.lower, -a.upper, 0.0}), max(-a.lower, a.upper)}; }
    friend Interval square(Interval a) { return abs(a) * abs(a); }
    friend Interval sqrt(Interval a) { return {std::sqrt(max(a.lower, 0.0)), std::sqrt(max(a.upper, 0.0))}; }
    friend Interval exp(Interval a) { return {std::exp(a.lower), std::exp(a.upper)}; }
    friend Interval log(Interval a) { return {std::log(max(a.lower, 0.0)), std::log(max(a.upper, 0.0))}; }
    friend Interval floor(Interval a) { return {std::floor(a.lower), std::floor(a.upper)}; }

    friend Interval cos(Interval a) {
        const Interval turns = a / (2 * std::numbers::pi);
        const Interval ends = around({std::cos(a.lower), std::cos(a.upper)});
        return {std::floor(turns.upper - 0.5) >= turns.lower - 0.5 ? -1 : ends.lower,
                std::floor(turns.upper) >= turns.lower ? 1 : ends.upper};
    }
    friend Interval sin(Interval a) { return cos(a - std::numbers::pi / 2); }

    friend Interval pow(Interval base, Interval exponent) {
        const double n = exponent.lower;
        if (n != exponent.upper || n != std::floor(n))
            return base.lower < 0 && n != exponent.upper ? everything() : exp(log(base) * exponent);
        if (n < 0) return 1 / pow(base, -exponent);
        const Interval rising = std::fmod(n, 2) == 0 ? abs(base) : base;
        return {std::pow(rising.lower, n), std::pow(rising.upper, n)};
    }
};

}  // namespace lucida
