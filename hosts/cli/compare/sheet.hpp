#pragma once

#include "accelerators.hpp"
#include "drawing/canvas.hpp"

namespace lucida::cli {

struct Entry {
    std::string label;
    Effort effort;
    Image display;
    /// Empty if it was not measured.
    std::vector<Score> curve;
    /// Only where accelerators are compared.
    std::optional<Costs> costs;
};

struct Comparison {
    std::string title;
    std::vector<Entry> entries;
    /// The "display" pass of the reference, if there is one.
    std::optional<Image> reference;
    /// Of the entries.
    std::optional<std::size_t> baseline;
    /// The count of tests that is white in the heat maps of accelerators.
    double most_tests = 0;

    bool is_of_accelerators() const { return entries.front().costs.has_value(); }
};

/// The table in columns, and a line on what it is held against.
std::string table_as_text(const Comparison& comparison);

/// The pictures, above the table and the plot.
std::unique_ptr<Canvas> draw_sheet(const Comparison& comparison);

}  // namespace lucida::cli
