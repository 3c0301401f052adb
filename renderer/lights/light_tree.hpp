// A hierarchy over the emitters, for choosing one by how much it may give to a point
// (Conty Estevez and Kulla 2018, "Importance Sampling of Many Lights with Adaptive Tree Splitting").
#pragma once

#include <span>
#include <vector>

#include "lights/emitter.hpp"

namespace lucida {

template <class F>
struct LightNode {
    /// A sphere around the emitters.
    Vector3<F> center;
    F radius;
    /// A cone around their normals.
    Vector3<F> axis;
    F cos_spread;
    F sin_spread;
    F intensity;
    /// The first of its two children; or, for a leaf, LightTree::leaf plus the emitter.
    UIntOf<F> link;
    UIntOf<F> parent;
};

struct LightTree {
    static constexpr std::uint32_t leaf = 0x80000000;
    /// So that siblings differ in the lowest bit of their index.
    static constexpr std::uint32_t root = 1;

    explicit LightTree(std::span<const EmitterExtent> emitters);

    std::vector<LightNode<float>> nodes;
    /// The node of each emitter.
    std::vector<std::uint32_t> leaves;
};

}  // namespace lucida
