#pragma once

#include "integrators/hit_groups.hpp"
#include "math/simd.hpp"

namespace lucida {

/// A vector of a group's members. Lanes past its end repeat the last one, so that they hold valid data.
struct HitBatch {
    const HitGroups::Group& group;
    Bool active;
    PerLane<std::uint32_t> hits;
    PerLane<std::uint32_t> materials;
};

template <class Use>
inline void for_each_batch(std::span<const HitGroups::Group> groups, Use use) {
    for (const HitGroups::Group& group : groups) {
        for (std::size_t first = 0; first < group.members.size(); first += lanes) {
            const auto member = [&](std::size_t lane) {
                return group.members[std::min(first + lane, group.members.size() - 1)];
            };
            use(HitBatch{group, Bool::first(group.members.size() - first),
                         for_each_lane([&](std::size_t lane) { return member(lane).hit; }),
                         for_each_lane([&](std::size_t lane) { return member(lane).material; })});
        }
    }
}

}  // namespace lucida
