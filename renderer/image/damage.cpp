#include "image/damage.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <zlib.h>

namespace lucida {
namespace {

std::uint32_t read_big_endian(std::istream& file, int bytes) {
    std::uint32_t number = 0;
    for (int byte = 0; byte < bytes; ++byte) number = number << 8 | static_cast<std::uint8_t>(file.get());
    return number;
}

uLong extend_checksum(uLong checksum, const char* bytes, std::streamsize count) {
    return crc32(checksum, reinterpret_cast<const Bytef*>(bytes), static_cast<uInt>(count));
}

}  // namespace

bool is_whole_png(std::istream& file) {
    constexpr int signature_bytes = 8;
    file.seekg(signature_bytes);
    std::vector<char> buffer(65536);
    std::string type(4, ' ');
    while (type != "IEND") {
        std::streamsize left = read_big_endian(file, 4);
        file.read(type.data(), std::ssize(type));
        uLong checksum = extend_checksum(0, type.data(), std::ssize(type));
        for (; file && left > 0; left -= file.gcount()) {
            file.read(buffer.data(), std::min(left, std::ssize(buffer)));
            checksum = extend_checksum(checksum, buffer.data(), file.gcount());
        }
        const bool is_optional = type[0] >= 'a';
        if ((read_big_endian(file, 4) != checksum && !is_optional) || !file) return false;
    }
    return true;
}

bool is_plausible_jpeg(std::istream& file) {
    constexpr int progressive_frame = 0xc2;
    constexpr int start_of_scan = 0xda;
    // A block of 8 x 8 pixels takes at least one bit.
    constexpr std::uintmax_t most_pixels_per_byte = 512;
    file.ignore(2);
    while (file.get() == 0xff) {
        const int marker = file.get();
        const std::streamsize length = read_big_endian(file, 2);
        if (marker == start_of_scan || length < 2) break;
        if (marker == progressive_frame) {
            file.ignore(1);
            const std::uintmax_t height = read_big_endian(file, 2);
            const std::uintmax_t width = read_big_endian(file, 2);
            const auto size = static_cast<std::uintmax_t>(file.seekg(0, std::ios::end).tellg());
            return height * width <= most_pixels_per_byte * size;
        }
        file.ignore(length - 2);
    }
    return true;
}

bool is_harmless_jpeg_complaint(std::string_view complaint, std::istream& file) {
    constexpr std::array quirks{"extraneous bytes before marker", "Invalid SOS parameters", "unknown JFIF revision"};
    const auto is_named = [&](const char* quirk) { return complaint.find(quirk) != std::string_view::npos; };
    if (std::ranges::none_of(quirks, is_named)) return false;

    // Only the first complaint is made, so a quirk can hide a cut. The end-of-image marker tells.
    file.seekg(-2, std::ios::end);
    return file.get() == 0xff && file.get() == 0xd9;
}

}  // namespace lucida
