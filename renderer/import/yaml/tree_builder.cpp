#include "import/yaml/tree_builder.hpp"

#include <algorithm>
#include <array>
#include <memory_resource>

#include <fmt/format.h>

namespace lucida::yaml {
namespace {

constexpr std::size_t deepest_nesting = 64;
constexpr std::size_t most_shared_words = 4096;
/// Aliases may stand for this many values, and for so many more with each value that is written out.
constexpr std::uint64_t free_aliased_values = 10'000'000;
constexpr std::uint64_t aliased_per_written_value = 50;
constexpr std::size_t characters_per_value = 32;

bool is_merge_key(const Element& key) { return key.text() == "<<" && !key.is_quoted(); }

/// In `{fov: 40,5}`, YAML sees a key 5 with no value.
void check_decimal_mark(const Element& previous_value, const Entry& entry) {
    if (entry.value.is(Shape::nothing) && is_split_number(previous_value.text(), entry.key.text())) {
        previous_value.fail(fmt::format("{} is not a number; {}",
                                        in_quotes(fmt::format("{},{}", previous_value.text(), entry.key.text())),
                                        decimal_mark_hint));
    }
}

[[noreturn]] void fail_as_too_deep(const Location& where) {
    throw InputError(where, fmt::format("lists and maps are nested more than {} deep", deepest_nesting));
}

}  // namespace

void TreeBuilder::add_leaf(const Start& start, std::string_view text) {
    const std::uint32_t index = store(start);
    tree_.records[index].first = store_text(text);
    attach({index, 1 + text.size() / characters_per_value}, start.anchor);
}

void TreeBuilder::add_alias(const Location& where, std::size_t anchor) {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw InputError(where, "this alias is inside the value that it stands for");
    const Subtree& target = found->second;
    if (open_.size() + target.height > deepest_nesting) fail_as_too_deep(where);

    aliased_weight_ += target.weight;
    const std::uint64_t allowed = free_aliased_values + aliased_per_written_value * tree_.records.size();
    if (aliased_weight_ > allowed) {
        throw InputError(where, fmt::format("the aliases expand to more than {} values", allowed));
    }
    attach(target, 0);
}

void TreeBuilder::open(const Start& start) {
    const std::uint32_t index = store(start);
    if (open_.size() == deepest_nesting) fail_as_too_deep(Element(tree_, index).where());
    open_.push_back({{.record = index, .height = 1}, start.anchor, pending_.size()});
}

void TreeBuilder::close() {
    const OpenCollection closed = open_.back();
    open_.pop_back();
    const auto children = std::span(pending_).subspan(closed.first_pending);
    Tree::Record& record = tree_.records[closed.subtree.record];
    record.first = static_cast<std::uint32_t>(tree_.children.size());
    tree_.children.push_back(0);
    if (record.shape == Shape::map) {
        store_entries(children);
    } else {
        tree_.children.insert(tree_.children.end(), children.begin(), children.end());
    }
    tree_.children[record.first] = static_cast<std::uint32_t>(tree_.children.size()) - record.first - 1;
    pending_.resize(closed.first_pending);
    attach(closed.subtree, closed.anchor);
}

std::optional<Element> TreeBuilder::innermost() const {
    if (open_.empty()) return std::nullopt;
    return Element(tree_, open_.back().subtree.record);
}

std::uint32_t TreeBuilder::store(const Start& start) {
    if (start.line != tree_.lines.back().number) tree_.lines.push_back({last_position_ + 1, start.line});
    const std::uint32_t position = tree_.lines.back().start + start.column;
    last_position_ = std::max(last_position_, position);
    Tree::Record& record = tree_.records.emplace_back();
    record.shape = start.shape;
    record.quoted = start.quoted;
    record.shared = start.anchor != 0 || (!open_.empty() && tree_.records[open_.back().subtree.record].shared);
    record.position = position;
    return static_cast<std::uint32_t>(tree_.records.size() - 1);
}

/// Keys and types come again and again, and numbers seldom.
std::uint32_t TreeBuilder::store_text(std::string_view text) {
    const auto first = static_cast<std::uint32_t>(tree_.characters.size());
    if (!text.empty() && text.front() >= 'a') {
        std::string word(text);
        if (const auto known = words_.find(word); known != words_.end()) return known->second;
        if (words_.size() < most_shared_words) words_.emplace(std::move(word), first);
    }
    (tree_.characters += text) += '\0';
    return first;
}

void TreeBuilder::attach(const Subtree& subtree, std::size_t anchor) {
    if (anchor != 0) anchors_.emplace(anchor, subtree);
    if (open_.empty()) {
        tree_.root = subtree.record;
        return;
    }
    Subtree& parent = open_.back().subtree;
    parent.weight += subtree.weight;
    parent.height = std::max(parent.height, subtree.height + 1);
    pending_.push_back(subtree.record);
}

/// A map's own entries win over merged ones, and an earlier merged map over a later one.
void TreeBuilder::store_entries(std::span<const std::uint32_t> children) {
    // Most maps are small, and then need no allocation.
    std::array<std::byte, 2048> stack;
    std::pmr::monotonic_buffer_resource memory(stack.data(), stack.size());
    std::pmr::unordered_map<std::string_view, Element> keys(&memory);
    std::vector<Element> merged;
    for (std::size_t index = 0; index < children.size(); index += 2) {
        const Element key(tree_, children[index]);
        const Element value(tree_, children[index + 1]);
        if (!key.is(Shape::scalar)) key.fail_as_not("a key", "a name");
        if (index > 0) check_decimal_mark({tree_, children[index - 1]}, {key, value});
        if (const auto [first, is_new] = keys.try_emplace(key.text(), key); !is_new) {
            const int line = first->second.where().line;
            key.fail(fmt::format("the key {} is repeated{}", in_quotes(key.text()),
                                 line > 0 ? fmt::format("; the first is on line {}", line) : ""));
        }
        if (!is_merge_key(key)) {
            tree_.children.insert(tree_.children.end(), {key.index(), value.index()});
        } else if (value.is(Shape::list)) {
            std::ranges::copy(value.items(), std::back_inserter(merged));
        } else {
            merged.push_back(value);
        }
    }
    for (const Element& source : merged) {
        if (!source.is(Shape::map)) source.fail_as_not("what '<<' merges", "a map");
        for (const auto [key, value] : source.entries()) {
            if (keys.try_emplace(key.text(), key).second) {
                tree_.children.insert(tree_.children.end(), {key.index(), value.index()});
            }
        }
    }
}

}  // namespace lucida::yaml
