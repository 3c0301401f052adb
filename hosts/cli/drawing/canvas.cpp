#include "drawing/canvas.hpp"

#include <cmath>
#include <numbers>

#include <cairo-ft.h>
#include <nlohmann/json.hpp>

extern "C" {
extern const unsigned char lucida_font[];
extern const long lucida_font_size;
}

namespace lucida::cli {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

/// Half the height of a capital, for a size of 1.
constexpr double half_capital = 0.365;

Surface make_surface(int width, int height) {
    Surface surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height), cairo_surface_destroy);
    if (const cairo_status_t status = cairo_surface_status(surface.get())) {
        throw std::runtime_error(std::string("cannot draw: ") + cairo_status_to_string(status));
    }
    return surface;
}

/// Rows of four-byte pixels have no padding.
std::span<std::uint32_t> pixels_of(cairo_surface_t* surface) {
    cairo_surface_flush(surface);
    return {reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface)),
            static_cast<std::size_t>(cairo_image_surface_get_width(surface) * cairo_image_surface_get_height(surface))};
}

/// Never freed, since Cairo's caches may hold it until the end.
cairo_font_face_t* font() {
    static cairo_font_face_t* const loaded = [] {
        FT_Library library = nullptr;
        FT_Face face = nullptr;
        if (FT_Init_FreeType(&library) || FT_New_Memory_Face(library, lucida_font, lucida_font_size, 0, &face)) {
            throw std::runtime_error("cannot read the built-in font");
        }
        return cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_TARGET_LIGHT);
    }();
    return loaded;
}

/// Cairo would draw nothing more after bytes that are not UTF-8, which a file's name may have.
std::string as_utf8(const std::string& text) {
    return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

struct Canvas::Context {
    Context(int width, int height) : surface(make_surface(width, height)) { cairo_set_font_face(cairo, font()); }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { cairo_destroy(cairo); }

    void use(const Color& color) const {
        cairo_set_source_rgba(cairo, color.red, color.green, color.blue, color.alpha);
    }

    Surface surface;
    cairo_t* cairo = cairo_create(surface.get());
};

Canvas::Canvas(int width, int height) : context_(std::make_unique<Context>(width, height)) {}
Canvas::~Canvas() = default;

void Canvas::fill(const Box& box, const Color& color) {
    context_->use(color);
    cairo_rectangle(context_->cairo, box.left, box.top, box.width, box.height);
    cairo_fill(context_->cairo);
}

void Canvas::line(const std::vector<Point>& points, const Color& color, double thickness) {
    context_->use(color);
    for (const Point& point : points) cairo_line_to(context_->cairo, point.x, point.y);
    cairo_set_line_width(context_->cairo, thickness);
    cairo_stroke(context_->cairo);
}

void Canvas::dot(const Point& center, double radius, const Color& color) {
    context_->use(color);
    cairo_arc(context_->cairo, center.x, center.y, radius, 0, 2 * std::numbers::pi);
    cairo_fill(context_->cairo);
}

void Canvas::image(const Image& display, const Box& box) {
    const Surface source = make_surface(display.width, display.height);
    const float* rgba = display.rgba.data();
    for (std::uint32_t& pixel : pixels_of(source.get())) {
        const auto byte = [&](float value) { return static_cast<std::uint32_t>(std::lrint(value * rgba[3] * 255)); };
        pixel = byte(1) << 24 | byte(rgba[0]) << 16 | byte(rgba[1]) << 8 | byte(rgba[2]);
        rgba += 4;
    }
    cairo_surface_mark_dirty(source.get());

    cairo_t* cairo = context_->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, box.left, box.top);
    cairo_scale(cairo, box.width / display.width, box.height / display.height);
    cairo_set_source_surface(cairo, source.get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
}

void Canvas::text(const std::string& line, const Point& at, const TextStyle& style) {
    const double before = text_width(line, style.size) * static_cast<int>(style.align) / 2;
    context_->use(style.color);
    cairo_set_font_size(context_->cairo, style.size);
    cairo_move_to(context_->cairo, std::round(at.x - before), std::round(at.y + half_capital * style.size));
    cairo_show_text(context_->cairo, as_utf8(line).c_str());
    cairo_new_path(context_->cairo);
}

int Canvas::width() const { return cairo_image_surface_get_width(context_->surface.get()); }
int Canvas::height() const { return cairo_image_surface_get_height(context_->surface.get()); }
std::span<const std::uint32_t> Canvas::pixels() const { return pixels_of(context_->surface.get()); }

double Canvas::text_width(const std::string& line, double size) {
    const Context scratch(1, 1);
    cairo_text_extents_t extents{};
    cairo_set_font_size(scratch.cairo, size);
    cairo_text_extents(scratch.cairo, as_utf8(line).c_str(), &extents);
    return extents.x_advance;
}

std::vector<std::string> Canvas::wrapped(const std::string& text, double size, double width) {
    std::vector<std::string> lines(1);
    for (const char byte : text) {
        const bool starts_letter = (byte & 0xc0) != 0x80;
        if (byte == '\n') {
            lines.emplace_back();
            continue;
        }
        if (std::string& line = lines.back(); starts_letter && text_width(line, size) + size > width) {
            const std::size_t space = line.rfind(' ');
            std::string rest = space == std::string::npos ? "" : line.substr(space + 1);
            line.resize(line.size() - rest.size());
            lines.push_back(std::move(rest));
        }
        lines.back() += byte;
    }
    return lines;
}

}  // namespace lucida::cli
