#pragma once

#include <span>

#include "core/document.hpp"
#include "core/monitor.hpp"

namespace lucida {

/// The nodes that were read from a file, and the objects that name it.
struct ModelUse {
    const Document& model;
    std::span<const Node* const> users;
};

/// Replaces each user, and each instance of one, by an object for each part of its model, and adds the model's lights
/// where it stands. Users that share a file of one mesh stay, as instances of its name_of_contents(). Throws InputError
/// or Cancelled.
Document with_models(const Document& document, std::span<const ModelUse> uses, const Monitor& monitor);

}  // namespace lucida
