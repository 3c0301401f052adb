#include "import/gltf/textures.hpp"

#include <fmt/format.h>

#include "import/models/material_builder.hpp"

namespace lucida::gltf {
namespace {

constexpr std::size_t gl_nearest = 9728;
constexpr std::size_t gl_clamp_to_edge = 33071;
constexpr std::size_t gl_mirrored_repeat = 33648;
constexpr std::size_t uv_sets = 4;

std::string wrap_of(const Field& mode) {
    return mode.whole(0) == gl_clamp_to_edge ? "clamp" : mode.whole(0) == gl_mirrored_repeat ? "mirror" : "repeat";
}

/// In glTF v runs down, so the offset is that of the flip, then the transform, and the flip again.
void set_uv_transform(Node& texture, const Field& transform, const Location& where) {
    const std::vector<double> scale = transform["scale"].numbers({1, 1});
    const std::vector<double> offset = transform["offset"].numbers({0, 0});
    const double angle = std::fmod(transform["rotation"].number(0), 2 * std::numbers::pi);
    texture.set("scale", Vector2d{scale[0], scale[1]}, where).set("rotation", angle / radians(1), where);
    texture.set("offset", Vector2d{offset[0] + std::sin(angle) * scale[1], 1 - offset[1] - std::cos(angle) * scale[1]},
                where);
}

Array<std::byte> as_bytes(std::string_view contents) {
    const std::span bytes = std::as_bytes(std::span(contents));
    return Array(std::vector(bytes.begin(), bytes.end()));
}

}  // namespace

Node Textures::image_texture(const Field& reference) {
    const Field texture = asset_["textures"].at(reference["index"]);
    const Field webp = texture["extensions"]["EXT_texture_webp"]["source"];
    Node result = image(webp ? webp : texture["source"]).duplicate();

    if (texture["sampler"]) {
        const Field sampler = asset_["samplers"].at(texture["sampler"]);
        result.set("wrap_u", wrap_of(sampler["wrapS"])).set("wrap_v", wrap_of(sampler["wrapT"]));
        if (sampler["magFilter"].whole(0) == gl_nearest) result.set("filter", std::string("nearest"));
    }
    const Field transform = reference["extensions"]["KHR_texture_transform"];
    if (transform) set_uv_transform(result, transform, asset_.where());
    const std::size_t uv_set = transform["texCoord"].whole(reference["texCoord"].whole(0));
    if (uv_set >= uv_sets) asset_.warn("only four UV sets are read, and textures on a later one take the first");
    return result.set("uv_set", static_cast<std::int64_t>(uv_set < uv_sets ? uv_set : 0));
}

const Node& Textures::image(const Field& index) {
    if (const auto known = images_.find(index.whole()); known != images_.end()) return known->second;
    const Field image = asset_["images"].at(index);
    const std::optional<std::string> data = image["uri"] ? Asset::data_in(image["uri"]) : std::nullopt;
    Node node = make_node(Kind::texture, "image", asset_.where());
    if (image["uri"] && !data) {
        node.set("image", asset_.file_of(image["uri"], "image").string());
    } else {
        const std::string name = image["name"] ? ' ' + in_quotes(image["name"].text()) : "";
        node.set("data", as_bytes(data ? *data : asset_.view(image["bufferView"])),
                 Location::of_file(fmt::format("{}: {}{}", *asset_.where().file, image.path(), name)));
    }
    return images_.emplace(index.whole(), std::move(node)).first->second;
}

}  // namespace lucida::gltf
