#pragma once

#include <fmt/format.h>

#include "support/models.hpp"

namespace lucida {

template <class T>
std::string bytes_of(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

/// Writes a GLB. Accessor 0 is the corners of the unit square, in the order of a fan, and 1 its UVs.
class Glb {
public:
    Glb() {
        add<float>("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
        add<float>("VEC2", {0, 1, 1, 1, 1, 0, 0, 0});
    }

    /// These give the index of what they add.
    int add_view(const std::string& bytes, std::string_view keys = {}) {
        views_ += fmt::format(R"(,{{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", buffer_.size(), bytes.size(),
                              keys);
        buffer_ += bytes;
        return view_count_++;
    }
    int add_accessor(std::string_view keys) {
        accessors_ += fmt::format(",{{{}}}", keys);
        return accessor_count_++;
    }
    template <class T>
    int add(std::string_view type, const std::vector<T>& numbers, std::string_view keys = {}) {
        const std::size_t components = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
        const int code = std::is_floating_point_v<T> ? 5126 : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
        return add_accessor(fmt::format(R"("bufferView": {}, "type": "{}", "componentType": {}, "count": {}{})",
                                        add_view(bytes_of(numbers)), type, code, numbers.size() / components, keys));
    }

    /// `keys` are the other top-level keys.
    std::string contents(std::string_view keys) const {
        const std::string json = fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}}}], "bufferViews": [{}], "accessors": [{}], {}}})",
            buffer_.size(), views_.substr(1), accessors_.substr(1), keys);
        const auto word = [](std::size_t number) { return bytes_of(std::vector{static_cast<std::uint32_t>(number)}); };
        return "glTF" + word(2) + word(28 + json.size() + buffer_.size()) + word(json.size()) + "JSON" + json +
               word(buffer_.size()) + "BIN" + '\0' + buffer_;
    }
    std::string write(std::string_view keys) const { return folder.write("m.glb", contents(keys)); }

    TemporaryFolder folder;

private:
    std::string buffer_, views_, accessors_;
    int view_count_ = 0;
    int accessor_count_ = 0;
};

/// The keys of a file with one mesh of one primitive.
inline std::string one_primitive(std::string_view primitive, std::string_view nodes = R"({"mesh": 0})") {
    return fmt::format(R"("meshes": [{{"primitives": [{{{}}}]}}], "nodes": [{}])", primitive, nodes);
}

inline constexpr std::string_view bare_square = R"("mode": 6, "attributes": {"POSITION": 0})";

}  // namespace lucida
