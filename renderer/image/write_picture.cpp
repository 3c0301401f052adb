#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

#include "image/image_file.hpp"
#include "image/view_transform.hpp"
#include "platform/file.hpp"

namespace lucida {
namespace {

enum class Encoding : std::uint8_t { exact, shared_exponent, srgb, srgb_with_alpha };

struct FileFormat {
    std::string_view extension;
    Encoding encoding;
    /// In OpenImageIO's words; empty leaves the choice to it.
    std::string_view compression;
};

constexpr std::array<FileFormat, 8> file_formats{{{".exr", Encoding::exact, "zip:1"},
                                                  {".png", Encoding::srgb_with_alpha, ""},
                                                  {".jpg", Encoding::srgb, "jpeg:95"},
                                                  {".jpeg", Encoding::srgb, "jpeg:95"},
                                                  {".tif", Encoding::srgb_with_alpha, "zip"},
                                                  {".tiff", Encoding::srgb_with_alpha, "zip"},
                                                  {".hdr", Encoding::shared_exponent, ""},
                                                  {".ppm", Encoding::srgb, ""}}};

const FileFormat& format_of(const std::string& path) {
    const std::string extension = std::filesystem::path(path).extension().string();
    std::vector<std::string_view> known;
    for (const FileFormat& format : file_formats) {
        if (OIIO::Strutil::iequals(format.extension, extension)) return format;
        known.push_back(format.extension);
    }
    throw InputError(Location::of_file(path), fmt::format("unknown image format {}; the name must end in one of {}",
                                                          in_quotes(extension), OIIO::Strutil::join(known, ", ")));
}

/// NaN gives zero.
float clamped(float value, float largest) { return value > 0 ? std::min(value, largest) : 0; }

std::uint8_t to_byte(float value) { return static_cast<std::uint8_t>(std::lround(clamped(value, 1) * 255)); }

bool is_opaque(const Picture& picture) {
    for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) {
        if (to_byte(picture.rgba[alpha]) != 255) return false;
    }
    return true;
}

/// Radiance's format has no sign, and no exponent above 127.
std::vector<float> positive_rgb(const Picture& picture) {
    std::vector<float> rgb;
    rgb.reserve(picture.rgba.size() / 4 * 3);
    for (std::size_t index = 0; index < picture.rgba.size(); ++index) {
        if (index % 4 != 3) rgb.push_back(clamped(picture.rgba[index], 0x1p126F));
    }
    return rgb;
}

/// Each pixel's RGBA, followed by its values in each layer.
std::vector<float> with_layers(const Picture& picture) {
    std::size_t count = picture.rgba.size();
    for (const PassLayer& layer : picture.layers) count += layer.values.size();
    std::vector<float> values(count);
    auto next = values.begin();
    for (std::size_t pixel = 0; pixel < picture.rgba.size() / 4; ++pixel) {
        next = std::copy_n(&picture.rgba[4 * pixel], 4, next);
        for (const PassLayer& layer : picture.layers)
            next = std::copy_n(&layer.values[layer.channels.size() * pixel], layer.channels.size(), next);
    }
    return values;
}

std::vector<std::string> exr_channel_names(const Picture& picture) {
    std::vector<std::string> names{"R", "G", "B", "A"};
    for (const PassLayer& layer : picture.layers) {
        for (const char channel : layer.channels) names.push_back(fmt::format("{}.{}", layer.name, channel));
    }
    return names;
}

/// An EXR gets an attribute for each entry. The other formats have room for a description at most.
OIIO::ImageSpec with_metadata(OIIO::ImageSpec spec, const Picture& picture, Encoding encoding) {
    spec["Software"] = "Lucida";
    std::vector<std::string> described;
    for (const auto& [name, value] : picture.metadata) {
        if (encoding == Encoding::exact) {
            spec.attribute("lucida:" + name, value);
        } else {
            described.push_back(fmt::format("{}={}", name, value));
        }
    }
    if (!described.empty()) spec["ImageDescription"] = OIIO::Strutil::join(described, "; ");
    return spec;
}

/// Given several rows at once, the TIFF writer starts threads whatever it was told.
template <class T>
bool write_rows(OIIO::ImageOutput& output, const std::vector<T>& values) {
    const int height = output.spec().height;
    const std::ptrdiff_t row_size = std::ssize(values) / height;
    for (int y = 0; y < height; ++y) {
        if (!output.write_scanline(y, 0, OIIO::TypeDescFromC<T>::value(), values.data() + y * row_size)) return false;
    }
    return true;
}

/// Encodes in memory, because not every encoder notices a full disk.
template <class T>
void save(const Picture& picture, const std::vector<T>& values, const FileFormat& format, const std::string& path) {
    const int channels = static_cast<int>(values.size() / (picture.rgba.size() / 4));
    OIIO::ImageSpec spec = with_metadata({picture.width, picture.height, channels, OIIO::TypeDescFromC<T>::value()},
                                         picture, format.encoding);
    if (format.encoding == Encoding::exact) spec.channelnames = exr_channel_names(picture);
    if (!format.compression.empty()) spec["compression"] = std::string(format.compression);
    spec["oiio:ColorSpace"] = std::is_integral_v<T> ? "srgb_rec709_scene" : "lin_rec709_scene";
    if (std::is_integral_v<T>) spec["oiio:UnassociatedAlpha"] = 1;
    if (format.compression.starts_with("jpeg")) spec["jpeg:subsampling"] = "4:4:4";

    OIIO::Filesystem::IOVecOutput encoded;
    const std::string name = fmt::format("picture{}", format.extension);
    const auto output = OIIO::ImageOutput::create(name, &encoded);
    if (output) output->threads(1);
    if (!output || !output->open(name, spec) || !write_rows(*output, values) || !output->close()) {
        throw std::runtime_error(
            fmt::format("{}: cannot encode the picture: {}", path, output ? output->geterror() : OIIO::geterror()));
    }
    replace_file(path, std::as_bytes(std::span(encoded.buffer())));
}

}  // namespace

