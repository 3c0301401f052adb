#include "core/document.hpp"

#include <fmt/format.h>

namespace lucida {

NodeId Document::put(std::shared_ptr<const Node> node) {
    const NodeId id = node->id();
    const Kind kind = node->kind();
    if (!positions_.contains(id)) {
        if (const Node* old = is_single(kind) ? first(kind) : nullptr) remove(old->id());
        if (!node->name().empty() && !names_.try_emplace({kind, node->name()}, id).second) {
            node->fail({}, fmt::format("another {} has this name", name_of(kind)));
        }
        positions_.emplace(id, Position{kind, added_++});
    }
    nodes_[positions_.at(id)] = std::move(node);
    return id;
}

void Document::remove(NodeId id) {
    const Node* node = find(id);
    if (!node) return;
    names_.erase({node->kind(), node->name()});
    nodes_.erase(positions_.at(id));
    positions_.erase(id);
}

const Node* Document::find(NodeId id) const {
    const auto position = positions_.find(id);
    return position == positions_.end() ? nullptr : nodes_.at(position->second).get();
}

const Node* Document::find(Kind kind, std::string_view name) const {
    const auto named = names_.find({kind, std::string(name)});
    return named == names_.end() ? nullptr : find(named->second);
}

const Node* Document::first(Kind kind) const {
    const auto entry = nodes_.lower_bound({kind, 0});
    return entry != nodes_.end() && entry->first.first == kind ? entry->second.get() : nullptr;
}

std::vector<std::shared_ptr<const Node>> Document::all(Kind kind) const {
    std::vector<std::shared_ptr<const Node>> result;
    for (auto entry = nodes_.lower_bound({kind, 0}); entry != nodes_.end() && entry->first.first == kind; ++entry) {
        result.push_back(entry->second);
    }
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
