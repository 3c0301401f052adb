#pragma once

#include "drawing/canvas.hpp"
#include "measure.hpp"

namespace lucida::cli {

struct Entry {
    std::string label;
    Effort effort;
    Image display;
    /// Empty if it was not measured.
    std::vector<Score> curve;
};

struct Comparison {
    std::string title;
    std::vector<Entry> entries;
    /// The "display" pass of the reference, if there is one.
    std::optional<Image> reference;
    /// Of the entries.
    std::optional<std::size_t> baseline;
};

/// The table in columns, and a line on what it is held against.
std::string table_as_text(const Comparison& comparison);

/// The pictures, above the table and the plot.
std::unique_ptr<Canvas> draw_sheet(const Comparison& comparison);

}  // namespace lucida::cli
