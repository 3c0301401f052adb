#include "import/models/ply_check.hpp"

#include <algorithm>
#include <bit>
#include <ranges>
#include <span>

#include <fmt/format.h>

#include "import/models/ply_header.hpp"

namespace lucida {
namespace {

static_assert(std::endian::native == std::endian::little);

using Element = PlyHeader::Element;

std::string cut_short(const Element& element, std::size_t entry) {
    return fmt::format("the file is cut short: it holds {} of the {} {} entries that its header announces", entry,
                       element.count, in_quotes(element.name));
}

/// Returns the value if it is an integer.
std::int64_t check_word(TextCursor& text, const PlyType& type, const std::string& property) {
    const std::string_view word = text.next_word();
    if (word.empty()) text.fail(fmt::format("the line ends too soon, at {}", in_quotes(property)));
    if (type.is_integer) {
        const std::optional<std::int64_t> number = parse_number<std::int64_t>(word);
        if (number && *number >= type.lowest && *number <= type.highest) return *number;
    } else if (parse_number<double>(word)) {
        return 0;
    }
    text.fail(fmt::format("{} needs a number of type {}, not {}", in_quotes(property), type.name, in_quotes(word)));
}

void check_text(TextCursor& text, const PlyHeader& header) {
    for (const Element& element : header.elements) {
        for (std::size_t entry = 0; entry < element.count; ++entry) {
            if (!text.next_line()) text.fail(cut_short(element, entry));
            for (const auto& [name, type, length_type] : element.properties) {
                const std::int64_t length = length_type ? check_word(text, *length_type, name) : 1;
                if (length < 0) text.fail("the length of a list cannot be negative");
                for (std::int64_t i = 0; i < length; ++i) check_word(text, *type, name);
            }
            if (!text.next_word().empty()) {
                text.fail(fmt::format("there are more numbers than a {} entry has", in_quotes(element.name)));
            }
        }
    }
    if (text.next_line()) text.fail("there are more lines than the header announces");
}

void check_binary(std::span<char> data, const PlyHeader& header, const Location& file) {
    const bool swaps = header.encoding == PlyHeader::Encoding::big_endian;
    for (const Element& element : header.elements) {
        for (std::size_t entry = 0; entry < element.count; ++entry) {
            const auto take = [&](std::size_t count, std::size_t size) {
                if (count * size > data.size()) throw InputError(file, cut_short(element, entry));
                const std::span<char> taken = data.first(count * size);
                for (std::size_t i = 0; swaps && i < count; ++i) std::ranges::reverse(taken.subspan(i * size, size));
                data = data.subspan(taken.size());
                return taken;
            };
            for (const PlyHeader::Property& property : element.properties) {
                std::size_t length = 1;
                if (property.length_type) {
                    length = 0;
                    for (const char byte : take(1, property.length_type->size) | std::views::reverse) {
                        length = length << 8 | static_cast<unsigned char>(byte);
                    }
                }
                take(length, property.type->size);
            }
        }
    }
    // Some programs end the data with a line break.
    if (std::ranges::any_of(data, [](char byte) { return byte != '\n' && byte != '\r' && byte != '\0'; })) {
        throw InputError(file, fmt::format("there are {} more bytes than the header announces", data.size()));
    }
}

std::string tidy_text_of(const PlyHeader& header) {
    const bool is_text = header.encoding == PlyHeader::Encoding::text;
    std::string text = fmt::format("ply\nformat {} 1.0\n", is_text ? "ascii" : "binary_little_endian");
    for (const Element& element : header.elements) {
        text += fmt::format("element {} {}\n", element.name, element.count);
        for (const auto& [name, type, length_type] : element.properties) {
            const std::string list = length_type ? fmt::format("list {} ", length_type->name) : "";
            text += fmt::format("property {}{} {}\n", list, type->name, name);
        }
    }
    return text + "end_header\n";
}

}  // namespace

std::string checked_ply(std::string contents, const Location& file) {
    TextCursor text(contents, file);
    const PlyHeader header = read_ply_header(text);
    const std::size_t header_size = contents.size() - text.unread().size();
    if (header.encoding == PlyHeader::Encoding::text) {
        check_text(text, header);
    } else {
        check_binary(std::span(contents).subspan(header_size), header, file);
    }
    contents.replace(0, header_size, tidy_text_of(header));
    return contents;
}

}  // namespace lucida
