// Parsed YAML, in little memory: the text of a large scene has many times as many values as the scene has nodes.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <ranges>
#include <vector>

#include "core/error.hpp"

namespace lucida::yaml {

enum class Shape : std::uint8_t { nothing, scalar, list, map };

/// One YAML text. An alias shares the record of its anchor, merges are done, and a map's keys are distinct scalars.
struct Tree {
    struct Record {
        Shape shape : 2 = Shape::nothing;
        bool quoted : 1 = false;
        /// Whether it has an anchor or lies inside one.
        bool shared : 1 = false;
        /// The start of its line, plus its column.
        std::uint32_t position : 28 = 0;
        /// Where a scalar starts in `characters`, or a list or a map in `children`.
        std::uint32_t first = 0;
    };
    struct Line {
        std::uint32_t start;
        /// From 1; line 0 is the text as a whole.
        int number;
    };

    Location origin;
    /// Where relative paths start.
    std::string folder;
    std::vector<Record> records;
    /// Those in which records start, in order.
    std::vector<Line> lines{{0, 0}};
    /// For each list or map, a count and so many indices of records. A map's are keys and values in turn.
    std::vector<std::uint32_t> children;
    /// Each text ends in a zero.
    std::string characters;
    std::uint32_t root = 0;
};

struct Entry;

/// A view of one record. It knows its own file, so elements of several files can be mixed.
class Element {
public:
    explicit Element(const Tree& tree) : Element(tree, tree.root) {}
    Element(const Tree& tree, std::uint32_t index) : tree_(&tree), index_(index) {}

    std::uint32_t index() const { return index_; }
    bool is(Shape shape) const { return record().shape == shape; }
    bool is_quoted() const { return record().quoted; }
    /// Whether aliases can lead here more than once.
    bool is_shared() const { return record().shared; }
    const std::string& folder() const { return tree_->folder; }
    Location where() const;

    /// Empty unless this is a scalar.
    std::string_view text() const;
    /// The number of a list's items or of a map's entries, or else zero.
    std::size_t size() const;
    Element operator[](std::size_t index) const { return child(index); }
    Entry entry(std::size_t index) const;
    /// Empty unless this is a list.
    auto items() const {
        return std::views::iota(std::size_t{0}, is(Shape::list) ? size() : 0) |
               std::views::transform([list = *this](std::size_t index) { return list[index]; });
    }
    /// Empty unless this is a map.
    auto entries() const;
    std::optional<Element> find(std::string_view key) const;

    [[noreturn]] void fail(std::string_view cause) const;
    /// Throws "`name` must be `wanted`, not ...", with a hint if a comma seems to stand for a decimal point.
    [[noreturn]] void fail_as_not(std::string_view name, std::string_view wanted) const;
    /// Throws, with the nearest name, if the map has a key that is not listed.
    void allow_only(std::span<const std::string_view> keys, std::string_view what) const;

    friend auto operator<=>(const Element&, const Element&) = default;

private:
    const Tree::Record& record() const { return tree_->records[index_]; }
    Element child(std::size_t index) const { return {*tree_, tree_->children[record().first + 1 + index]}; }

    const Tree* tree_;
    std::uint32_t index_;
};

struct Entry {
    Element key;
    Element value;
};

inline auto Element::entries() const {
    return std::views::iota(std::size_t{0}, is(Shape::map) ? size() : 0) |
           std::views::transform([map = *this](std::size_t index) { return map.entry(index); });
}

/// Whether "`before`,`after`" reads as one number with a decimal comma.
bool is_split_number(std::string_view before, std::string_view after);
/// Whether the text is such a number, as "40,5" is.
bool has_decimal_comma(std::string_view text);

inline constexpr std::string_view decimal_mark_hint = "the decimal mark is a point, not a comma";

}  // namespace lucida::yaml
