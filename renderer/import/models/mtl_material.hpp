#pragma once

#include "import/models/mtl.hpp"

namespace lucida {

/// Adds the nearest of our materials, and its textures, and warns of what that leaves out.
NodeId add_mtl_material(Document& model, const MtlEntry& entry, ModelSource& source);

}  // namespace lucida
