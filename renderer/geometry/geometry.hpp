#pragma once

#include "core/generations.hpp"
#include "geometry/bvh.hpp"

namespace lucida {

/// What the kernels need to know about a shape's transform.
template <class F>
struct Placement {
    Affine<F> to_world;
    /// -1 if the transform mirrors, else 1.
    F handedness;
    /// How much of an error along one axis can reach the others when a ray is taken into the shape's own space.
    /// Zero for a mesh that is baked into the world.
    F error_spread;
};

/// A mesh's arrays, one load away. Those that it lacks point to zeros.
struct MeshView {
    struct Attribute {
        const float* values;
        /// Null if every corner has the first value.
        const std::uint32_t* indices;
    };
    Attribute positions, normals, uvs;
};

/// All shapes of a committed scene, ready to be traced.
struct Geometry {
    /// A BVH, and the index in `shapes` of each of its own shapes.
    struct Layer {
        std::shared_ptr<const Bvh> bvh;
        std::vector<std::uint32_t> shapes;
    };

    /// Their meshes are triangulated.
    std::vector<Shape> shapes;
    std::vector<Placement<float>> placements;
    std::vector<MeshView> meshes;
    /// Baked triangles, spheres and instances each have a BVH, so that an edit to one sort leaves the others alone.
    std::vector<Layer> layers;
    Bounds bounds;
    std::size_t instance_count = 0;
    std::size_t bvh_builds = 0;
};

/// Builds only the BVHs that differ from those of its last build.
class GeometryBuilder {
public:
    /// Shape i of the result is that of objects[i].
    Geometry build(std::span<const std::shared_ptr<const Node>> objects, const Monitor& monitor);

private:
    struct PreparedMesh {
        std::shared_ptr<const Mesh> triangles;
        Bounds bounds;
    };

    std::vector<Shape> read_shapes(std::span<const std::shared_ptr<const Node>> objects, const Monitor& monitor);
    void add_layer(Geometry& geometry, Bvh::Content content, std::vector<std::uint32_t> members,
                   const Monitor& monitor);

    EmbreeDevice device_;
    Generations<Mesh, PreparedMesh> meshes_;
    Generations<std::shared_ptr<const Mesh>, std::shared_ptr<const Bvh>> prototypes_;
    Generations<Bvh::Content, std::shared_ptr<const Bvh>> layers_;
};

}  // namespace lucida
