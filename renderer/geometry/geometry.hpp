#pragma once

#include "geometry/bvh.hpp"

namespace lucida {

inline constexpr std::size_t uv_set_count = 4;

/// What the kernels need to know about a shape's transform.
template <class F>
struct Placement {
    Affine<F> to_world;
    /// -1 if the transform mirrors, else 1.
    F handedness;
    /// How much of an error along one axis can reach the others when a ray is taken into the shape's own space.
    /// Zero for a mesh that is baked into the world.
    F error_spread;
    /// Into Geometry::motion_steps, or no_index.
    UIntOf<F> first_step;
    /// Into Geometry::meshes.
    UIntOf<F> mesh;
};

/// A mesh's arrays, one load away. Those that it lacks point to a single default value.
struct MeshView {
    struct Attribute {
        const float* values;
        /// Null if every corner has the first value.
        const std::uint32_t* indices;
    };
    Attribute positions, normals, colors, tangents;
    std::array<Attribute, uv_set_count> uvs;

    std::uint32_t step_count;
    const float* later_positions;
    std::size_t floats_per_step;
    /// Of a shape that is one, which has none of the arrays.
    const Procedural* procedural = nullptr;
};

/// The mesh's arrays must outlive it.
MeshView view_of(const Mesh& mesh);

/// All shapes of a committed scene, ready to be traced.
struct Geometry {
    /// A BVH, and the index in `shapes` of each of its own shapes.
    struct Layer {
        std::shared_ptr<const Bvh> bvh;
        Shadow shadow;
        std::vector<std::uint32_t> shapes;
        /// Whether they are all procedural. Otherwise none is.
        bool is_procedural = false;
    };

    bool has(Shadow shadow) const { return std::ranges::count(layers, shadow, &Layer::shadow) > 0; }

    /// Their meshes are triangulated.
    std::vector<Shape> shapes;
    std::vector<Placement<float>> placements;
    std::vector<Affine<float>> motion_steps;
    /// Those of the spheres that have one, after a blank; and for each shape, its index there or 0.
    std::vector<Anchor<float>> anchors = std::vector<Anchor<float>>(1);
    std::vector<std::uint32_t> shape_anchors;
    std::vector<MeshView> meshes;
    /// Some meshes point into them.
    std::vector<MeshAttribute> generated_tangents;
    /// Each sort of shape has its own BVH, so that an edit to one sort leaves the others alone.
    std::vector<Layer> layers;
    bool moves = false;
    bool has_procedurals = false;
    /// With no more of a plane than its middle.
    Bounds bounds;
    /// The transform of each plane, at each step of its motion.
    std::vector<Affine<float>> planes;
    std::size_t instance_count = 0;
    std::size_t bvh_builds = 0;
};

}  // namespace lucida
