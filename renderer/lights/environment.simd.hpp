#pragma once

#include "image/texels.simd.hpp"
#include "lights/environment.hpp"
#include "lights/light_sample.simd.hpp"
#include "math/frame.simd.hpp"
#include "sampling/grid_distribution.simd.hpp"

namespace lucida {

struct EnvironmentLight {
    Color radiance;
    /// Of sample_environment(), per steradian.
    Float pdf;
};

namespace detail {

/// `sine` is that of the angle from +Y.
inline EnvironmentLight look_up(const Environment& environment, const Vec2& point, Float sine) {
    const EnvironmentMap& map = *environment.map;
    const Float density = pdf(map.distribution, point) / (2 * pi * pi * max(sine, 1e-6F));
    const Color color = max(Texels(*map.image).interpolate(point, Wrap::repeat, Wrap::clamp), Color::all(0));
    return {color * environment.scale.as<Float>(), density};
}

}  // namespace detail

inline EnvironmentLight environment_light(const Environment& environment, const Receiver<Float>& receiver,
                                          const Vec3& to_light) {
    if (!environment.map) {
        return {environment.scale.as<Float>(),
                select(is_two_sided(receiver), 1 / (4 * pi), max(dot(to_light, receiver.normal), 0) * (1 / pi))};
    }
    const Vec3 local = environment.to_world.as<Float>().transposed().vector(to_light);
    const Float sine = sqrt(square(local.x) + square(local.z));
    return detail::look_up(environment, {0.5F + atan2(local.x, -local.z) / (2 * pi), atan2(sine, local.y) / pi}, sine);
}

/// An image is sampled by its brightness, and an even sky by the cosine at the receiver.
inline LightSample sample_environment(const Environment& environment, const Receiver<Float>& receiver,
                                      const Vec2& random) {
    const auto towards = [](const Vec3& to_light, const EnvironmentLight& light) {
        return LightSample{to_light, light.pdf, light.radiance, 1, Vec3::all(0), 1};
    };
    if (!environment.map) {
        const Vec3 to_light = select(is_two_sided(receiver), uniform_cap(random, 2),
                                     Frame::around(receiver.normal).to_world(cosine_hemisphere(random)));
        return towards(to_light, environment_light(environment, receiver, to_light));
    }
    const Vec2 point = sample(environment.map->distribution, random);
    const Vec2 around = on_circle(2 * pi * (point.x - 0.5F));
    const Vec2 down = on_circle(pi * point.y);
    return towards(environment.to_world.as<Float>().vector({down.y * around.y, down.x, -down.y * around.x}),
                   detail::look_up(environment, point, down.y));
}

}  // namespace lucida
