// Reads images at their own bit depth.
#pragma once

#include <cstring>

#include "image/texels.hpp"
#include "math/records.simd.hpp"
#include "sampling/bilinear.simd.hpp"

namespace lucida {

inline Float srgb_to_linear(Float value) {
    return select(value <= 0.04045F, value / 12.92F, power((value + 0.055F) / 1.055F, 2.4F));
}

/// One image in each lane, all of one format.
class Texels {
public:
    /// `source(lane)` gives each lane's TexelSource.
    template <class Source>
    Texels(TexelFormat format, Source source) : format_(format) {
        const auto sources = for_each_lane(source);
        bytes_ = for_each_lane([&](std::size_t lane) { return sources[lane].bytes; });
        width_ = from_lanes([&](std::size_t lane) { return sources[lane].width; });
        height_ = from_lanes([&](std::size_t lane) { return sources[lane].height; });
    }
    explicit Texels(const Image& image) : Texels(format_of(image), [&](std::size_t) { return source_of(image); }) {}

    /// Row 0 is at the top.
    Color at(UInt x, UInt y) const {
        const Color color = decode(addresses_of(x, y));
        return format_.channels < 3 || format_.alpha ? Color::all(color.x) : color;
    }

    /// Bilinear, with (0, 0) at the upper left corner and (1, 1) at the lower right.
    Color interpolate(const Vec2& point, Wrap across, Wrap down) const {
        const Neighbours columns = neighbours(point.x, width_, across), rows = neighbours(point.y, height_, down);
        // Then both rows are on their way from memory at once.
        for (const std::byte* address : addresses_of(columns.first, rows.second)) hwy::Prefetch(address);
        return bilinear(columns, rows, [&](UInt x, UInt y) { return at(x, y); });
    }

    Color nearest(const Vec2& point, Wrap across, Wrap down) const {
        const auto nearer = [](const Neighbours& cells) {
            return select(cells.fraction < 0.5F, cells.first, cells.second);
        };
        return at(nearer(neighbours(point.x, width_, across)), nearer(neighbours(point.y, height_, down)));
    }

private:
    using Addresses = PerLane<const std::byte*>;

    HWY_INLINE Addresses addresses_of(UInt x, UInt y) const {
        const auto pixels = (y * truncate(width_) + x).per_lane();
        const std::size_t stride = format_.channels * bytes_of(format_.format);
        const std::size_t offset = format_.alpha ? stride - bytes_of(format_.format) : 0;
        return for_each_lane([&](std::size_t lane) { return bytes_[lane] + pixels[lane] * stride + offset; });
    }

    HWY_INLINE static UInt word_at(const Addresses& addresses, std::size_t offset) {
        return from_lanes([&](std::size_t lane) {
            std::uint32_t word = 0;
            std::memcpy(&word, addresses[lane] + offset, sizeof word);
            return word;
        });
    }

    static Float half_to_float(UInt bits) {
        constexpr hn::Rebind<std::uint16_t, decltype(float_tag)> bits_tag;
        constexpr hn::Rebind<hwy::float16_t, decltype(float_tag)> half_tag;
        return hn::PromoteTo(float_tag, hn::BitCast(half_tag, hn::TruncateTo(bits_tag, bits.raw)));
    }

    Color decode(const Addresses& addresses) const {
        if (format_.format == PixelFormat::uint8) {
            const UInt word = word_at(addresses, 0);
            const float* codes = srgb_codes().data();
            const auto channel = [&](UInt code) { return format_.srgb ? gather(codes, code) : to_float(code) / 255; };
            return {channel(word & 0xff), channel((word >> 8) & 0xff), channel((word >> 16) & 0xff)};
        }
        const Color color = decode_wide(addresses);
        return format_.srgb ? Color{srgb_to_linear(color.x), srgb_to_linear(color.y), srgb_to_linear(color.z)} : color;
    }

    Color decode_wide(const Addresses& addresses) const {
        if (format_.format == PixelFormat::float32) {
            return load3(
                for_each_lane([&](std::size_t lane) { return reinterpret_cast<const float*>(addresses[lane]); }));
        }
        const UInt red_green = word_at(addresses, 0);
        const auto channel = [&](UInt bits) {
            return format_.format == PixelFormat::half ? half_to_float(bits) : to_float(bits) / 65535;
        };
        return {channel(red_green & 0xffff), channel(red_green >> 16), channel(word_at(addresses, 4) & 0xffff)};
    }

    TexelFormat format_;
    Addresses bytes_;
    Float width_, height_;
};

}  // namespace lucida
