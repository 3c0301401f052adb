#pragma once

#include <filesystem>
#include <span>

#include "core/generations.hpp"
#include "core/monitor.hpp"
#include "core/node.hpp"
#include "image/image.hpp"

namespace lucida {

/// The parameters by which a node gives an image: a file, its contents, or pixels.
std::vector<Parameter> image_parameters();

/// Whether the node has those parameters and uses them.
bool has_image(const Node& node);

/// The image of a node that has one. Throws InputError.
Image decode_image(const Node& node);

/// Decodes each image once, and keeps it for as long as commits use it.
class ImageLibrary {
public:
    /// Decodes, in parallel, the images of those nodes that have one, and forgets all others.
    void load(std::span<const Node* const> nodes, const Monitor& monitor);

    /// Gives a node an image that was made in another way, until the next load().
    void put(const Node& node, std::shared_ptr<const Image> image) { loaded_[node.id()] = std::move(image); }

    /// Of a node that was given to the last load().
    const std::shared_ptr<const Image>& image_of(const Node& node) const { return loaded_.at(node.id()); }

private:
    struct Source {
        std::filesystem::path file;
        std::filesystem::file_time_type written;
        std::uintmax_t file_size = 0;
        Array<std::byte> data;
        Array<float> pixels;
        std::int64_t width = 0;
        std::int64_t height = 0;

        friend auto operator<=>(const Source&, const Source&) = default;
    };
    static Source source_of(const Node& node);

    Generations<Source, std::shared_ptr<const Image>> images_;
    std::map<NodeId, std::shared_ptr<const Image>> loaded_;
};

}  // namespace lucida
