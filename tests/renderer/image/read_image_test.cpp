#include <cstring>
#include <limits>
#include <sstream>

#include <OpenImageIO/imageio.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "image/damage.hpp"
#include "image/image_file.hpp"
#include "support/temporary_folder.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
using OIIO::ImageSpec;
using OIIO::TypeDesc;

namespace {

std::string make_image(const std::string& path, const ImageSpec& spec, const std::vector<float>& values) {
    const auto output = OIIO::ImageOutput::create(path);
    REQUIRE(output->open(path, spec));
    REQUIRE(output->write_image(TypeDesc::FLOAT, values.data()));
    REQUIRE(output->close());
    return path;
}

std::vector<float> noise(std::size_t count) {
    std::mt19937 random(1);
    std::vector<float> values(count);
    for (float& value : values) value = static_cast<float>(random() % 256) / 256;
    return values;
}

template <class T>
std::vector<T> values_of(const Image& image) {
    REQUIRE(bytes_of(image.format) == sizeof(T));
    REQUIRE(image.bytes.size() == image.pixel_count() * image.pixel_bytes() + Image::padding);
    std::vector<T> values(image.pixel_count() * static_cast<std::size_t>(image.channels));
    std::memcpy(values.data(), image.bytes.data(), values.size() * sizeof(T));
    return values;
}

bool passes(bool (*check)(std::istream&), const std::string& contents) {
    std::istringstream stream(contents);
    return check(stream);
}

using Bytes = std::vector<std::uint8_t>;

}  // namespace

TEST_CASE("An image is read top row first, whatever its extension", "[image]") {
    const TemporaryFolder folder;
    const Image image = read_image(folder.write(GENERATE("a.ppm", "木 1.JPG", "a"), "P6 1 2 255\nabcdef"), {});
    CHECK(image.width == 1);
    CHECK(image.height == 2);
    CHECK(image.srgb);
    CHECK(values_of<std::uint8_t>(image) == Bytes{'a', 'b', 'c', 'd', 'e', 'f'});
}

TEST_CASE("An image in memory is read as its file is", "[image]") {
    const TemporaryFolder folder;
    const std::string name = GENERATE("a.png", "a.jpg", "a.exr", "a.hdr", "a.webp", "a.bmp", "a.gif", "a.ppm", "a.tga");
    CAPTURE(name);
    const Image from_file = read_image(make_image(folder / name, {32, 32, 3, TypeDesc::UINT8}, noise(3072)), {});
    const std::string contents = folder.read(name);
    const std::span bytes = std::as_bytes(std::span(contents));
    CHECK((read_image(bytes, {}).bytes == from_file.bytes));
    CHECK_THROWS_WITH(read_image(bytes.first(bytes.size() / 2), {}), ContainsSubstring("the image data"));
    CHECK_THROWS_AS(read_image(bytes.first(0), {}), InputError);
}

TEST_CASE("A TIFF in memory is refused", "[image]") {
    const TemporaryFolder folder;
    make_image(folder / "a.tif", {1, 1, 1, TypeDesc::UINT8}, {0});
    const std::string contents = folder.read("a.tif");
    CHECK_THROWS_WITH(read_image(std::as_bytes(std::span(contents)), {}), ContainsSubstring("only from a file"));
}

TEST_CASE("An image keeps its bit depth and its channels", "[image]") {
    const TemporaryFolder folder;
    const auto [name, type, format, srgb] = GENERATE(
        table<std::string, TypeDesc, PixelFormat, bool>({{"a.png", TypeDesc::UINT8, PixelFormat::uint8, true},
                                                         {"a.png", TypeDesc::UINT16, PixelFormat::uint16, true},
                                                         {"a.tga", TypeDesc::UINT8, PixelFormat::uint8, true},
                                                         {"a.exr", TypeDesc::HALF, PixelFormat::half, false},
                                                         {"a.exr", TypeDesc::FLOAT, PixelFormat::float32, false},
                                                         {"a.tif", TypeDesc::DOUBLE, PixelFormat::float32, false}}));
    const int channels = GENERATE(1, 2, 3, 4);
    CAPTURE(name, channels);
    ImageSpec spec(3, 2, channels, type);
    if (channels == 2) {
        spec.channelnames = {"Y", "A"};
        spec.alpha_channel = 1;
    }
    const Image image = read_image(make_image(folder / name, spec, noise(24)), {});
    CHECK(image.format == format);
    CHECK(image.channels == channels);
    CHECK(image.srgb == srgb);
}

