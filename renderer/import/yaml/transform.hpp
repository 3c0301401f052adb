#pragma once

#include "import/yaml/tree.hpp"
#include "math/affine.hpp"

namespace lucida::yaml {

/// Reads a list of steps, of which the first acts first, or a single step. Throws InputError.
Transform read_transform(const Element& element, std::string_view name);

}  // namespace lucida::yaml
