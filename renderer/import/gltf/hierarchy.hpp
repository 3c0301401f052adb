// Where a file's nodes are. Everything throws InputError.
#pragma once

#include "import/gltf/asset.hpp"
#include "math/affine.hpp"

namespace lucida::gltf {

class Hierarchy {
public:
    explicit Hierarchy(Asset& asset);

    struct Place {
        Field node;
        Transform to_world;
    };
    /// The visible nodes of the default scene, each before its children. Without scenes, those of the whole file.
    std::vector<std::size_t> scene() const;
    Place place_of(std::size_t node) const { return {nodes_[node], to_world_[node]}; }

    /// For each joint of the skin with this index, the transform from its mesh to the world.
    std::vector<Transform> joints_of(const Field& skin_index) const;
    /// The node's EXT_mesh_gpu_instancing as an instance's `transforms`, or nothing.
    Array<float> copies_of(const Field& node) const;

private:
    std::size_t checked(const Field& index) const;
    /// The roots and all below them.
    std::vector<std::size_t> walk(const std::vector<std::size_t>& roots, bool visible_only) const;

    Asset& asset_;
    std::vector<Field> nodes_;
    std::vector<std::vector<std::size_t>> children_;
    std::vector<std::size_t> roots_;
    std::vector<Transform> to_world_;
};

}  // namespace lucida::gltf
