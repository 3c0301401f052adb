#include <cmath>
#include <csignal>
#include <cstring>
#include <limits>

#include <OpenImageIO/imageio.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <sys/resource.h>
#include <unistd.h>

#include "image/image_file.hpp"
#include "support/temporary_folder.hpp"

using namespace lucida;
using Catch::Matchers::ContainsSubstring;
namespace fs = std::filesystem;

namespace {

const Picture grey_dot{1, 1, {0.5F, 0.5F, 0.5F, 1}};

Picture noise(int width, int height) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> radiance(-1, 1e6F);
    Picture picture{width, height};
    for (int i = 0; i < width * height * 4; ++i) picture.rgba.push_back(i % 4 == 3 ? 1 : radiance(random));
    return picture;
}

std::vector<int> first_pixel(const std::string& path) {
    const Image image = read_image(path, {});
    std::vector<int> values;
    for (std::size_t i = 0; i < image.pixel_bytes(); ++i) values.push_back(std::to_integer<int>(image.bytes[i]));
    return values;
}

std::ptrdiff_t file_count(const TemporaryFolder& folder) {
    return std::distance(fs::directory_iterator(folder.path()), {});
}

/// Writes past the limit fail, as they do on a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &old_);
        const rlimit limit{bytes, old_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() {
        setrlimit(RLIMIT_FSIZE, &old_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    void (*handler_)(int);
    rlimit old_{};
};

}  // namespace

TEST_CASE("An EXR keeps every bit", "[image]") {
    const TemporaryFolder folder;
    const Picture picture = noise(37, 1300);
    write_picture(picture, folder / "noise.EXR");
    const Image image = read_image(folder / "noise.EXR", {});
    REQUIRE(image.format == PixelFormat::float32);
    REQUIRE(image.pixel_count() * image.pixel_bytes() == picture.rgba.size() * 4);
    CHECK(std::memcmp(image.bytes.data(), picture.rgba.data(), picture.rgba.size() * 4) == 0);
}

TEST_CASE("An EXR holds the layers after R, G, B and A", "[image]") {
    const TemporaryFolder folder;
    const float far = std::numeric_limits<float>::infinity();
    write_picture({2,
                   1,
                   {1, 2, 3, 4, 5, 6, 7, 8},
                   {{"normal", "XYZ", {9, 10, 11, 12, 13, 14}}, {"depth", "Z", {15, far}}},
                   ViewTransform::filmic},
                  folder / "a.exr");
    const auto input = OIIO::ImageInput::open(folder / "a.exr");
    REQUIRE(input->spec().channelnames ==
            std::vector<std::string>{"R", "G", "B", "A", "depth.Z", "normal.X", "normal.Y", "normal.Z"});
    std::vector<float> values(16);
    REQUIRE(input->read_image(0, 0, 0, 8, OIIO::TypeFloat, values.data()));
    CHECK(values == std::vector<float>{1, 2, 3, 4, 15, 9, 10, 11, 5, 6, 7, 8, far, 12, 13, 14});
}

TEST_CASE("Metadata is in an EXR's attributes, and in the description of other formats", "[image]") {
    const TemporaryFolder folder;
    Picture picture = grey_dot;
    picture.metadata = {{"render.seed", "7"}, {"film.size", "[1, 1]"}};
    const auto attribute = [&](const char* file, const char* name) {
        write_picture(picture, folder / file);
        return std::string(OIIO::ImageInput::open(folder / file)->spec().get_string_attribute(name));
    };
    CHECK(attribute("a.exr", "lucida:render.seed") == "7");
    for (const char* file : {"a.png", "a.jpg", "a.tif"})
        CHECK(attribute(file, "ImageDescription") == "render.seed=7; film.size=[1, 1]");
}

TEST_CASE("The ACES views put middle grey where their standards do, and roll highlights off", "[image]") {
    // ACES 2.0 shows 0.18 as 10 of 100 nits, and ACES 1 as 0.104 of white. These are their sRGB bytes.
    const auto [view, middle] =
        GENERATE(table<ViewTransform, int>({{ViewTransform::filmic, 89}, {ViewTransform::aces1, 91}}));
    const TemporaryFolder folder;
    const auto shown = [&](float grey) {
        write_picture({.width = 1, .height = 1, .rgba = {grey, grey, grey, 1}, .view = view}, folder / "a.ppm");
        return first_pixel(folder / "a.ppm");
    };
    CHECK(shown(0) == std::vector(3, 0));
    CHECK(shown(0.18F) == std::vector(3, middle));
    CHECK(shown(2)[0] < shown(4)[0]);
    CHECK(shown(3e38F) == std::vector(3, 255));
}

TEST_CASE("A PPM holds clamped sRGB bytes, top row first", "[image]") {
    const TemporaryFolder folder;
    const float nan = std::numeric_limits<float>::quiet_NaN();
    write_picture({1, 2, {0.18F, 0.5F, 0.002F, 1, -1, 7, nan, 1}}, folder / "a.ppm");
    CHECK(folder.read("a.ppm") == std::string("P6\n1 2\n255\n\x76\xbc\x07\x00\xff\x00", 17));
}

TEST_CASE("Every brightness gets the nearest sRGB code", "[image]") {
    Picture ramp{1000, 100};
    for (int index = 0; index < 100'000; ++index) {
        const float grey = std::pow(static_cast<float>(index) / 99'000, 2.0F);
        ramp.rgba.insert(ramp.rgba.end(), {grey, grey, grey, 1});
    }
    const std::vector<std::uint8_t> bytes = display_bytes(ramp, true);
    double worst = 0;
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        const double linear = std::min(ramp.rgba[index], 1.0F);
        const double signal = linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
        worst = std::max(worst, std::abs(bytes[index] - 255 * signal));
    }
    CHECK(worst < 0.5001);
}

TEST_CASE("The extension picks the format, in any letter case", "[image]") {
    const TemporaryFolder folder;
    const auto [name, signature] = GENERATE(table<std::string, std::string>(
        {{"a.PNG", "\x89PNG"}, {"a.jpg", "\xff\xd8"}, {"a.Jpeg", "\xff\xd8"}, {"a.tif", "II*"}, {"空 ?.tiff", "II*"}}));
    write_picture(grey_dot, folder / name);
    CHECK(folder.read(name).starts_with(signature));
    CHECK(first_pixel(folder / name) == std::vector{188, 188, 188});
    CHECK(file_count(folder) == 1);
}

TEST_CASE("An HDR file holds radiance with a shared exponent", "[image]") {
    const TemporaryFolder folder;
    write_picture({1, 1, {8, 2, -1, 1}}, folder / "a.hdr");
    CHECK(folder.read("a.hdr").ends_with(std::string("\x80\x20\x00\x84", 4)));
}

TEST_CASE("Eight-bit alpha is not premultiplied", "[image]") {
    const TemporaryFolder folder;
    const std::string path = folder / GENERATE("a.png", "a.tif");
    write_picture({1, 1, {0.2F, 0.1F, 0, 0.2F}}, path);
    CHECK(first_pixel(path) == std::vector{255, 188, 0, 51});
}

TEST_CASE("A bad picture path is reported with its cause", "[image]") {
    const TemporaryFolder folder;
    fs::create_directory(folder / "folder.png");
    fs::create_symlink("loop.png", folder / "loop.png");
    const auto [name, cause] = GENERATE(table<std::string, std::string>({{"a.xyz", "unknown image format '.xyz'"},
                                                                         {"a", "must end in one of .exr, .png"},
                                                                         {"missing/a.png", "there is no folder"},
                                                                         {"loop.png", "cannot write"},
                                                                         {"folder.png", "it is a folder"}}));
    CHECK_THROWS_AS(write_picture(grey_dot, folder / name), InputError);
    CHECK_THROWS_WITH(check_picture_path(folder / name), ContainsSubstring(name) && ContainsSubstring(cause));
    CHECK(file_count(folder) == 2);
}

TEST_CASE("Read-only files and folders are reported", "[image]") {
    if (geteuid() == 0) SKIP("root may write anywhere");
    const TemporaryFolder folder;
    fs::permissions(folder.write("kept.png", "old"), fs::perms::owner_read);
    CHECK_THROWS_AS(check_picture_path(folder / "kept.png"), InputError);
    fs::create_directory(folder / "closed");
    fs::permissions(folder / "closed", fs::perms::owner_read | fs::perms::owner_exec);
    CHECK_THROWS_WITH(check_picture_path(folder / "closed/a.png"), ContainsSubstring("folder is not writable"));
}

TEST_CASE("Writing follows symbolic links and keeps permissions", "[image]") {
    const TemporaryFolder folder;
    const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
    fs::permissions(folder.write("store/old.ppm", "old"), mode);
    for (const std::string name : {"old.ppm", "new.ppm"}) {
        fs::create_symlink("store/" + name, folder / name);
        write_picture(grey_dot, folder / name);
        CHECK(fs::is_symlink(folder / name));
        CHECK(folder.read("store/" + name).starts_with("P6"));
    }
    CHECK(fs::status(folder / "store/old.ppm").permissions() == mode);
}

TEST_CASE("A write that fails half way leaves the old file and no litter", "[image]") {
    const TemporaryFolder folder;
    const std::string name = GENERATE("a.exr", "a.png", "a.jpg", "a.tif", "a.hdr", "a.ppm");
    const std::string path = folder.write(name, "old");
    const auto write_to_full_disk = [&] {
        const FileSizeLimit limit(20);
        write_picture(noise(16, 16), path);
    };
    CHECK_THROWS_AS(write_to_full_disk(), std::system_error);
    CHECK(folder.read(name) == "old");
    CHECK(file_count(folder) == 1);
}
