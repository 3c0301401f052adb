// Accessors: typed and perhaps interleaved, quantised or sparse arrays in a buffer.
#pragma once

#include "import/gltf/asset.hpp"

namespace lucida::gltf {

template <class T>
struct Table {
    /// Entry after entry.
    std::vector<T> numbers;
    std::size_t components = 1;

    std::size_t count() const { return numbers.size() / components; }
};

/// These take the accessor's index, and refuse one with fewer or more components than `least` and `most`.
Table<float> read_floats(Asset& asset, const Field& index, std::size_t least, std::size_t most);
std::vector<std::uint32_t> read_indices(Asset& asset, const Field& index);

}  // namespace lucida::gltf
