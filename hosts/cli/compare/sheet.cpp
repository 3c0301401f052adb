#include "sheet.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "plot.hpp"

namespace lucida::cli {
namespace {

constexpr Color paper{0.11, 0.11, 0.12};
constexpr Color bright_ink{0.94, 0.94, 0.94};
constexpr Color dim_ink{0.68, 0.68, 0.7};
/// The first seven are Okabe and Ito's, which colour-blind people can tell apart.
constexpr std::array<Color, 10> palette{{{0.9, 0.62, 0},
                                         {0.34, 0.71, 0.91},
                                         {0, 0.62, 0.45},
                                         {0.8, 0.47, 0.65},
                                         {0.94, 0.89, 0.26},
                                         {0.84, 0.37, 0},
                                         {0, 0.45, 0.7},
                                         {0.9, 0.9, 0.9},
                                         {0.6, 0.5, 1},
                                         {0.6, 0.9, 0.6}}};

constexpr double margin = 24;
constexpr double gap = 12;
constexpr double row_height = 28;
constexpr double text_size = 15;
constexpr double note_size = 13;
constexpr double note_height = 19;
constexpr double key_width = 20;
constexpr double column_width = 84;
constexpr double least_plot_width = 440;
constexpr double least_plot_height = 300;
/// Smaller pictures are enlarged by a whole factor, until they are about so wide or high.
constexpr int least_side = 300;
/// More pictures than fit into this width are laid out as a square.
constexpr double widest_row = 2100;

using Row = std::vector<std::string>;

const Color& color_of(std::size_t entry) { return palette[entry % palette.size()]; }
std::string as_percent(double share) { return fmt::format("{:.2f}%", 100 * share); }

std::vector<Row> table_of_accelerators(const Comparison& comparison) {
    const auto tests = [](const std::optional<double>& mean) { return mean ? fmt::format("{:.1f}", *mean) : "-"; };
    std::vector<Row> rows{{"Method", "Build", "MB", "Mrays/s", "Nodes", "Shapes", "Samples", "Error"}};
    for (const Entry& entry : comparison.entries) {
        const Costs& costs = *entry.costs;
        rows.push_back({entry.label, fmt::format("{:.3f}", costs.build_seconds),
                        fmt::format("{:.2f}", costs.bytes / 1e6), fmt::format("{:.3f}", costs.rays_per_second / 1e6),
                        tests(costs.node_tests), tests(costs.primitive_tests),
                        fmt::format("{:.0f}", entry.effort.samples),
                        entry.curve.empty() ? "-" : as_percent(entry.curve.back().error)});
    }
    return rows;
}

/// The headings, and then a row for each entry.
std::vector<Row> table_of(const Comparison& comparison) {
    if (comparison.is_of_accelerators()) return table_of_accelerators(comparison);
    std::vector<Row> rows{{"Method", "Seconds", "Samples", "Noise", "Light", "Bias", "Error"}};
    for (std::size_t index = 0; index < comparison.entries.size(); ++index) {
        const Entry& entry = comparison.entries[index];
        Row& row = rows.emplace_back(Row{entry.label, fmt::format("{:.2f}", entry.effort.seconds),
                                         fmt::format("{:.0f}", entry.effort.samples), "-", "-", "-", "-"});
        if (entry.curve.empty()) continue;
        const Score& score = entry.curve.back();
        row[3] = as_percent(score.noise);
        row[6] = as_percent(score.error);
        if (index == comparison.baseline) continue;
        row[4] = fmt::format("{:+.2f}%", 100 * score.extra_light);
        row[5] = score.bias > 0 ? as_percent(score.bias) : "none";
    }
    return rows;
}

/// The line below the table.
std::string footnote(const Comparison& comparison) {
    if (comparison.is_of_accelerators()) return "Build is in seconds. Nodes and shapes are the tests for each ray.";
    if (comparison.reference) return "Light and bias are against the reference.";
    if (!comparison.baseline) return "Nothing was rendered twice, so nothing was measured.";
    return fmt::format("Light and bias are against {}, which is not darker than any other.",
                       comparison.entries[*comparison.baseline].label);
}

std::string legend(const Comparison& comparison) {
    if (comparison.is_of_accelerators()) {
        return fmt::format(
            "Below each picture are the tests for each camera ray, from black through red to white at {:g}. Embree "
            "does not count them.",
            comparison.most_tests);
    }
    return "Noise is the relative error of a pixel that more time would remove. Light is the whole picture's "
           "brightness. "
           "Bias is the difference that noise does not explain. Error is noise and bias together.";
}

/// A dot in the entry's colour, and its label.
void draw_key(Canvas& canvas, const Point& at, const std::string& label, const Color& color) {
    canvas.dot({at.x + 6, at.y}, 6, color);
    canvas.text(label, {at.x + key_width, at.y}, {text_size, bright_ink});
}

void draw_table(Canvas& canvas, const Box& box, const std::vector<Row>& rows) {
    canvas.fill({box.left, box.top + row_height, box.width, 1}, dim_ink);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double y = box.top + (static_cast<double>(row) + 0.5) * row_height + (row > 0 ? 4 : 0);
        const TextStyle style{text_size, row == 0 ? dim_ink : bright_ink, Align::right};
        if (row > 0) draw_key(canvas, {box.left, y}, rows[row][0], color_of(row - 1));
        double right = box.right();
        for (std::size_t column = rows[row].size() - 1; column > 0; --column, right -= column_width)
            canvas.text(rows[row][column], {right, y}, style);
    }
}

/// Where the pictures go, each below a line for its label.
class Grid {
public:
    Grid(const Image& image, std::size_t count, double label_width) {
        const int zoom = (least_side - 1) / std::max(image.width, image.height) + 1;
        picture_ = {0, 0, 1.0 * zoom * image.width, 1.0 * zoom * image.height};
        step_ = {std::max(picture_.width, label_width) + gap, picture_.height + row_height + gap};
        const auto all = static_cast<double>(count);
        columns_ = all * step_.x <= widest_row ? all : std::ceil(std::sqrt(all));
        rows_ = std::ceil(all / columns_);
    }

