#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lucida {

enum class PixelFormat : std::uint8_t { uint8, uint16, half, float32 };

constexpr std::size_t bytes_of(PixelFormat format) {
    return format == PixelFormat::uint8 ? 1 : format == PixelFormat::float32 ? 4 : 2;
}

/// Decoded pixels at the bit depth of their file, top row first. Every value is finite; alpha is not premultiplied.
struct Image {
    /// Spare bytes after the last pixel, because the kernels read four channels of every pixel.
    static constexpr std::size_t padding = 16;

    Image(int columns, int rows, int channel_count, PixelFormat pixel_format)
        : width(columns),
          height(rows),
          channels(channel_count),
          format(pixel_format),
          bytes(pixel_count() * pixel_bytes() + padding) {}

    std::size_t pixel_count() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
    std::size_t pixel_bytes() const { return static_cast<std::size_t>(channels) * bytes_of(format); }

    int width;
    int height;
    /// 1 is grey, 2 grey and alpha, 3 RGB, 4 RGBA.
    int channels;
    PixelFormat format;
    /// Whether the colours are sRGB-encoded, unless the scene says otherwise.
    bool srgb = false;
    std::vector<std::byte> bytes;
};

}  // namespace lucida
