#include "integrators/hit_groups.hpp"

#include <utility>

namespace lucida {
namespace {

constexpr std::uint32_t key_of(HitGroups::Role role) { return 2 * static_cast<std::uint32_t>(role); }

}  // namespace

HitGroups::HitGroups(const Scene& scene, bool has_catchers)
    : scene_(scene), has_catchers_(has_catchers), cursors_(key_of(Role::shaded) + 2 * scene.materials.shaders.size()) {
    shape_entries_.push_back({key_of(Role::miss), 0});
    for (std::uint32_t shape = 0; shape < scene.geometry.shapes.size(); ++shape) {
        const auto materials = scene.assignment.materials_of(shape);
        shape_entries_.push_back(materials.size() == 1 ? entry_of(shape, materials[0]) : Entry{0, no_index});
    }
}

HitGroups::Entry HitGroups::entry_of(std::uint32_t shape, std::uint32_t material) const {
    return {key_of(Role::shaded) + 2 * scene_.materials.materials[material].shader +
                (scene_.geometry.shapes[shape].mesh ? 0 : 1),
            material};
}

std::span<const HitGroups::Group> HitGroups::sort(std::span<const Hit<float>> hits,
                                                  std::span<const std::uint8_t> ray_kinds) {
    entries_.resize(hits.size());
    members_.resize(hits.size());
    used_cursors_.clear();
    groups_.clear();

    std::ranges::transform(hits, entries_.begin(), [&](const Hit<float>& hit) {
        // A miss wraps around to 0.
        const Entry entry = shape_entries_[hit.shape + 1U];
        return entry.material != no_index
                   ? entry
                   : entry_of(hit.shape, scene_.assignment.material_of(hit.shape, hit.primitive));
    });
    for (std::size_t i = 0; i < ray_kinds.size(); ++i) {
        if (hits[i].shape == no_index) continue;
        const ObjectTraits& traits = scene_.traits[hits[i].shape];
        std::uint32_t& key = entries_[i].key;
        if (has_catchers_ && traits.catches_shadows && ray_kinds[i] == camera_ray)
            key = key_of(Role::catcher) + key % 2;
        if ((traits.hidden_from & ray_kinds[i]) != 0) key = key_of(Role::hidden) + key % 2;
    }
    for (const Entry& entry : entries_) {
        if (cursors_[entry.key]++ == 0) used_cursors_.push_back(entry.key);
    }

    // In a fixed order, so that what a path adds up does not depend on the others.
    std::ranges::sort(used_cursors_);
    std::uint32_t start = 0;
    for (const std::uint32_t key : used_cursors_) {
        const std::uint32_t count = std::exchange(cursors_[key], start);
        const auto role = static_cast<Role>(std::min(key, key_of(Role::shaded)) / 2);
        const Shader* shader =
            role == Role::shaded ? &scene_.materials.shaders[(key - key_of(Role::shaded)) / 2] : nullptr;
        groups_.push_back({role, shader, key % 2 == 1, {&members_[start], count}});
        start += count;
    }
    for (std::uint32_t i = 0; i < entries_.size(); ++i)
        members_[cursors_[entries_[i].key]++] = {i, entries_[i].material};
    for (const std::uint32_t key : used_cursors_) cursors_[key] = 0;
    return groups_;
}

}  // namespace lucida
