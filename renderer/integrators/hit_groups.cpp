#include "integrators/hit_groups.hpp"

namespace lucida {

// A key is twice the shader, plus one on spheres. The last key is for misses.
HitGroups::HitGroups(const Scene& scene) : scene_(scene), cursors_(2 * scene.materials.shaders.size() + 1) {}

std::span<const HitGroups::Group> HitGroups::sort(std::span<const Hit<float>> hits) {
    const auto miss = static_cast<std::uint32_t>(cursors_.size() - 1);
    keys_and_materials_.resize(hits.size());
    members_.resize(hits.size());
    used_keys_.clear();
    groups_.clear();

    for (std::size_t i = 0; i < hits.size(); ++i) {
        const Hit<float>& hit = hits[i];
        std::uint32_t key = miss;
        std::uint32_t material = 0;
        if (hit.shape != no_index) {
            material = scene_.assignment.material_of(hit.shape, hit.primitive);
            key = 2 * scene_.materials.materials[material].shader + (scene_.geometry.shapes[hit.shape].mesh ? 0 : 1);
        }
        keys_and_materials_[i] = {key, material};
        if (cursors_[key]++ == 0) used_keys_.push_back(key);
    }

    // In a fixed order, so that what a path adds up does not depend on the others.
    std::ranges::sort(used_keys_);
    std::uint32_t start = 0;
    for (const std::uint32_t key : used_keys_) {
        const std::uint32_t count = std::exchange(cursors_[key], start);
        groups_.push_back(
            {key == miss ? nullptr : &scene_.materials.shaders[key / 2], key % 2 == 1, {&members_[start], count}});
        start += count;
    }
    for (std::uint32_t i = 0; i < hits.size(); ++i) {
        const auto [key, material] = keys_and_materials_[i];
        members_[cursors_[key]++] = {i, material};
    }
    for (const std::uint32_t key : used_keys_) cursors_[key] = 0;
    return groups_;
}

}  // namespace lucida