TEST_CASE("A PNG with a gamma of one is linear", "[image]") {
    const TemporaryFolder folder;
    ImageSpec spec(1, 1, 3, TypeDesc::UINT8);
    spec["oiio:ColorSpace"] = "lin_rec709_scene";
    CHECK_FALSE(read_image(make_image(folder / "a.png", spec, noise(3)), {}).srgb);
}

TEST_CASE("Alpha is never premultiplied", "[image]") {
    const TemporaryFolder folder;
    ImageSpec spec(1, 1, 4, TypeDesc::UINT8);
    CHECK(values_of<std::uint8_t>(read_image(make_image(folder / "a.tif", spec, {0.2F, 0, 0, 0.2F}), {})) ==
          Bytes{255, 0, 0, 51});
    spec["oiio:UnassociatedAlpha"] = 1;
    for (const char* name : {"b.png", "b.tif", "b.tga"}) {
        CHECK(values_of<std::uint8_t>(read_image(make_image(folder / name, spec, {1, 0.4F, 0, 0.2F}), {})) ==
              Bytes{255, 102, 0, 51});
    }
    const std::string exr = make_image(folder / "c.exr", {2, 1, 4, TypeDesc::FLOAT}, {1, 2, 3, 0.5F, 1, 2, 3, 0});
    CHECK(values_of<float>(read_image(exr, {})) == std::vector<float>{2, 4, 6, 0.5F, 1, 2, 3, 0});
}

TEST_CASE("The colour is picked from an EXR with many channels", "[image]") {
    const TemporaryFolder folder;
    const auto [names, expected] = GENERATE(table<std::vector<std::string>, std::vector<float>>(
        {{{"Z", "albedo.R", "albedo.G", "albedo.B", "B", "G", "R"}, {7, 6, 5}},
         {{"V.Combined.A", "V.AO.R", "V.AO.G", "V.AO.B", "V.Combined.R", "V.Combined.G", "V.Combined.B"}, {5, 6, 7, 1}},
         {{"Z", "sky.R", "sky.G", "sky.B"}, {2, 3, 4}},
         {{"A", "Z", "Y"}, {3, 1}}}));
    ImageSpec spec(1, 1, static_cast<int>(names.size()), TypeDesc::FLOAT);
    spec.channelnames = names;
    CHECK(values_of<float>(read_image(make_image(folder / "a.exr", spec, {1, 2, 3, 4, 5, 6, 7}), {})) == expected);
}

TEST_CASE("Tiles, bands and an offset window give the same pixels", "[image]") {
    const TemporaryFolder folder;
    ImageSpec spec(21, 531, 3, TypeDesc::FLOAT);
    spec.tile_width = spec.tile_height = GENERATE(0, 16);
    spec.x = spec.y = GENERATE(0, 5);
    const std::vector<float> values = noise(spec.image_pixels() * 3);
    CHECK(values_of<float>(read_image(make_image(folder / GENERATE("a.exr", "a.tif"), spec, values), {})) == values);
}

