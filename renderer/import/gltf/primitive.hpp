#pragma once

#include "geometry/mesh.hpp"
#include "import/gltf/asset.hpp"
#include "math/affine.hpp"

namespace lucida::gltf {

/// How a node deforms its mesh.
struct Pose {
    /// One for each morph target. Those that are left out are zero.
    std::vector<double> weights;
    /// For each joint of a skin, from the mesh's space to the world.
    std::vector<Transform> joints;
};

/// The arrays of accessors that were read already, by a mesh's attribute and the accessor's index.
using SharedArrays = std::map<std::pair<std::string, std::size_t>, Array<float>>;

/// The mesh has no indices if the primitive has no faces. UVs are turned to start at the lower left.
Mesh read_primitive(Asset& asset, const Field& primitive, const Pose& pose, SharedArrays& shared);

}  // namespace lucida::gltf
