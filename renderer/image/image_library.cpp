#include "image/image_library.hpp"

#include <cstring>
#include <set>

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "image/image_file.hpp"

namespace lucida {
namespace {

Image image_from_pixels(const Node& node) {
    const auto& pixels = node.get<Array<float>>("pixels");
    if (!node.is_set("size")) node.fail("pixels", "pixels need a size");
    const auto [width, height] = node.get<Size2>("size");
    const auto count = static_cast<std::size_t>(width * height);
    const std::size_t channels = pixels.size() / count;
    if (pixels.size() % count != 0 || channels < 1 || channels > 4) {
        node.fail("pixels", fmt::format("{}x{} pixels need 1 to 4 numbers each, but there are {} numbers", width,
                                        height, pixels.size()));
    }
    Image image(static_cast<int>(width), static_cast<int>(height), static_cast<int>(channels), PixelFormat::float32);
    std::memcpy(image.bytes.data(), pixels.data(), pixels.size() * sizeof(float));
    return image;
}

}  // namespace

Image decode_image(const Node& node) {
    if (node.is_set("data")) {
        if (node.is_set("image") || node.is_set("pixels")) node.fail("data", "give only one of image, data and pixels");
        return read_image(node.get<Array<std::byte>>("data"), node.where("data"));
    }
    if (!node.is_set("image")) return image_from_pixels(node);
    if (node.is_set("pixels")) node.fail("pixels", "give either an image file or pixels, not both");
    return read_image(node.get<std::string>("image"), node.where("image"));
}

std::vector<Parameter> image_parameters() {
    using namespace parameter;
    return {path("image", "An image file."), bytes("data", "Instead of a file: the contents of one."),
            floats("pixels", 1, "Instead of a file: grey, grey and alpha, RGB or RGBA values, top row first."),
            without_default(size("size", {}, {1, 65536}, "The width and height of `pixels`."))};
}

bool has_image(const Node& node) { return node.is_set("image") || node.is_set("data") || node.is_set("pixels"); }

ImageLibrary::Source ImageLibrary::source_of(const Node& node) {
    Source source{.data = node.get<Array<std::byte>>("data"), .pixels = node.get<Array<float>>("pixels")};
    if (node.is_set("size")) {
        source.width = node.get<Size2>("size").x;
        source.height = node.get<Size2>("size").y;
    }
    if (node.is_set("image")) {
        // A file that cannot be seen is reported when it is read.
        std::error_code ignored;
        source.file = node.get<std::string>("image");
        source.written = std::filesystem::last_write_time(source.file, ignored);
        source.file_size = std::filesystem::file_size(source.file, ignored);
    }
    return source;
}

void ImageLibrary::load(std::span<const Node* const> nodes, const Monitor& monitor) {
    using Request = std::pair<const Node*, std::shared_ptr<const Image>*>;
    std::vector<Request> requests;
    std::vector<Request> missing;
    std::set<const void*> seen;
    for (const Node* node : nodes) {
        if (!has_image(*node)) continue;
        const Request& request = requests.emplace_back(node, &images_[source_of(*node)]);
        if (!*request.second && seen.insert(request.second).second) missing.push_back(request);
    }
    images_.sweep();
    loaded_.clear();

    run_in_parallel(missing.size(), [&](std::size_t index) {
        monitor.throw_if_cancelled();
        *missing[index].second = std::make_shared<const Image>(decode_image(*missing[index].first));
    });
    for (const auto& [node, image] : requests) loaded_[node->id()] = *image;
}

}  // namespace lucida
