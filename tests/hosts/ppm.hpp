#pragma once

#include <algorithm>
#include <cmath>
#include <sstream>
#include <string>

namespace lucida {

/// A picture with three bytes for each pixel.
struct Ppm {
    Ppm() = default;
    explicit Ppm(const std::string& file) {
        std::string magic;
        std::istringstream(file) >> magic >> width >> height;
        rgb = file.substr(file.size() - 3 * width * height);
    }

    std::string pixel(std::size_t x, std::size_t y) const { return rgb.substr(3 * (y * width + x), 3); }

    /// The mean difference of a byte. Pictures of different sizes are as far apart as can be.
    double distance_to(const Ppm& other) const {
        if (width != other.width || height != other.height) return 255;
        double sum = 0;
        for (std::size_t i = 0; i < rgb.size(); ++i)
            sum += std::abs(static_cast<unsigned char>(rgb[i]) - static_cast<unsigned char>(other.rgb[i]));
        return sum / static_cast<double>(rgb.size());
    }

    /// Whether the other lies somewhere in this one, pixel for pixel.
    bool contains(const Ppm& other) const {
        const auto row = [&](std::size_t y) {
            return std::string_view(other.rgb).substr(3 * y * other.width, 3 * other.width);
        };
        for (std::size_t at = rgb.find(row(0)); at != std::string::npos; at = rgb.find(row(0), at + 1)) {
            std::size_t y = 1;
            while (y < other.height &&
                   std::string_view(rgb).substr(std::min(at + 3 * y * width, rgb.size())).starts_with(row(y)))
                ++y;
            if (y == other.height) return true;
        }
        return false;
    }

    std::size_t width = 0;
    std::size_t height = 0;
    std::string rgb;
};

}  // namespace lucida
