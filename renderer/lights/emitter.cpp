

#include "lights/emitter.hpp"

#include "geometry/spheres.hpp"

namespace lucida {

EmitterExtent extent_of(const Emitter<float>& emitter) {
    const auto& [x, y, z, origin] = emitter.frame;
    const auto is = [&](EmitterFlag flag) { return (emitter.flags & flag) != 0; };
    EmitterExtent extent{{origin, origin}, {0, 0, 0}, average(emitter.strength)};
    if (is(point_emitter)) {
        const bool is_dark_behind = x.y <= 0;
        if (is_dark_behind) extent.normal = z;
    } else if (is(sphere_emitter)) {
        const Vector3f reach = sphere_reach(emitter.frame);
        extent.bounds = {origin - reach, origin + reach};
        extent.intensity *= pi * average(reach * Vector3f{reach.y, reach.z, reach.x});
    } else {
        extent.bounds.extend(origin + x);
        extent.bounds.extend(origin + y);
        if (is(quad_emitter)) extent.bounds.extend(origin + x + y);
        if (!is(two_sided_emitter) && !is(moving_emitter)) extent.normal = z;
        extent.intensity *= std::abs(emitter.frame.determinant()) * (is(quad_emitter) ? 1 : 0.5F);
    }
    return extent;
}

}  // namespace lucida
