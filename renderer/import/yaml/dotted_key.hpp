#pragma once

#include "core/document.hpp"

namespace lucida::yaml {

struct KeyTarget {
    const Node* node;
    /// Part of the key. The node's type may have no such parameter.
    std::string_view parameter;
};

/// Follows a key such as "render.seed", "objects.2.radius" or "materials.floor.color.scale". Throws InputError.
KeyTarget follow_key(const Document& document, std::string_view key, const Location& where);

}  // namespace lucida::yaml
