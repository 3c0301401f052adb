#pragma once

#include <map>
#include <unordered_map>

#include "core/node.hpp"

namespace lucida {

/// An editable scene: nodes in the order in which they were added. Nodes are immutable and shared between copies of a
/// document, so a copy is cheap and no later edit reaches it.
class Document {
public:
    Document() = default;
    Document(const Document& other);
    Document(Document&&) noexcept = default;
    Document& operator=(const Document& other) { return *this = Document(other); }
    Document& operator=(Document&&) noexcept = default;
    ~Document() = default;

    /// Adds a node, or replaces the one with its id. A node of a single kind replaces the one of that kind.
    /// Throws InputError if another node of its kind has its name.
    NodeId put(std::shared_ptr<const Node> node);
    NodeId put(Node node) { return put(std::make_shared<const Node>(std::move(node))); }
    void remove(NodeId id);

    /// These give null if there is no such node.
    const Node* find(NodeId id) const;
    const Node* find(Kind kind, std::string_view name) const;
    const Node* first(Kind kind) const;

    std::vector<std::shared_ptr<const Node>> all(Kind kind) const;

    /// The node that `id`, a value of the user's parameter, points to.
    /// Throws InputError if it is gone or of the wrong kind.
    const Node& referenced(const Node& user, std::string_view parameter, NodeId id) const;

private:
    struct Table;

    const Table& table(Kind kind) const;
    /// Copies it first if another document has seen it.
    Table& own_table(Kind kind);

    /// For each kind. Null is empty.
    std::array<std::shared_ptr<Table>, kind_names.size()> tables_;
};

}  // namespace lucida
