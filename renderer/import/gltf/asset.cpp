#include "import/gltf/asset.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <assimp/Base64.hpp>
#include <fmt/format.h>

namespace lucida::gltf {
namespace {

/// The last three change nothing in a picture.
constexpr auto known_extensions = std::to_array<std::string_view>({"EXT_mesh_gpu_instancing",
                                                                   "EXT_texture_webp",
                                                                   "KHR_draco_mesh_compression",
                                                                   "KHR_lights_punctual",
                                                                   "KHR_materials_anisotropy",
                                                                   "KHR_materials_clearcoat",
                                                                   "KHR_materials_diffuse_transmission",
                                                                   "KHR_materials_emissive_strength",
                                                                   "KHR_materials_ior",
                                                                   "KHR_materials_pbrSpecularGlossiness",
                                                                   "KHR_materials_sheen",
                                                                   "KHR_materials_specular",
                                                                   "KHR_materials_transmission",
                                                                   "KHR_materials_unlit",
                                                                   "KHR_materials_volume",
                                                                   "KHR_mesh_quantization",
                                                                   "KHR_node_visibility",
                                                                   "KHR_texture_transform",
                                                                   "KHR_materials_variants",
                                                                   "KHR_xmp",
                                                                   "KHR_xmp_json_ld"});

bool is_known(std::string_view extension) { return std::ranges::count(known_extensions, extension) != 0; }

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof(word));
    return word;
}

std::string percent_decoded(std::string_view uri) {
    std::string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char code = 0;
        const char* digits = uri.data() + i + 1;
        const bool is_escape = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && code != 0;
        name += is_escape ? static_cast<char>(code) : uri[i];
        if (is_escape) i += 2;
    }
    return name;
}

/// Empty if the text is not base64. It may be wrapped, and may lack its padding.
std::vector<std::uint8_t> base64_decoded(std::string digits) {
    std::erase_if(digits, [](char digit) { return digit == ' ' || digit == '\r' || digit == '\n'; });
    digits.erase(digits.find_last_not_of('=') + 1);
    const auto is_digit = [](char c) {
        return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || (c >= '/' && c <= '9') || c == '+';
    };
    if (digits.size() % 4 == 1 || !std::ranges::all_of(digits, is_digit)) return {};
    return Assimp::Base64::Decode(digits.append((4 - digits.size() % 4) % 4, '='));
}

}  // namespace

Asset::Asset(ModelSource& source)
    : source_(source),
      contents_(source.contents()),
      chunks_(split_chunks()),
      root_(Field::parse(chunks_.json, where())) {
    check_needs();
}

/// A GLB is its signature, version and length, and then chunks of a length, a type and data.
Asset::Chunks Asset::split_chunks() const {
    std::string_view rest = contents_;
    if (!rest.starts_with("glTF")) return {rest, {}};
    if (rest.size() < 12 || word_at(rest, 8) > rest.size()) throw InputError(where(), "the file is cut short");
    if (word_at(rest, 4) != 2) {
        throw InputError(where(), fmt::format("this is GLB version {}, and only 2 is read", word_at(rest, 4)));
    }
    rest = rest.substr(12, word_at(rest, 8) - std::size_t{12});
    Chunks chunks;
    while (rest.size() >= 8) {
        const std::size_t length = word_at(rest, 0);
        if (length > rest.size() - 8) throw InputError(where(), "a chunk of the file is cut short");
        if (rest.substr(4, 4) == "JSON") chunks.json = rest.substr(8, length);
        if (rest.substr(4, 3) == "BIN") chunks.binary = rest.substr(8, length);
        rest.remove_prefix(8 + length);
    }
    return chunks;
}

void Asset::check_needs() {
    const std::string_view version = root_["asset"]["version"].text();
    if (!version.starts_with('2')) {
        throw InputError(where(), fmt::format("this is glTF version {}, and only 2 is read", in_quotes(version)));
    }
    std::string lacking;
    for (const Field& extension : root_["extensionsRequired"].items()) {
        if (!is_known(extension.text())) lacking += (lacking.empty() ? "" : ", ") + in_quotes(extension.text());
    }
    if (!lacking.empty()) throw InputError(where(), "the file requires an extension that is not supported: " + lacking);
    for (const Field& extension : root_["extensionsUsed"].items()) {
        if (!is_known(extension.text())) warn(fmt::format("the extension {} is ignored", in_quotes(extension.text())));
    }
}

std::string_view Asset::view(const Field& index) {
    const Field view = root_["bufferViews"].at(index);
    const std::string_view bytes = buffer(view["buffer"]);
    const std::size_t offset = view["byteOffset"].whole(0);
    const std::size_t length = view["byteLength"].whole();
    if (offset + length > bytes.size()) view.fail("reaches past the end of its buffer");
    return bytes.substr(offset, length);
}

std::string_view Asset::buffer(const Field& index) {
    if (const auto known = buffers_.find(index.whole()); known != buffers_.end()) return known->second;
    const Field buffer = root_["buffers"].at(index);
    const Field uri = buffer["uri"];
    std::string_view bytes = chunks_.binary;
    if (uri) {
        std::optional<std::string> data = data_in(uri);
        bytes = buffers_[index.whole()] = data ? std::move(*data) : contents_of(file_of(uri, "buffer"));
    }
    // Some exporters count the padding that they do not write.
    if (const std::size_t length = buffer["byteLength"].whole(); bytes.size() + 3 < length) {
        buffer.fail(fmt::format("({}) is cut short: it has {} bytes instead of {}",
                                uri ? in_quotes(uri.text()) : "the binary chunk", bytes.size(), length));
    }
    return bytes;
}

std::optional<std::string> Asset::data_in(const Field& uri) {
    const std::string_view text = uri.text();
    if (!text.starts_with("data:")) return std::nullopt;
    const std::size_t comma = text.find(',');
    if (!text.substr(0, comma).ends_with(";base64")) uri.fail("is a data URI that is not in base64");
    const std::vector<std::uint8_t> bytes = base64_decoded(std::string(text.substr(comma + 1)));
    if (bytes.empty()) uri.fail("is empty, or is not valid base64");
    return std::string(bytes.begin(), bytes.end());
}

/// Some exporters do not encode a '%' in a name.
std::filesystem::path Asset::file_of(const Field& uri, std::string_view what) {
    const std::string name = percent_decoded(uri.text());
    if (!source_.find(name, source_.path())) {
        if (const auto path = source_.find(uri.text(), source_.path())) return *path;
    }
    return source_.require(what, name, where());
}

}  // namespace lucida::gltf
