#pragma once

#include <unordered_map>

#include "import/yaml/tree.hpp"

namespace lucida::yaml {

/// Assembles a tree from a parser's events, in the order of the text. Throws InputError on a repeated key, a bad
/// merge, deep nesting or runaway aliases. Anchor 0 is no anchor.
class TreeBuilder {
public:
    /// What is known of a value where it starts. Lines and columns count from 1.
    struct Start {
        Shape shape;
        bool quoted;
        int line;
        int column;
        std::size_t anchor;
    };

    explicit TreeBuilder(Tree& tree) : tree_(tree) {}

    void add_leaf(const Start& start, std::string_view text);
    void add_alias(const Location& where, std::size_t anchor);
    void open(const Start& start);
    void close();

    /// The list or map that is being filled.
    std::optional<Element> innermost() const;

private:
    /// A record, with the size and depth that it would have if every alias were a copy.
    struct Subtree {
        std::uint32_t record;
        std::uint64_t weight = 1;
        std::size_t height = 0;
    };
    struct OpenCollection {
        Subtree subtree;
        std::size_t anchor;
        std::size_t first_pending;
    };

    std::uint32_t store(const Start& start);
    std::uint32_t store_text(std::string_view text);
    void attach(const Subtree& subtree, std::size_t anchor);
    void store_entries(std::span<const std::uint32_t> children);

    Tree& tree_;
    std::vector<OpenCollection> open_;
    /// The children so far of every open collection.
    std::vector<std::uint32_t> pending_;
    std::unordered_map<std::size_t, Subtree> anchors_;
    /// Where the words that are stored only once start in the characters.
    std::unordered_map<std::string, std::uint32_t> words_;
    std::uint32_t last_position_ = 0;
    std::uint64_t aliased_weight_ = 0;
};

}  // namespace lucida::yaml
