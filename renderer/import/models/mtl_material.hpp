#pragma once

#include "import/models/material_builder.hpp"
#include "import/models/mtl.hpp"

namespace lucida {

/// What a material needs to know of the mesh that it is on.
struct MtlSurface {
    bool has_colors = false;
    double bump_distance = 0;
};

/// Adds the nearest of our materials, and its textures, and warns of what that leaves out.
NodeId add_mtl_material(MaterialBuilder& builder, const MtlEntry& entry, const MtlSurface& surface,
                        ModelSource& source);

}  // namespace lucida
