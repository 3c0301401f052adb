// Shift and add (Ng et al. 2005). Through the point a of a lens that is focused at F, the pixel at v looks along
// v - a / F. So the ray that a lens focused at G would give it is at v + a (1 / F - 1 / G) in the view from a.
#include "film/refocus.hpp"

#include <algorithm>
#include <span>

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

#include "math/vector.hpp"

namespace lucida {
namespace {

/// Where the views lie along the film's width or height, in pixels.
struct Axis {
    struct Lookup {
        int first, second;
        double fraction;
        /// Whether the view reaches so far. If not, the pixels are those at its edge.
        bool is_inside;
    };

    int size() const { return pixels / views; }
    /// In radii of the aperture, to the right or downwards.
    double pinhole(int view) const { return (2.0 * view + 1) / views - 1; }

    /// The two pixels of a view around the middle of a pixel of the result.
    Lookup look_up(int view, int pixel) const {
        const double within = (pixel + 0.5) / size() + pinhole(view) * shift, length = 1.0 * pixels / views;
        const double first = std::ceil(1.0 * view * pixels / views) + (view > 0 ? bleed : 0);
        const double last = std::floor((view + 1.0) * pixels / views) - 1 - (view + 1 < views ? bleed : 0);
        const double position = min(max((view + within) * length - 0.5, first), max(last, 0.0));
        return {static_cast<int>(position), static_cast<int>(std::ceil(position)), position - std::floor(position),
                within >= 0 && within <= 1};
    }

    int pixels, views;
    /// How many pixels at a view's edge the pixel filter has mixed with the next view.
    int bleed;
    /// In lengths of a view, for the pinhole at the aperture's rim.
    double shift;
};

/// For each view, row by row, how much of a round aperture lies in its cell. The radius is a share of the field's.
std::vector<double> aperture_shares(int columns, int rows, double radius) {
    // Vogel's spiral spreads the points evenly.
    constexpr int points = 1 << 17;
    constexpr double golden_angle = 2 * std::numbers::pi / square(std::numbers::phi);
    std::vector<double> shares(std::size_t{1} * columns * rows);
    for (int i = 0; i < points; ++i) {
        const double distance = max(radius, 1e-6) * std::sqrt((i + 0.5) / points);
        const auto cell = [&](double along, int count) { return static_cast<int>((1 + distance * along) / 2 * count); };
        shares[cell(std::sin(i * golden_angle), rows) * columns + cell(std::cos(i * golden_angle), columns)] += 1;
    }
    return shares;
}

std::vector<float> shift_and_add(const Picture& field, const Axis& across, const Axis& down, double radius) {
    // What a view has not seen counts only where no other has seen it either.
    constexpr double weight_outside = 1e-9;
    const std::vector<double> shares = aperture_shares(across.views, down.views, radius);
    std::vector<float> rgba;
    for (int y = 0; y < down.size(); ++y) {
        for (int x = 0; x < across.size(); ++x) {
            std::array<double, 4> sums{};
            double total = 0;
            for (int view = 0; view < std::ssize(shares); ++view) {
                if (shares[view] == 0) continue;
                const Axis::Lookup u = across.look_up(view % across.views, x), v = down.look_up(view / across.views, y);
                const double weight = shares[view] * (u.is_inside && v.is_inside ? 1 : weight_outside);
                total += weight;
                for (std::size_t channel = 0; channel < 4; ++channel) {
                    const auto in_row = [&](std::size_t row) {
                        const float* values = &field.rgba[4 * row * field.width + channel];
                        return mix<double>(values[4 * u.first], values[4 * u.second], u.fraction);
                    };
                    sums[channel] += weight * mix(in_row(v.first), in_row(v.second), v.fraction);
                }
            }
            for (const double sum : sums) rgba.push_back(static_cast<float>(sum / total));
        }
    }
    return rgba;
}

/// Empty if there is no such entry.
std::string_view entry_of(const Picture& picture, std::string_view key) {
    const auto found = std::ranges::find(picture.metadata, key, [](const auto& entry) { return entry.first; });
    return found == picture.metadata.end() ? std::string_view() : found->second;
}

/// An entry of the form "2" or "[2, 3]", whose numbers are above zero.
Vector2d numbers_of(const Picture& field, std::string_view key, const Location& where) {
    const auto words = OIIO::Strutil::splits(OIIO::Strutil::strip(entry_of(field, key), "[]"), ",");
    const auto number = [&](std::size_t index) {
        const double value = words.empty() ? 0 : OIIO::Strutil::stod(words[std::min(index, words.size() - 1)]);
        if (value > 0 && std::isfinite(value)) return value;
        throw InputError(where, "it is no light field; render one with a light_field camera, and keep it as an EXR");
    };
    return {number(0), number(1)};
}

}  // namespace

Picture refocus(const Picture& field, const Focusing& focusing, const Location& where) {
    const Vector2d views = numbers_of(field, "camera.views", where);
    const Vector2d half_size = numbers_of(field, "camera.half_size", where);
    const double own_focus = numbers_of(field, "camera.focus_distance", where).x;
    const double own_radius = numbers_of(field, "camera.aperture_radius", where).x;
    if (numbers_of(field, "film.size", where) != Vector2d{1.0 * field.width, 1.0 * field.height})
        throw InputError(where, "the light field is cropped, so some of its views are missing");
    if (views.x > field.width || views.y > field.height || min(views.x, views.y) < 1) {
        throw InputError(
            where, fmt::format("{}x{} pixels cannot hold {}x{} views", field.width, field.height, views.x, views.y));
    }

    const double focus = focusing.focus_distance.value_or(own_focus);
    const double radius = focusing.aperture_radius.value_or(own_radius);
    if (!(focus >= 1e-12)) throw InputError({}, fmt::format("the focus distance must be above 0, and not {:g}", focus));
    // The camera holds its radius in single precision.
    if (!(radius >= 0) || radius > own_radius * (1 + 4.0 * unit_roundoff)) {
        throw InputError(where,
                         fmt::format("the aperture's radius must be from 0 to this light field's {:g}, and not {:g}",
                                     own_radius, radius));
    }

    const int bleed = entry_of(field, "film.filter") == "box" ? 0 : 1;
    const double shift = own_radius * (1 / own_focus - 1 / focus) / 2;
    const Axis across{field.width, static_cast<int>(views.x), bleed, shift / half_size.x};
    const Axis down{field.height, static_cast<int>(views.y), bleed, shift / half_size.y};
    const auto view = std::ranges::find(view_names, entry_of(field, "film.view"));
    return {.width = across.size(),
            .height = down.size(),
            .rgba = shift_and_add(field, across, down, min(radius / own_radius, 1.0)),
            .view = view == view_names.end() ? field.view : static_cast<ViewTransform>(view - view_names.begin()),
            .metadata = {{"refocus.focus_distance", fmt::to_string(focus)},
                         {"refocus.aperture_radius", fmt::to_string(radius)}}};
}

}  // namespace lucida
