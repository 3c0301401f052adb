#pragma once

#include <span>
#include <string_view>

#include "geometry/implicit/interval.hpp"

namespace lucida {

/// A function or an operator of formulas, over numbers and over intervals.
struct Function {
    std::string_view name;
    /// Their names, for messages.
    std::string_view arguments;
    std::size_t arity;
    double (*on_numbers)(const double*);
    Interval (*on_intervals)(const Interval*);

    /// Whether it also takes more than its two arguments, from the left.
    bool folds() const { return arguments.ends_with("..."); }
    double operator()(const double* values) const { return on_numbers(values); }
    Interval operator()(const Interval* values) const { return on_intervals(values); }
};

std::span<const Function> formula_functions();

}  // namespace lucida
