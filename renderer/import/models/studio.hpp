#pragma once

#include "core/document.hpp"

namespace lucida {

/// Makes a whole scene of a model's nodes, with a camera that frames it and lights, unless it has its own.
Document in_studio(const Document& model);

}  // namespace lucida
