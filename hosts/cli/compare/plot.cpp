#include "plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace lucida::cli {
namespace {

constexpr double label_size = 13;
constexpr std::size_t most_ticks = 8;

/// A logarithmic axis from one tick to another.
class Axis {
public:
    Axis(const std::vector<Series>& series, double Point::* coordinate) {
        double lowest = HUGE_VAL;
        double highest = 0;
        for (const Series& one : series) {
            for (const Point& point : one.points) {
                lowest = std::min(lowest, point.*coordinate);
                highest = std::max(highest, point.*coordinate);
            }
        }
        const auto round_up_to = [&](const std::vector<double>& leads, double decades) {
            ticks_.clear();
            for (double power = std::floor(std::log10(lowest)); ticks_.size() < 2 || ticks_.back() < highest;
                 power += decades) {
                for (const double lead : leads) {
                    const double tick = lead * std::pow(10, power);
                    if (tick <= lowest) ticks_.clear();
                    if (ticks_.size() < 2 || ticks_.back() < highest) ticks_.push_back(tick);
                }
            }
        };
        round_up_to({1, 2, 5}, 1);
        for (int decades = 1; ticks_.size() > most_ticks; ++decades) round_up_to({1}, decades);
    }

    const std::vector<double>& ticks() const { return ticks_; }
    /// From 0 to 1.
    double place_of(double value) const {
        return std::log(value / ticks_.front()) / std::log(ticks_.back() / ticks_.front());
    }

private:
    std::vector<double> ticks_;
};

}  // namespace

void draw_plot(Canvas& canvas, const Box& box, std::vector<Series> series, const Color& ink) {
    canvas.text("Error against time", {box.left, box.top + 14}, {15, ink});
    for (Series& one : series)
        std::erase_if(one.points, [](const Point& point) { return point.x <= 0 || point.y <= 0; });
    std::erase_if(series, [](const Series& one) { return one.points.empty(); });
    if (series.empty()) return canvas.text("None was measured.", {box.left, box.top + 44}, {label_size, ink});

    const Box area{box.left + 56, box.top + 42, box.width - 76, box.height - 70};
    const Axis time(series, &Point::x);
    const Axis error(series, &Point::y);
    const auto x_of = [&](double seconds) { return area.left + time.place_of(seconds) * area.width; };
    const auto y_of = [&](double share) { return area.bottom() - error.place_of(share) * area.height; };
    const Color grid{ink.red, ink.green, ink.blue, 0.25};
    for (const double tick : time.ticks()) {
        canvas.fill({std::round(x_of(tick)), area.top, 1, area.height}, grid);
        canvas.text(fmt::format("{:g} s", tick), {x_of(tick), area.bottom() + 16}, {label_size, ink, Align::center});
    }
    for (const double tick : error.ticks()) {
        canvas.fill({area.left, std::round(y_of(tick)), area.width, 1}, grid);
        canvas.text(fmt::format("{:g}%", 100 * tick), {area.left - 8, y_of(tick)}, {label_size, ink, Align::right});
    }
    for (Series& one : series) {
        for (Point& point : one.points) point = {x_of(point.x), y_of(point.y)};
        canvas.line(one.points, one.color, 2);
        for (const Point& point : one.points) canvas.dot(point, 3.5, one.color);
    }
}

}  // namespace lucida::cli
