// Assimp takes a text file that is cut short for a smaller model, so STL has a reader of its own.
#include <cstring>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "import/models/readers.hpp"
#include "import/models/text_cursor.hpp"

namespace lucida {
namespace {

/// 80 bytes of text and the number of triangles.
constexpr std::size_t header_bytes = 84;
/// A normal, three corners and two spare bytes.
constexpr std::size_t triangle_bytes = 50;

/// The header of a binary file may start with "solid" too, but text has no zero bytes.
bool is_text(std::string_view contents, const Location& where) {
    if (contents.substr(0, header_bytes + triangle_bytes).find('\0') != std::string_view::npos) return false;
    TextCursor text(contents, where);
    return text.next_line() && text.next_keyword().starts_with("solid");
}

std::vector<float> binary_corners(std::string_view contents, ModelSource& source) {
    if (contents.size() < header_bytes) {
        throw InputError(source.where(), "the file does not start with 'solid', and is too short for a binary STL");
    }
    std::uint32_t count = 0;
    std::memcpy(&count, &contents[header_bytes - sizeof(count)], sizeof(count));
    const std::size_t present = (contents.size() - header_bytes) / triangle_bytes;
    // A program that writes to a stream cannot go back to fill in the count.
    if (count == 0 && (contents.size() - header_bytes) % triangle_bytes == 0)
        count = static_cast<std::uint32_t>(present);
    if (present != count) {
        const std::string cause =
            fmt::format("the header announces {} triangles, but the file has room for {}", count, present);
        if (present < count) throw InputError(source.where(), cause + ": it is cut short, or is no STL");
        source.warn(source.where(), cause + ", and the rest is ignored");
    }
    std::vector<float> corners;
    corners.reserve(std::size_t{9} * count + Array<float>::padding);
    corners.resize(std::size_t{9} * count);
    for (std::size_t i = 0; i < count; ++i) {
        std::memcpy(&corners[9 * i], &contents[header_bytes + i * triangle_bytes + 3 * sizeof(float)],
                    9 * sizeof(float));
    }
    return corners;
}

std::vector<float> text_corners(std::string_view contents, const ModelSource& source, const Monitor& monitor) {
    TextCursor text(contents, source.where());
    std::vector<float> corners;
    std::size_t facet_start = 0;
    bool has_ended = false;
    while (text.next_line()) {
        monitor.throw_if_cancelled();
        while (!text.at_line_end()) {
            const std::string keyword = text.next_keyword();
            has_ended = keyword.starts_with("endsolid");
            if (keyword == "vertex") {
                for (int axis = 0; axis < 3; ++axis) {
                    corners.push_back(
                        static_cast<float>(parse_number<double>(text.next_number("a vertex")).value_or(0)));
                }
            } else if (keyword == "normal") {
                for (int axis = 0; axis < 3; ++axis) text.next_word();
            } else if (keyword == "endloop") {
                const std::size_t count = (corners.size() - std::exchange(facet_start, corners.size())) / 3;
                if (count != 3) text.fail(fmt::format("a facet needs 3 vertices, not {}", count));
            } else if (has_ended || keyword.starts_with("solid") || keyword == "color") {
                text.rest_as_name();
            } else if (keyword != "facet" && keyword != "outer" && keyword != "loop" && keyword != "endfacet") {
                text.fail(in_quotes(keyword) + " is no keyword of STL");
            }
        }
    }
    if (!has_ended || facet_start != corners.size())
        text.fail("the file is cut short: it lacks 'endloop' or 'endsolid'");
    return corners;
}

}  // namespace

Document read_stl(ModelSource& source, const Monitor& monitor) {
    const std::string contents = source.contents();
    std::vector<float> corners =
        is_text(contents, source.where()) ? text_corners(contents, source, monitor) : binary_corners(contents, source);
    std::vector<std::uint32_t> indices(corners.size() / 3);
    std::iota(indices.begin(), indices.end(), 0);
    Document model;
    model.put(
        mesh_object({.positions = Array(std::move(corners)), .indices = Array(std::move(indices))}, source.where()));
    return model;
}

}  // namespace lucida
