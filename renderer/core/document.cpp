#include "core/document.hpp"

#include <atomic>

#include <fmt/format.h>

namespace lucida {

/// The nodes of one kind.
struct Document::Table {
    const Node* find(NodeId id) const {
        const auto position = positions.find(id);
        return position == positions.end() ? nullptr : nodes[position->second].get();
    }

    void close_gaps() {
        std::erase(nodes, nullptr);
        for (std::size_t position = 0; position < nodes.size(); ++position) positions[nodes[position]->id()] = position;
        first = 0;
    }

    /// In order, with a null for each that was removed.
    std::vector<std::shared_ptr<const Node>> nodes;
    std::unordered_map<NodeId, std::size_t> positions;
    std::unordered_map<std::string, NodeId> names;
    /// The position of the first node that is not null.
    std::size_t first = 0;
    /// Once set, the table never changes again, so documents on other threads can read it.
    std::atomic<bool> is_shared = false;
};

Document::Document(const Document& other) : tables_(other.tables_) {
    for (const auto& shared : tables_) {
        if (shared) shared->is_shared = true;
    }
}

const Document::Table& Document::table(Kind kind) const {
    static const Table empty;
    const auto& found = tables_[static_cast<std::size_t>(kind)];
    return found ? *found : empty;
}

Document::Table& Document::own_table(Kind kind) {
    auto& own = tables_[static_cast<std::size_t>(kind)];
    if (!own || own->is_shared) {
        const Table& old = table(kind);
        own = std::make_shared<Table>(old.nodes, old.positions, old.names, old.first);
    }
    return *own;
}

NodeId Document::put(std::shared_ptr<const Node> node) {
    const NodeId id = node->id();
    const Kind kind = node->kind();
    Table& own = own_table(kind);
    if (const auto position = own.positions.find(id); position != own.positions.end()) {
        own.nodes[position->second] = std::move(node);
        return id;
    }
    if (const Node* old = is_single(kind) ? first(kind) : nullptr) remove(old->id());
    if (!node->name().empty() && !own.names.try_emplace(node->name(), id).second) {
        node->fail({}, fmt::format("another {} has this name", name_of(kind)));
    }
    own.nodes.push_back(std::move(node));
    own.positions.emplace(id, own.nodes.size() - 1);
    return id;
}

void Document::remove(NodeId id) {
    const Node* node = find(id);
    if (!node) return;
    Table& own = own_table(node->kind());
    own.names.erase(node->name());
    own.nodes[own.positions.extract(id).mapped()] = nullptr;
    while (own.first < own.nodes.size() && !own.nodes[own.first]) ++own.first;
    if (own.nodes.size() > 2 * own.positions.size()) own.close_gaps();
}

const Node* Document::find(NodeId id) const {
    for (const auto& candidates : tables_) {
        if (const Node* node = candidates ? candidates->find(id) : nullptr) return node;
    }
    return nullptr;
}

const Node* Document::find(Kind kind, std::string_view name) const {
    const Table& candidates = table(kind);
    const auto named = candidates.names.find(std::string(name));
    return named == candidates.names.end() ? nullptr : candidates.find(named->second);
}

const Node* Document::first(Kind kind) const {
    const Table& candidates = table(kind);
    return candidates.positions.empty() ? nullptr : candidates.nodes[candidates.first].get();
}

std::vector<std::shared_ptr<const Node>> Document::all(Kind kind) const {
    std::vector<std::shared_ptr<const Node>> result = table(kind).nodes;
    std::erase(result, nullptr);
    return result;
}

const Node& Document::referenced(const Node& user, std::string_view parameter, NodeId id) const {
    const Kind wanted = user.type().parameter(parameter).target;
    const Node* node = find(id);
    if (!node)
        user.fail(parameter, fmt::format("{} points to a {} that is not in the scene", parameter, name_of(wanted)));
    if (node->kind() != wanted) {
        user.fail(parameter,
                  fmt::format("{} must point to a {}, not to a {}", parameter, name_of(wanted), name_of(node->kind())));
    }
    return *node;
}

}  // namespace lucida
