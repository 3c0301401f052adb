#include "image_files.hpp"

#include <cmath>
#include <filesystem>
#include <fstream>

#include <OpenImageIO/color.h>
#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <fmt/format.h>

#include "errors.hpp"

namespace lucida::cli {
namespace {

namespace fs = std::filesystem;

/// In memory, because not every encoder notices a full disk.
std::vector<unsigned char> encoded(const Canvas& sheet, const std::string& path) {
    OIIO::ImageSpec spec(sheet.width(), sheet.height(), 3, OIIO::TypeUInt8);
    spec["Software"] = "Lucida";
    spec["CompressionQuality"] = 95;
    spec["jpeg:subsampling"] = "4:4:4";
    const std::string name = "sheet" + fs::path(path).extension().string();
    OIIO::Filesystem::IOVecOutput bytes;
    const auto output = OIIO::ImageOutput::create(name, &bytes);
    const auto fail = [&] {
        return std::runtime_error(
            fmt::format("{}: cannot encode the sheet: {}", path, output ? output->geterror() : OIIO::geterror()));
    };
    if (!output || !output->open(name, spec)) throw fail();

    std::vector<std::uint8_t> srgb;
    srgb.reserve(3 * sheet.pixels().size());
    for (const std::uint32_t pixel : sheet.pixels()) {
        for (const int shift : {16, 8, 0}) srgb.push_back(pixel >> shift & 0xff);
    }
    const auto write_linear = [&] {
        std::vector<float> linear(srgb.size());
        std::ranges::transform(srgb, linear.begin(), [](float byte) { return OIIO::sRGB_to_linear(byte / 255); });
        return output->write_image(OIIO::TypeFloat, linear.data());
    };
    const bool holds_light = output->spec().format.is_floating_point();
    if (!(holds_light ? write_linear() : output->write_image(OIIO::TypeUInt8, srgb.data())) || !output->close())
        throw fail();
    return bytes.buffer();
}

}  // namespace

Image read_reference(const std::string& path, int width, int height) {
    const auto refuse = [&](const std::string& cause) {
        return BadInput(fmt::format("{}: cannot use the reference: {}", path, cause));
    };
    if (std::error_code error; !fs::is_regular_file(path, error))
        throw refuse(error ? error.message() : "it is no file");
    const auto input = OIIO::ImageInput::open(path);
    if (!input) throw refuse(OIIO::geterror());
    const OIIO::ImageSpec& spec = input->spec();
    if (!spec.format.is_floating_point() || spec.nchannels < 3 || spec.depth != 1) {
        throw refuse("it must hold linear RGB, as an EXR does");
    }
    if (spec.width != width || spec.height != height) {
        throw refuse(fmt::format("it has {}x{} pixels, and the render {}x{}", spec.width, spec.height, width, height));
    }
    Image image{width, height, std::vector<float>(4 * spec.image_pixels(), 1)};
    if (!input->read_image(0, 0, 0, 3, OIIO::TypeFloat, image.rgba.data(), 4 * sizeof(float))) {
        throw refuse(input->geterror());
    }
    if (!std::ranges::all_of(image.rgba, [](float value) { return std::isfinite(value); })) {
        throw refuse("some of its pixels are not finite");
    }
    return image;
}

void write_sheet(const Canvas& sheet, const std::string& path) {
    const std::vector<unsigned char> bytes = encoded(sheet, path);
    fs::path target = path;
    while (fs::is_symlink(target)) target = target.parent_path() / fs::read_symlink(target);
    const fs::path draft = target.parent_path() / OIIO::Filesystem::unique_path(".lucida-%%%%%%%%%%%%");

    std::ofstream file(draft, std::ios::binary);
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    file.close();
    std::error_code error(file ? 0 : errno, std::generic_category());
    if (!error && fs::exists(target)) fs::permissions(draft, fs::status(target).permissions(), error);
    if (!error) fs::rename(draft, target, error);
    if (!error) return;
    const std::string cause = error.message();
    fs::remove(draft, error);
    throw std::runtime_error(fmt::format("{}: cannot write the sheet: {}", path, cause));
}

}  // namespace lucida::cli
