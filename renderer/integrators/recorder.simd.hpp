#pragma once

#include "film/samples.hpp"
#include "math/simd.hpp"
#include "scene/render_settings.hpp"

namespace lucida {

/// What one way of finding light may add to a sample.
inline Vector3f clamped_light(const RenderSettings& settings, std::uint32_t bounces, const Vector3f& radiance) {
    const float limit = bounces == 0 ? 0 : bounces == 1 ? settings.clamp_direct : settings.clamp_indirect;
    return limit > 0 && max_component(radiance) > limit ? radiance * (limit / max_component(radiance)) : radiance;
}

/// Writes what the paths of a work unit find into its samples. A path's "slot" is the index of its sample.
class Recorder {
public:
    /// In the place of a count of bounces: light that has reached a shadow catcher, and a colour that is no light.
    static constexpr std::uint32_t caught = no_index;
    static constexpr std::uint32_t no_light = no_index - 1;

    struct Interest {
        PlaneSet planes;
        /// Light that comes after fewer or more is left out.
        std::uint32_t fewest_bounces = 0;
        std::uint32_t most_bounces = no_index;
    };

    Recorder(const Interest& interest, const RenderSettings& settings)
        : samples_(interest.planes),
          interest_(interest),
          settings_(settings),
          is_plain_(interest.planes.count() == 1 && interest.fewest_bounces == 0 && interest.most_bounces == no_index &&
                    settings.clamp_direct == 0 && settings.clamp_indirect == 0) {}

    Samples& samples() { return samples_; }
    bool wants(Plane plane) const { return samples_.has(plane); }

    void add_light(std::uint32_t slot, std::uint32_t bounces, const Vector3f& radiance) {
        if (is_plain_ || bounces == no_light) {
            samples_[Plane::color][slot] += radiance;
        } else if (bounces == caught) {
            add(Plane::catcher, slot, {0, luminance(radiance), 0});
        } else if (bounces >= interest_.fewest_bounces && bounces <= interest_.most_bounces) {
            const Vector3f kept = clamped_light(settings_, bounces, radiance);
            add(Plane::color, slot, kept);
            add(std::array{Plane::emission, Plane::direct, Plane::indirect}[std::min(bounces, 2U)], slot, kept);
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
    Interest interest_;
    const RenderSettings& settings_;
    bool is_plain_;
};

}  // namespace lucida
