#include "import/yaml/dotted_key.hpp"

#include <charconv>

#include <fmt/format.h>

#include "import/yaml/node_reader.hpp"
#include "import/yaml/sections.hpp"

namespace lucida::yaml {
namespace {

constexpr std::size_t none = std::string_view::npos;

const Node& node_at_index(const Document& document, Kind kind, std::string_view text, const Location& where) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
    if (is_keyed_by_name(kind) || error != std::errc() || end != text.data() + text.size()) {
        fail_as_unknown(document, kind, text, where);
    }
    const auto nodes = document.all(kind);
    if (index >= nodes.size()) {
        throw InputError(where, fmt::format("there is no {} {}; the scene has {}, counted from 0", name_of(kind), index,
                                            nodes.size()));
    }
    return *nodes[index];
}

/// Names may have dots in them, as "Material.001" has, so the longest one that fits is taken.
KeyTarget pick_node(const Document& document, Kind kind, std::string_view path, const Location& where) {
    for (std::size_t dot = path.rfind('.'); dot != none && dot > 0; dot = path.rfind('.', dot - 1)) {
        if (const Node* named = document.find(kind, path.substr(0, dot))) return {named, path.substr(dot + 1)};
    }
    const std::size_t dot = is_keyed_by_name(kind) ? path.rfind('.') : path.find('.');
    return {&node_at_index(document, kind, path.substr(0, dot), where), path.substr(dot + 1)};
}

}  // namespace

KeyTarget follow_key(const Document& document, std::string_view key, const Location& where) {
    const std::string_view section = key.substr(0, key.find('.'));
    const Kind kind = kind_of_section(section, where);
    const std::string_view path = key.substr(std::min(section.size() + 1, key.size()));
    if (path.empty() || (!is_single(kind) && path.find('.') == none)) {
        throw InputError(
            where, fmt::format("the key must have the form {}.{}PARAMETER", section, is_single(kind) ? "" : "NAME."));
    }

    KeyTarget target = is_single(kind) ? KeyTarget{document.first(kind), path} : pick_node(document, kind, path, where);
    if (!target.node) throw InputError(where, fmt::format("the scene has no {}", section));
    for (std::size_t dot = target.parameter.find('.'); dot != none; dot = target.parameter.find('.')) {
        const std::string_view step = target.node->type().parameter(target.parameter.substr(0, dot), where).name;
        const NodeId* id = std::get_if<NodeId>(&target.node->value(step));
        if (!id) throw InputError(where, fmt::format("{} has no parameters of its own; set it as a whole", step));
        target = {&document.referenced(*target.node, step, *id), target.parameter.substr(dot + 1)};
    }
    return target;
}

}  // namespace lucida::yaml
