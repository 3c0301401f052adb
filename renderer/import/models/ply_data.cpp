#include "import/models/ply_data.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include <fmt/format.h>

namespace lucida {
namespace {

static_assert(std::endian::native == std::endian::little);

using Element = PlyHeader::Element;

std::string cut_short(const Element& element, std::size_t entry) {
    return fmt::format("the file is cut short: it holds {} of the {} {} entries that its header announces", entry,
                       element.count, in_quotes(element.name));
}

double read_word(TextCursor& text, const PlyType& type, const std::string& property) {
    const std::string_view word = text.next_word();
    if (word.empty()) text.fail(fmt::format("the line ends too soon, at {}", in_quotes(property)));
    if (type.is_integer) {
        const std::optional<std::int64_t> number = parse_number<std::int64_t>(word);
        if (number && *number >= type.lowest && *number <= type.highest) return static_cast<double>(*number);
    } else if (const std::optional<double> number = parse_number<double>(word)) {
        return *number;
    }
    text.fail(fmt::format("{} needs a number of type {}, not {}", in_quotes(property), type.name, in_quotes(word)));
}

/// The bytes that a binary file would have.
std::string bytes_of_text(TextCursor& text, const PlyHeader& header) {
    std::string bytes;
    const auto copy_word = [&](const PlyType& type, const std::string& property) {
        const double number = read_word(text, type, property);
        with_native_type(type, [&]<class Number>(Number) {
            bytes.append(std::bit_cast<std::array<char, sizeof(Number)>>(static_cast<Number>(number)).data(),
                         type.size);
        });
        return number;
    };
    for (const Element& element : header.elements) {
        for (std::size_t entry = 0; entry < element.count; ++entry) {
            if (!text.next_line()) text.fail(cut_short(element, entry));
            for (const auto& [name, type, length_type] : element.properties) {
                const auto length = length_type ? static_cast<std::int64_t>(copy_word(*length_type, name)) : 1;
                if (length < 0) text.fail("the length of a list cannot be negative");
                for (std::int64_t i = 0; i < length; ++i) copy_word(*type, name);
            }
            if (!text.next_word().empty()) {
                text.fail(fmt::format("there are more numbers than a {} entry has", in_quotes(element.name)));
            }
        }
    }
    if (text.next_line()) text.fail("there are more lines than the header announces");
    return bytes;
}

/// Makes the element's numbers little-endian, and returns the data after them.
std::span<char> pass_over(const Element& element, std::span<char> data, bool swaps, const Location& file) {
    if (const std::size_t size = PlyTable::fixed_size(element.properties); size != 0 && !swaps) {
        if (data.size() / size < element.count) throw InputError(file, cut_short(element, data.size() / size));
        return data.subspan(size * element.count);
    }
    for (std::size_t entry = 0; entry < element.count; ++entry) {
        const auto take = [&](std::size_t count, std::size_t size) {
            if (count * size > data.size()) throw InputError(file, cut_short(element, entry));
            for (std::size_t i = 0; swaps && i < count; ++i) std::ranges::reverse(data.subspan(i * size, size));
            data = data.subspan(count * size);
        };
        for (const PlyHeader::Property& property : element.properties) {
            const char* start = data.data();
            if (property.length_type) take(1, property.length_type->size);
            take(PlyTable::length_at(start, property), property.type->size);
        }
    }
    return data;
}

}  // namespace

const PlyTable::Property* PlyTable::find(std::string_view property_name) const {
    const auto found = std::ranges::find(element_.properties, property_name, &Property::name);
    return found == element_.properties.end() ? nullptr : &*found;
}

std::size_t PlyTable::fixed_size(std::span<const Property> properties) {
    std::size_t size = 0;
    for (const Property& property : properties) {
        if (property.length_type) return 0;
        size += property.type->size;
    }
    return size;
}

PlyData::PlyData(std::string contents, const Location& file) {
    TextCursor text(contents, file);
    header_ = read_ply_header(text);
    const bool is_text = header_.encoding == PlyHeader::Encoding::text;
    const std::size_t start = is_text ? 0 : contents.size() - text.unread().size();
    bytes_ = is_text ? bytes_of_text(text, header_) : std::move(contents);

    std::span<char> data = std::span(bytes_).subspan(start);
    for (const Element& element : header_.elements) {
        tables_.emplace_back(element, data.data());
        data = pass_over(element, data, header_.encoding == PlyHeader::Encoding::big_endian, file);
    }
    // Some programs end the data with a line break.
    if (std::ranges::any_of(data, [](char byte) { return byte != '\n' && byte != '\r' && byte != '\0'; })) {
        throw InputError(file, fmt::format("there are {} more bytes than the header announces", data.size()));
    }
}

const PlyTable* PlyData::find(std::string_view name) const {
    const auto found = std::ranges::find(tables_, name, &PlyTable::name);
    return found == tables_.end() ? nullptr : &*found;
}

}  // namespace lucida
