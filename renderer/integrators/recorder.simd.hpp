#pragma once

#include "film/samples.hpp"
#include "math/simd.hpp"
#include "scene/render_settings.hpp"

namespace lucida {

/// Writes what the paths of a work unit find into its samples. A path's "slot" is the index of its sample.
class Recorder {
public:
    /// In the place of a count of bounces: light that has reached a shadow catcher.
    static constexpr std::uint32_t caught = no_index;

    Recorder(PlaneSet planes, const RenderSettings& settings)
        : samples_(planes),
          limits_{0, settings.clamp_direct, settings.clamp_indirect},
          is_plain_(planes.count() == 1 && settings.clamp_direct == 0 && settings.clamp_indirect == 0) {}

    Samples& samples() { return samples_; }
    bool wants(Plane plane) const { return samples_.has(plane); }

    void add_light(std::uint32_t slot, std::uint32_t bounces, const Vector3f& radiance) {
        if (is_plain_) {
            samples_[Plane::color][slot] += radiance;
        } else if (bounces == caught) {
            add(Plane::catcher, slot, {0, luminance(radiance), 0});
        } else {
            const std::size_t part = std::min(bounces, 2U);
            const float limit = limits_[part];
            const Vector3f kept =
                limit > 0 && max_component(radiance) > limit ? radiance * (limit / max_component(radiance)) : radiance;
            add(Plane::color, slot, kept);
            add(std::array{Plane::emission, Plane::direct, Plane::indirect}[part], slot, kept);
        }
    }

    void add_light(Bool chosen, UInt slot, UInt bounces, const Color& radiance) {
        const auto counts = bounces.per_lane();
        for_each_value(chosen, slot, radiance, [&](std::size_t lane, std::uint32_t own_slot, const Vector3f& value) {
            add_light(own_slot, counts[lane], value);
        });
    }

    /// Does nothing if the plane is not wanted.
    void add(Plane plane, Bool chosen, UInt slot, const Vec3& values) {
        if (!wants(plane) || !any(chosen)) return;
        for_each_value(chosen, slot, values, [&](std::size_t, std::uint32_t own_slot, const Vector3f& value) {
            add(plane, own_slot, value);
        });
    }

private:
    void add(Plane plane, std::uint32_t slot, const Vector3f& value) {
        if (wants(plane)) samples_[plane][slot] += value;
    }

    /// Lanes that are not chosen give zero.
    template <class Use>
    static void for_each_value(Bool chosen, UInt slot, const Vec3& values, Use use) {
        const Vec3 kept = only_where(chosen, values);
        const auto slots = slot.per_lane();
        const auto x = kept.x.per_lane(), y = kept.y.per_lane(), z = kept.z.per_lane();
        for (std::size_t lane = 0; lane < lanes; ++lane) use(lane, slots[lane], Vector3f{x[lane], y[lane], z[lane]});
    }

    Samples samples_;
    /// By the count of bounces. 0 is no limit.
    std::array<float, 3> limits_;
    bool is_plain_;
};

}  // namespace lucida
