#pragma once

#include <cstring>
#include <ranges>
#include <span>
#include <string>

#include "import/models/ply_header.hpp"

namespace lucida {

/// Calls `use` with a zero of the C++ type.
auto with_native_type(const PlyType& type, const auto& use) {
    const bool is_signed = type.lowest < 0;
    if (!type.is_integer) return type.size == 4 ? use(float{}) : use(double{});
    if (type.size == 1) return is_signed ? use(std::int8_t{}) : use(std::uint8_t{});
    if (type.size == 2) return is_signed ? use(std::int16_t{}) : use(std::uint16_t{});
    return is_signed ? use(std::int32_t{}) : use(std::uint32_t{});
}

/// The entries of one element. They are read where they lie, in the bytes of a little-endian file.
class PlyTable {
public:
    using Property = PlyHeader::Property;

    PlyTable(const PlyHeader::Element& element, const char* first) : element_(element), first_(first) {}

    const std::string& name() const { return element_.name; }
    std::size_t size() const { return element_.count; }
    /// Null if there is none of this name.
    const Property* find(std::string_view property_name) const;

    /// Calls `use(entry, numbers)` for each entry, with a range of the numbers of one of this table's properties.
    void for_each(const Property& wanted, const auto& use) const {
        with_native_type(*wanted.type, [&]<class Number>(Number) {
            const auto visit = [&](std::size_t entry, const char* bytes, std::size_t count) {
                use(entry, std::views::iota(std::size_t{0}, count) | std::views::transform([bytes](std::size_t index) {
                               Number number;
                               std::memcpy(&number, bytes + index * sizeof number, sizeof number);
                               return number;
                           }));
            };
            if (const std::size_t stride = fixed_size(element_.properties); stride != 0) {
                const char* first = first_ + fixed_size({element_.properties.data(), &wanted});
                for (std::size_t entry = 0; entry < size(); ++entry) visit(entry, first + entry * stride, 1);
                return;
            }
            const char* next = first_;
            for (std::size_t entry = 0; entry < size(); ++entry) {
                for (const Property& property : element_.properties) {
                    const std::size_t count = length_at(next, property);
                    if (property.length_type) next += property.length_type->size;
                    if (&property == &wanted) visit(entry, next, count);
                    next += count * property.type->size;
                }
            }
        });
    }

    /// The bytes of these properties together, or 0 if one is a list.
    static std::size_t fixed_size(std::span<const Property> properties);

    /// How many numbers the property that starts here has. A negative length is read as a large one.
    static std::size_t length_at(const char* bytes, const Property& property) {
        if (!property.length_type) return 1;
        std::size_t length = 0;
        for (std::size_t place = 0; place < property.length_type->size; ++place)
            length |= std::size_t{static_cast<unsigned char>(bytes[place])} << 8 * place;
        return length;
    }

private:
    const PlyHeader::Element& element_;
    const char* first_;
};

/// A PLY file in any of its encodings.
class PlyData {
public:
    /// Throws InputError unless the data is exactly what the header announces.
    PlyData(std::string contents, const Location& file);
    PlyData(const PlyData&) = delete;
    PlyData& operator=(const PlyData&) = delete;

    const PlyHeader& header() const { return header_; }
    /// Null if there is no element of this name.
    const PlyTable* find(std::string_view name) const;

private:
    PlyHeader header_;
    std::string bytes_;
    std::vector<PlyTable> tables_;
};

}  // namespace lucida