std::vector<std::uint8_t> display_bytes(const Picture& picture, bool with_alpha) {
    // Far above white in every view, and far below where their arithmetic overflows.
    constexpr float brightest = 65'504;
    const DisplayEncoder encode = make_display_encoder(picture.view);
    const auto width = static_cast<std::size_t>(picture.width);
    std::vector<float> rgb(3 * width);
    std::vector<std::uint8_t> bytes;
    bytes.reserve(picture.rgba.size());
    for (std::span rest(picture.rgba); !rest.empty(); rest = rest.subspan(4 * width)) {
        const auto alpha = [&](std::size_t x) { return clamped(rest[4 * x + 3], 1); };
        for (std::size_t x = 0; x < width; ++x) {
            const float scale = with_alpha && alpha(x) > 0 ? 1 / alpha(x) : 1;
            for (std::size_t c = 0; c < 3; ++c) rgb[3 * x + c] = clamped(rest[4 * x + c] * scale, brightest);
        }
        encode(rgb);
        for (std::size_t x = 0; x < width; ++x) {
            for (std::size_t c = 0; c < 3; ++c) bytes.push_back(to_byte(rgb[3 * x + c]));
            if (with_alpha) bytes.push_back(to_byte(alpha(x)));
        }
    }
    return bytes;
}

void check_picture_path(const std::string& path) {
    if (path.empty()) throw InputError({}, "the picture's file name is empty");
    if (const auto cause = why_unwritable(path)) {
        throw InputError(Location::of_file(path), "cannot write the picture: " + *cause);
    }
    format_of(path);
}

bool holds_layers(const std::string& path) { return format_of(path).encoding == Encoding::exact; }

void write_picture(const Picture& picture, const std::string& path) {
    if (picture.width < 1 || picture.height < 1 ||
        std::ssize(picture.rgba) != std::ptrdiff_t{4} * picture.width * picture.height) {
        throw std::invalid_argument("the picture is empty, or does not match its size");
    }
    check_picture_path(path);
    const FileFormat& format = format_of(path);
    switch (format.encoding) {
        case Encoding::exact:
            if (picture.layers.empty()) return save(picture, picture.rgba, format, path);
            return save(picture, with_layers(picture), format, path);
        case Encoding::shared_exponent: return save(picture, positive_rgb(picture), format, path);
        case Encoding::srgb: return save(picture, display_bytes(picture, false), format, path);
        case Encoding::srgb_with_alpha: return save(picture, display_bytes(picture, !is_opaque(picture)), format, path);
    }
}

}  // namespace lucida
