#include "screen.hpp"

#include <algorithm>
#include <array>

namespace lucida::viewer {
namespace {

using cli::Box;
using cli::Canvas;
using cli::Color;

constexpr Color backdrop{0.2, 0.2, 0.21};
constexpr Color panel{0.09, 0.09, 0.1, 0.9};
constexpr Color alarm{0.6, 0.08, 0.08};
constexpr Color bright_ink{0.95, 0.95, 0.95};
constexpr Color dim_ink{0.68, 0.68, 0.7};
constexpr Color accent{1, 0.75, 0.3};

constexpr double text_size = 13;
constexpr double line_height = 19;
constexpr double padding = 8;
/// In bytes. Standard error has the rest.
constexpr std::size_t longest_message = 500;

constexpr std::array<std::array<const char*, 2>, 12> controls{{{"Drag, arrows", "Orbit"},
                                                               {"Right or Shift+drag", "Pan"},
                                                               {"Wheel, Page Up/Down", "Zoom"},
                                                               {"Shift+wheel", "Walk"},
                                                               {"R", "The scene's camera"},
                                                               {"1 to 0, Tab", "Integrator"},
                                                               {"+ and −", "Exposure"},
                                                               {"D", "Denoiser"},
                                                               {"S, Shift+S", "Save, save an EXR"},
                                                               {"F5", "Reload"},
                                                               {"H", "This help"},
                                                               {"Q", "Quit"}}};

/// Draws it above `bottom`, and returns its top.
double draw_message(Canvas& canvas, const std::string& message, double bottom, const Color& color) {
    if (message.empty()) return bottom;
    const double width = canvas.width();
    const auto lines = Canvas::wrapped(message.substr(0, longest_message), text_size, width - 2 * padding);
    const double height = std::ssize(lines) * line_height + padding;
    canvas.fill({0, bottom - height, width, height}, color);
    double y = bottom - height + (padding - line_height) / 2;
    for (const std::string& line : lines) canvas.text(line, {padding, y += line_height}, {text_size, bright_ink});
    return bottom - height;
}

}  // namespace

void draw_screen(Canvas& canvas, const Report& report) {
    const Box view{0, 0, 1.0 * canvas.width(), 1.0 * canvas.height() - status_height};
    canvas.fill({0, 0, view.width, view.height + status_height}, backdrop);
    if (report.picture && view.height > 0) canvas.image(*report.picture, view);

    canvas.fill({0, view.bottom(), view.width, status_height}, panel);
    const double middle = view.bottom() + status_height / 2.0;
    canvas.text(report.status, {padding, middle}, {text_size, bright_ink});
    const std::string hint = "H for help";
    if (Canvas::text_width(report.status + hint, text_size) + 4 * padding < view.width)
        canvas.text(hint, {view.right() - padding, middle}, {text_size, dim_ink, cli::Align::right});

    draw_message(canvas, report.notice, draw_message(canvas, report.error, view.bottom(), alarm), panel);
}

void draw_help(Canvas& canvas, const std::vector<std::string>& integrators, const std::string& current) {
    constexpr double meanings = 172;
    constexpr double numbers = 312;
    double widest = 0;
    for (const std::string& name : integrators) widest = std::max(widest, Canvas::text_width(name, text_size));
    const double rows = std::max(controls.size(), integrators.size());
    canvas.fill({padding, padding, numbers + 2 * padding + widest, rows * line_height + 2 * padding}, panel);

    const auto write = [&](const std::string& text, double x, std::size_t row, const Color& color) {
        canvas.text(text, {x, 2 * padding + (row + 0.5) * line_height}, {text_size, color});
    };
    for (std::size_t row = 0; row < controls.size(); ++row) {
        write(controls[row][0], 2 * padding, row, dim_ink);
        write(controls[row][1], meanings, row, bright_ink);
    }
    for (std::size_t row = 0; row < integrators.size(); ++row) {
        if (row < 10) write(std::to_string((row + 1) % 10), numbers, row, dim_ink);
        write(integrators[row], numbers + 2 * padding, row, integrators[row] == current ? accent : bright_ink);
    }
}

}  // namespace lucida::viewer
