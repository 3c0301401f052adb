#include "lights/emitter.hpp"

namespace lucida {

EmitterExtent extent_of(const Emitter<float>& emitter) {
    const auto& [x, y, z, origin] = emitter.frame;
    EmitterExtent extent{{origin, origin}, {0, 0, 0}, average(emitter.strength)};
    if (emitter.kind == sphere_emitter) {
        const Vector3f squared = square(x) + square(y) + square(z);
        const Vector3f reach{std::sqrt(squared.x), std::sqrt(squared.y), std::sqrt(squared.z)};
        extent.bounds = {origin - reach, origin + reach};
        extent.intensity *= pi * average(reach * Vector3f{reach.y, reach.z, reach.x});
    } else if (emitter.kind != point_emitter) {
        extent.bounds.extend(origin + x);
        extent.bounds.extend(origin + y);
        if (emitter.kind == quad_emitter) extent.bounds.extend(origin + x + y);
        extent.normal = z;
        extent.intensity *= emitter.frame.determinant() * (emitter.kind == quad_emitter ? 1 : 0.5F);
    }
    return extent;
}

}  // namespace lucida
