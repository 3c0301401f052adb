#pragma once

#include "image/image.hpp"
#include "math/vector.hpp"

namespace lucida {

/// A clear sky over the Earth, from sunlight that air and haze scatter (Nishita et al. 1993), with the
/// coefficients of Hillaire 2020, "A Scalable and Production Ready Sky and Atmosphere Rendering Technique".
struct Sky {
    /// In radians above the horizon.
    float sun_elevation = 0;
    /// 1 is a clear day.
    float haze = 1;
    Vector3f ground_color{0, 0, 0};

    /// In watts per square metre, at the ground.
    Vector3f sun_irradiance() const;
    /// A latitude-longitude image of the radiance without the sun's disk, which is towards -Z.
    Image image() const;

    friend bool operator==(const Sky&, const Sky&) = default;
};

}  // namespace lucida