TEST_CASE("NaN and infinity are made finite", "[image]") {
    const TemporaryFolder folder;
    using Limits = std::numeric_limits<float>;
    const std::vector<float> values{Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()};
    CHECK(values_of<float>(read_image(make_image(folder / "a.exr", {1, 1, 3, TypeDesc::FLOAT}, values), {})) ==
          std::vector<float>{0, 65504, -65504});
    CHECK(values_of<std::uint16_t>(read_image(make_image(folder / "b.exr", {1, 1, 3, TypeDesc::HALF}, values), {})) ==
          std::vector<std::uint16_t>{0, 0x7bff, 0xfbff});
}

TEST_CASE("An image that is cut short is an error", "[image]") {
    const TemporaryFolder folder;
    const std::string name =
        GENERATE("a.jpg", "progressive.jpg", "a.png", "a.exr", "a.hdr", "a.tif", "a.ppm", "a.bmp", "a.tga", "a.webp");
    ImageSpec spec(64, 64, 3, TypeDesc::UINT8);
    spec["jpeg:progressive"] = name.starts_with("progressive") ? 1 : 0;
    REQUIRE(read_image(make_image(folder / name, spec, noise(spec.image_pixels() * 3)), {}).height == 64);
    const std::string whole = folder.read(name);
    for (const std::size_t percent : {0, 1, 10, 50, 95}) {
        CAPTURE(name, percent);
        CHECK_THROWS_AS(read_image(folder.write(name, whole.substr(0, whole.size() * percent / 100)), {}), InputError);
    }
}

TEST_CASE("A PNG with any bit of its pixels changed is found before libpng sees it", "[image]") {
    const TemporaryFolder folder;
    make_image(folder / "a.png", {16, 16, 1, TypeDesc::UINT8}, noise(256));
    const std::string whole = folder.read("a.png");
    REQUIRE(passes(is_whole_png, whole));
    for (std::size_t byte = whole.find("IDAT"); byte < whole.size(); byte += 7) {
        std::string changed = whole;
        changed[byte] ^= 1;
        CHECK_FALSE(passes(is_whole_png, changed));
    }
}

TEST_CASE("A progressive JPEG that promises too many pixels is found before libjpeg sees it", "[image]") {
    const TemporaryFolder folder;
    ImageSpec spec(1024, 1024, 1, TypeDesc::UINT8);
    spec["jpeg:progressive"] = 1;
    make_image(folder / "flat.jpg", spec, std::vector<float>(spec.image_pixels()));
    std::string file = folder.read("flat.jpg");
    CHECK(passes(is_plausible_jpeg, file));
    file.replace(file.find("\xff\xc2") + 5, 4, "\x9c\x40\x9c\x40");
    CHECK_FALSE(passes(is_plausible_jpeg, file));
}

TEST_CASE("Stray bytes between a JPEG's segments are harmless, and hide no cut", "[image]") {
    const TemporaryFolder folder;
    const Image clean = read_image(make_image(folder / "a.jpg", {64, 64, 1, TypeDesc::UINT8}, noise(4096)), {});
    std::string file = folder.read("a.jpg");
    file.insert(file.find("\xff\xdb"), "xx");
    CHECK(read_image(folder.write("b.jpg", file), {}).bytes == clean.bytes);
    CHECK_THROWS_AS(read_image(folder.write("c.jpg", file.substr(0, file.size() / 2)), {}), InputError);
}

TEST_CASE("An image that cannot be read is reported where it was asked for", "[image]") {
    const TemporaryFolder folder;
    folder.write("folder.png/a", "");
    folder.write("text.png", "This is not a picture.");
    folder.write("wide.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 19000 +X 19000\n");
    const auto [name, cause] = GENERATE(table<std::string, std::string>({{"missing.png", "there is no such file"},
                                                                         {"folder.png", "it is a folder"},
                                                                         {"text.png", "is not a JPEG, PNG"},
                                                                         {"wide.hdr", "too large"}}));
    CHECK_THROWS_WITH(read_image(folder / name, {Location::of_file("scene.yaml").file, 3, 7}),
                      ContainsSubstring("scene.yaml:3:7: ") && ContainsSubstring(name) && ContainsSubstring(cause));
}
