#pragma once

#include "geometry/ray.hpp"
#include "scene/scene.hpp"

namespace lucida {

/// Sorts a wave's hits into groups that run the same code, so that they are shaded in full vectors.
class HitGroups {
public:
    enum class Role : std::uint8_t {
        miss,
        /// The shape is hidden from the ray, which goes on.
        hidden,
        /// A camera ray on a shadow catcher.
        catcher,
        shaded,
    };

    struct Member {
        std::uint32_t hit;
        std::uint32_t material;
    };

    struct Group {
        Role role;
        /// Null unless the role is `shaded`.
        const Shader* shader;
        bool on_spheres;
        /// In the order of the hits.
        std::span<const Member> members;
    };

    explicit HitGroups(const Scene& scene, bool has_catchers = true);

    /// Without each ray's RayKind, all hits are shaded. The result lasts until the next call.
    std::span<const Group> sort(std::span<const Hit<float>> hits, std::span<const std::uint8_t> ray_kinds = {});

private:
    struct Entry {
        /// Twice the role, or twice the sum of Role::shaded and the shader; plus one on spheres.
        std::uint32_t key;
        std::uint32_t material;
    };

    Entry entry_of(std::uint32_t shape, std::uint32_t material) const;

    const Scene& scene_;
    bool has_catchers_;
    /// That of a miss, then that of each shape. The material is no_index where it depends on the face.
    std::vector<Entry> shape_entries_;
    /// For each key, while sorting: the size of its group, then where its next member goes. Otherwise zero.
    std::vector<std::uint32_t> cursors_;
    std::vector<std::uint32_t> used_cursors_;
    std::vector<Entry> entries_;
    std::vector<Member> members_;
    std::vector<Group> groups_;
};

}  // namespace lucida
