#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "renderer.hpp"

namespace lucida::cli {

/// In sRGB, from 0 to 1.
struct Color {
    double red = 0, green = 0, blue = 0, alpha = 1;
};

/// In pixels, from the upper left corner.
struct Point {
    double x = 0, y = 0;
};

struct Box {
    double left = 0, top = 0, width = 0, height = 0;

    double right() const { return left + width; }
    double bottom() const { return top + height; }
};

enum class Align : std::uint8_t { left, center, right };

struct TextStyle {
    double size = 15;
    Color color;
    Align align = Align::left;
};

/// A picture to draw on, which starts out clear.
class Canvas {
public:
    /// Throws if it is larger than 32,767 pixels in either direction.
    Canvas(int width, int height);
    ~Canvas();

    void fill(const Box& box, const Color& color);
    void line(const std::vector<Point>& points, const Color& color, double thickness);
    void dot(const Point& center, double radius, const Color& color);
    /// Stretches a "display" pass over the box. Larger pixels stay sharp, so that noise looks as it is.
    void image(const Image& display, const Box& box);
    /// One line, whose letters are centred on the height of `at`. Bytes that are not UTF-8 show as a mark.
    void text(const std::string& line, const Point& at, const TextStyle& style);

    int width() const;
    int height() const;
    /// 0xAARRGGBB, premultiplied, top row first.
    std::span<const std::uint32_t> pixels() const;

    static double text_width(const std::string& line, double size);
    /// Breaks a text into lines that are at most so wide, at spaces where it can.
    static std::vector<std::string> wrapped(const std::string& text, double size, double width);

private:
    struct Context;
    std::unique_ptr<Context> context_;
};

}  // namespace lucida::cli
