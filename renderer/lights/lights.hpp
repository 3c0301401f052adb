#pragma once

#include <optional>

#include "lights/environment.hpp"
#include "lights/light_tree.hpp"
#include "lights/sky.hpp"

namespace lucida {

template <class F>
struct Sun {
    Vector3<F> to_light;
    /// 1 - cos of its angular radius.
    F cap_height;
    Vector3<F> irradiance;
    /// The RayKinds that do not see it.
    UIntOf<F> hidden_from;
};

/// The emitters of one light or object.
struct EmitterGroup {
    std::uint32_t first;
    std::uint32_t count;
};

/// All sources of light in a committed scene.
struct Lights {
    /// `angle` is its diameter, in degrees.
    void add_sun(const Vector3d& to_light, double angle, const Vector3d& irradiance, std::uint32_t hidden_from);
    void add_emitter(const Emitter<float>& emitter, const EmitterExtent& extent, std::uint32_t shape,
                     std::uint32_t primitive);
    /// Of the emitters that were added since the last one.
    void close_group();
    /// Call it last. Shares the tree of `previous` if the emitters are the same.
    void finish(const Lights& previous);

    /// In proportion to which the emitters, the environment and each sun are chosen.
    std::vector<double> choice_weights(bool with_even_environment) const;

    std::size_t count() const { return groups.size() + suns.size() + (environment.is_black() ? 0 : 1); }

    Environment environment;
    /// What the camera sees instead of it.
    std::optional<Environment> background;
    /// What the environment was computed from, if it is a sky.
    std::optional<Sky> sky;
    std::vector<Sun<float>> suns;

    std::vector<Emitter<float>> emitters;
    std::vector<EmitterExtent> extents;
    /// Where each emitter is in the geometry; 0 for a point.
    std::vector<std::uint32_t> emitter_shapes, emitter_primitives;
    /// The EmitterFlags that any of them has.
    std::uint32_t emitter_flags = 0;
    std::shared_ptr<const LightTree> tree;

    /// The emitter of a hit is first_emitters[shape] + primitive_emitters[first_primitives[shape] + primitive], unless
    /// either of the last two is no_index. Copies of a mesh share their primitive_emitters.
    std::vector<std::uint32_t> first_emitters;
    std::vector<std::uint32_t> first_primitives;
    std::vector<std::uint32_t> primitive_emitters;

    std::vector<EmitterGroup> groups;
    /// For each emitter, its share of its group's intensity, and the sum of those up to and with its own.
    std::vector<float> share_in_group;
    std::vector<float> cumulative_in_group;

    /// Whether shadow rays and other rays see different objects.
    bool rays_disagree = false;
    /// Then they cannot share the direct light without bias, and all of it that is not sharp comes by shadow rays.
    bool only_by_shadow_rays = false;
    /// Whether shadow rays go to an environment of one colour too. The BSDF's samples usually find it as well.
    bool samples_even_environment = false;

    /// When a single light is chosen: the probability of the emitters, of the environment and of each sun.
    std::vector<float> probabilities;
    std::vector<float> cumulative_probabilities;
    static constexpr std::uint32_t emitters_choice = 0;
    static constexpr std::uint32_t environment_choice = 1;
    static constexpr std::uint32_t first_sun_choice = 2;
};

}  // namespace lucida
