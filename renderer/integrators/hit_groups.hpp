#pragma once

#include "geometry/ray.hpp"
#include "scene/scene.hpp"

namespace lucida {

/// Sorts a wave's hits into groups that run the same code, so that they are shaded in full vectors.
class HitGroups {
public:
    struct Member {
        std::uint32_t hit;
        std::uint32_t material;
    };

    struct Group {
        /// Null for the rays that hit nothing.
        const Shader* shader;
        bool on_spheres;
        /// In the order of the hits.
        std::span<const Member> members;
    };

    explicit HitGroups(const Scene& scene);

    /// The result lasts until the next call.
    std::span<const Group> sort(std::span<const Hit<float>> hits);

private:
    const Scene& scene_;
    /// For each key, while sorting: the size of its group, then where its next member goes. Otherwise zero.
    std::vector<std::uint32_t> cursors_;
    std::vector<std::uint32_t> used_keys_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> keys_and_materials_;
    std::vector<Member> members_;
    std::vector<Group> groups_;
};

}  // namespace lucida
