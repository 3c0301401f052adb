#pragma once

#include <cstdint>
#include <vector>

#include "import/models/text_cursor.hpp"

namespace lucida {

struct PlyType {
    std::string_view name;
    std::string_view other_name;
    std::size_t size;
    bool is_integer = false;
    std::int64_t lowest = 0;
    std::int64_t highest = 0;
};

struct PlyHeader {
    enum class Encoding : std::uint8_t { text, little_endian, big_endian };
    struct Property {
        std::string name;
        const PlyType* type = nullptr;
        /// Null unless the property is a list.
        const PlyType* length_type = nullptr;
    };
    struct Element {
        std::string name;
        std::size_t count = 0;
        std::vector<Property> properties;
    };

    Encoding encoding = Encoding::text;
    /// Those that have properties, with names in lower case.
    std::vector<Element> elements;
    /// The images that `comment TextureFile` lines name.
    std::vector<std::string> textures;
};

/// Leaves the cursor on the header's last line. Throws InputError.
PlyHeader read_ply_header(TextCursor& text);

}  // namespace lucida
