#include "import/gltf/accessor.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

namespace lucida::gltf {
namespace {

/// An accessor without a buffer view costs memory that the file's size does not show.
constexpr std::size_t most_zero_entries = 50'000'000;

struct Layout {
    std::size_t count;
    std::size_t components;
    bool is_normalized;
};

std::size_t components_of(const Field& type) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 5> types{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
    for (const auto& [name, components] : types) {
        if (name == type.text()) return components;
    }
    type.fail("must be SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// `place` has a bufferView and a byteOffset.
template <class Stored, class T>
std::vector<T> unpack_as(Asset& asset, const Field& place, const Layout& layout) {
    const std::string_view bytes = asset.view(place["bufferView"]);
    const std::size_t entry_bytes = layout.components * sizeof(Stored);
    const Field given_stride = asset["bufferViews"].at(place["bufferView"])["byteStride"];
    const std::size_t stride = given_stride.whole(0) == 0 ? entry_bytes : given_stride.whole();
    if (stride < entry_bytes || stride > 65536) given_stride.fail("does not fit " + place.path());
    const std::size_t offset = place["byteOffset"].whole(0);
    if (layout.count > 0 && offset + (layout.count - 1) * stride + entry_bytes > bytes.size()) {
        place.fail("reaches past the end of its buffer view");
    }

    std::vector<T> numbers;
    numbers.reserve(layout.count * layout.components + Array<T>::padding);
    for (std::size_t entry = 0; entry < layout.count; ++entry) {
        for (std::size_t component = 0; component < layout.components; ++component) {
            Stored stored;
            std::memcpy(&stored, &bytes[offset + entry * stride + component * sizeof(Stored)], sizeof(Stored));
            numbers.push_back(static_cast<T>(stored));
        }
    }
    if constexpr (std::is_floating_point_v<T> && std::is_integral_v<Stored>) {
        if (layout.is_normalized) {
            for (T& number : numbers) number = max(number / static_cast<T>(std::numeric_limits<Stored>::max()), T{-1});
        }
    }
    return numbers;
}

template <class T>
std::vector<T> unpack(Asset& asset, const Field& place, const Field& component_type, const Layout& layout) {
    const std::size_t type = component_type.whole();
    if (type == 5121) return unpack_as<std::uint8_t, T>(asset, place, layout);
    if (type == 5123) return unpack_as<std::uint16_t, T>(asset, place, layout);
    if (type == 5125) return unpack_as<std::uint32_t, T>(asset, place, layout);
    if constexpr (std::is_floating_point_v<T>) {
        if (type == 5120) return unpack_as<std::int8_t, T>(asset, place, layout);
        if (type == 5122) return unpack_as<std::int16_t, T>(asset, place, layout);
        if (type == 5126) return unpack_as<float, T>(asset, place, layout);
    }
    component_type.fail(fmt::format("cannot be {}", type));
}

template <class T>
void apply_sparse(Asset& asset, const Field& accessor, Layout layout, Table<T>& table) {
    const Field sparse = accessor["sparse"];
    layout.count = sparse["count"].whole();
    const std::vector entries =
        unpack<std::uint32_t>(asset, sparse["indices"], sparse["indices"]["componentType"], {layout.count, 1, false});
    const std::vector values = unpack<T>(asset, sparse["values"], accessor["componentType"], layout);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (entries[i] >= table.count())
            sparse.fail(fmt::format("has the index {}, which is out of range", entries[i]));
        std::copy_n(&values[i * table.components], table.components, &table.numbers[entries[i] * table.components]);
    }
}

template <class T>
Table<T> read_table(Asset& asset, const Field& index, std::size_t least, std::size_t most) {
    const Field accessor = asset["accessors"].at(index);
    const Layout layout{accessor["count"].whole(), components_of(accessor["type"]), accessor["normalized"].flag(false)};
    if (layout.components < least || layout.components > most) {
        index.fail(fmt::format("cannot be an accessor of the type {}", accessor["type"].text()));
    }
    Table<T> table{.components = layout.components};
    if (accessor["bufferView"]) {
        table.numbers = unpack<T>(asset, accessor, accessor["componentType"], layout);
    } else if (layout.count <= most_zero_entries) {
        table.numbers.resize(layout.count * layout.components);
    } else {
        accessor.fail(fmt::format("has no buffer view, and more than the limit of {} entries", most_zero_entries));
    }
    if (accessor["sparse"]) apply_sparse(asset, accessor, layout, table);
    return table;
}

}  // namespace

Table<float> read_floats(Asset& asset, const Field& index, std::size_t least, std::size_t most) {
    return read_table<float>(asset, index, least, most);
}

std::vector<std::uint32_t> read_indices(Asset& asset, const Field& index) {
    return read_table<std::uint32_t>(asset, index, 1, 1).numbers;
}

}  // namespace lucida::gltf
