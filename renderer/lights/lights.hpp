#pragma once

#include <functional>

#include "geometry/shape.hpp"
#include "lights/environment.hpp"
#include "lights/light_tree.hpp"

namespace lucida {

template <class F>
struct Sun {
    Vector3<F> to_light;
    Vector3<F> irradiance;
};

/// The emitters of one light or object.
struct EmitterGroup {
    std::uint32_t first;
    std::uint32_t count;
};

/// All sources of light in a committed scene. None of them is black.
struct Lights {
    void add_point(const Vector3f& position, const Vector3f& intensity);
    /// `radiance(primitive)` gives what each primitive emits. Call it for each shape, in order.
    void add_shape(const Shape& shape, const std::function<Vector3f(std::size_t)>& radiance);
    /// For a shape that gives no light.
    void skip_shape() { first_primitives.push_back(no_index); }
    /// Call it last. Shares the tree of `previous` if the emitters are the same.
    void finish(const Lights& previous);

    std::size_t count() const { return groups.size() + suns.size() + (environment.is_black() ? 0 : 1); }

    Environment environment;
    std::vector<Sun<float>> suns;
    std::vector<Emitter<float>> emitters;
    std::shared_ptr<const LightTree> tree;

    /// The emitter of a hit is primitive_emitters[first_primitives[shape] + primitive]. Either may be no_index.
    std::vector<std::uint32_t> first_primitives;
    std::vector<std::uint32_t> primitive_emitters;

    std::vector<EmitterGroup> groups;
    /// For each emitter, its share of its group's intensity, and the sum of those up to and with its own.
    std::vector<float> share_in_group;
    std::vector<float> cumulative_in_group;

    /// When a single light is chosen: the probability of the emitters, of the environment and of each sun.
    std::vector<float> probabilities;
    std::vector<float> cumulative_probabilities;
    static constexpr std::uint32_t emitters_choice = 0;
    static constexpr std::uint32_t environment_choice = 1;
    static constexpr std::uint32_t first_sun_choice = 2;
};

struct LightType : Type {
    void (*add)(const Node& light, Lights& lights);
};

std::span<const LightType> light_types();

}  // namespace lucida
