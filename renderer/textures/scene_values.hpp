#pragma once

#include <vector>

#include "math/affine.hpp"

namespace lucida {

template <class F>
struct ObjectValues {
    Vector3<F> color;
    F alpha, index, random;
};

/// The camera as textures know it.
struct CameraView {
    Affine<float> to_world = Affine<float>::identity();
    /// Of the picture: at distance 1 with perspective, and else in the world.
    Vector2f half_size{1, 1};
    Vector2f center{0, 0};
    bool has_perspective = true;
    /// In the units of half_size.
    float pixel_height = 0;

    friend bool operator==(const CameraView&, const CameraView&) = default;
};

/// What textures may read of the scene, beside the surface.
struct SceneValues {
    CameraView view;
    /// One for each shape, if any texture reads them.
    std::vector<ObjectValues<float>> objects;
};

}  // namespace lucida