    Box box() const { return {margin, 2.5 * margin, columns_ * step_.x - gap, rows_ * step_.y - gap}; }
    Box picture(std::size_t index) const {
        const double row = std::floor(static_cast<double>(index) / columns_);
        const double column = static_cast<double>(index) - row * columns_;
        return {box().left + column * step_.x, box().top + row * step_.y + row_height, picture_.width, picture_.height};
    }

private:
    Box picture_;
    Point step_;
    double columns_;
    double rows_;
};

void draw_pictures(Canvas& canvas, const Grid& grid, const Comparison& comparison) {
    const auto draw = [&](std::size_t index, const Image& display, const std::string& label, const Color& color) {
        const Box box = grid.picture(index);
        draw_key(canvas, {box.left, box.top - row_height / 2}, label, color);
        canvas.image(display, box);
    };
    for (std::size_t index = 0; index < comparison.entries.size(); ++index)
        draw(index, comparison.entries[index].display, comparison.entries[index].label, color_of(index));
    if (comparison.reference) draw(comparison.entries.size(), *comparison.reference, "reference", dim_ink);
}

std::vector<Series> series_of(const Comparison& comparison) {
    std::vector<Series> all;
    for (const Entry& entry : comparison.entries) {
        Series series{color_of(all.size())};
        for (const Score& score : entry.curve) series.points.push_back({score.seconds, score.error});
        all.push_back(std::move(series));
    }
    return all;
}

}  // namespace

std::string table_as_text(const Comparison& comparison) {
    const std::vector<Row> rows = table_of(comparison);
    std::size_t width = 0;
    for (const Row& row : rows) width = std::max(width, row[0].size());
    std::string text;
    for (const Row& row : rows) {
        text += fmt::format("{:{}}", row[0], width);
        for (const std::string& cell : std::span(row).subspan(1)) text += fmt::format(" {:>8}", cell);
        text += '\n';
    }
    return text + footnote(comparison) + '\n';
}

std::unique_ptr<Canvas> draw_sheet(const Comparison& comparison) {
    const std::vector<Row> rows = table_of(comparison);
    double label_width = Canvas::text_width("reference", text_size);
    for (const Row& row : rows) label_width = std::max(label_width, Canvas::text_width(row[0], text_size));
    label_width = std::ceil(label_width) + key_width;

    const Grid grid(comparison.entries.front().display, comparison.entries.size() + (comparison.reference ? 1 : 0),
                    label_width);
    const Box table{margin, grid.box().bottom() + margin, label_width + (std::ssize(rows[0]) - 1) * column_width,
                    std::ssize(rows) * row_height};
    const std::vector<std::string> notes =
        Canvas::wrapped(legend(comparison) + '\n' + footnote(comparison), note_size, table.width);
    const double plot_left = table.right() + 2 * margin;
    const Box plot{plot_left, table.top,
                   std::clamp(grid.box().right() - plot_left, least_plot_width, 2 * least_plot_width),
                   std::max(least_plot_height, table.height + margin + std::ssize(notes) * note_height)};

    const Box page{0, 0, std::max(grid.box().right(), plot.right()) + margin, plot.bottom() + margin};
    auto canvas = std::make_unique<Canvas>(page.width, page.height);
    canvas->fill(page, paper);
    canvas->text(comparison.title, {margin, 1.4 * margin}, {20, bright_ink});
    draw_pictures(*canvas, grid, comparison);
    draw_table(*canvas, table, rows);
    for (std::size_t line = 0; line < notes.size(); ++line)
        canvas->text(notes[line], {margin, table.bottom() + margin + line * note_height}, {note_size, dim_ink});
    draw_plot(*canvas, plot, series_of(comparison), dim_ink);
    return canvas;
}

}  // namespace lucida::cli
