#pragma once

#include <array>

#include "image/image.hpp"

namespace lucida {

/// How the bytes of a pixel become a linear colour. All lanes of a lookup share it.
struct TexelFormat {
    PixelFormat format = PixelFormat::uint8;
    std::uint8_t channels = 0;
    bool srgb = false;
    /// Reads the last channel, as a grey.
    bool alpha = false;

    friend auto operator<=>(const TexelFormat&, const TexelFormat&) = default;
};

/// Where an image's pixels are. Each lane of a lookup may have its own.
struct TexelSource {
    const std::byte* bytes = nullptr;
    float width = 0;
    float height = 0;
};

inline TexelFormat format_of(const Image& image) {
    return {image.format, static_cast<std::uint8_t>(image.channels), image.srgb};
}
inline TexelSource source_of(const Image& image) {
    return {image.bytes.data(), static_cast<float>(image.width), static_cast<float>(image.height)};
}

/// The linear value of each 8-bit sRGB code.
const std::array<float, 256>& srgb_codes();

}  // namespace lucida
