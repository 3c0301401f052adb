#pragma once

#include "geometry/mesh.hpp"

namespace lucida {

/// The tangents of a triangulated mesh for one of its UV sets, by the rules of Mikkelsen's MikkTSpace, with which most
/// normal maps are baked. Empty if the set is.
MeshAttribute generate_tangents(const Mesh& mesh, const MeshAttribute& uvs);

}  // namespace lucida
