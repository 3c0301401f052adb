#pragma once

#include "core/document.hpp"

namespace lucida {

/// Removes the materials and textures that only `old`, an earlier state of one of the document's nodes, led to.
/// Those that have a name stay, and so do those that a host has created, since they can be used again.
void remove_orphans(Document& document, const Node& old);

}  // namespace lucida
