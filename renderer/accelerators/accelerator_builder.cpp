#include "accelerators/accelerator_builder.hpp"

#include <unordered_set>

#include "accelerators/group.hpp"

namespace lucida::textbook {
namespace {

struct AcceleratorType {
    std::string_view name;
    MakeStructure* make;
};

constexpr std::array<AcceleratorType, 7> types{{{"embree", nullptr},
                                                {"none", make_list},
                                                {"grid", make_grid},
                                                {"octree", make_octree},
                                                {"kd_tree", make_kd_tree},
                                                {"bsp", make_bsp_tree},
                                                {"bvh", make_median_bvh}}};

/// Each once, with prototypes before their instances.
std::vector<std::shared_ptr<const Bvh>> bvhs_of(const Geometry& geometry) {
    std::vector<std::shared_ptr<const Bvh>> bvhs;
    std::unordered_set<const Bvh*> seen;
    for (const Geometry::Layer& layer : geometry.layers) {
        for (const auto& prototype : layer.bvh->prototypes()) {
            if (seen.insert(prototype.get()).second) bvhs.push_back(prototype);
        }
        bvhs.push_back(layer.bvh);
    }
    return bvhs;
}

}  // namespace

std::vector<std::string_view> accelerator_names() {
    std::vector<std::string_view> names(types.size());
    std::ranges::transform(types, names.begin(), &AcceleratorType::name);
    return names;
}

BuiltAccelerator AcceleratorBuilder::build(std::string_view name, const Geometry& geometry, const Monitor& monitor) {
    const std::size_t type = std::ranges::find(types, name, &AcceleratorType::name) - types.begin();
    MakeStructure* const make = types.at(type).make;
    const auto group_of = [&](const auto& bvh) -> std::shared_ptr<const Group>& { return groups_[{type, bvh.get()}]; };

    BuiltAccelerator built;
    const auto add_costs = [&](const auto& structure) {
        built.seconds += structure.build_seconds();
        built.bytes += structure.bytes();
    };
    for (const std::shared_ptr<const Bvh>& bvh : bvhs_of(geometry)) {
        if (!make) {
            add_costs(*bvh);
            continue;
        }
        std::shared_ptr<const Group>& group = group_of(bvh);
        if (!group) {
            std::vector<std::shared_ptr<const Group>> prototypes(bvh->prototypes().size());
            std::ranges::transform(bvh->prototypes(), prototypes.begin(), group_of);
            group = std::make_shared<const Group>(bvh, std::move(prototypes), make, monitor);
        }
        add_costs(*group);
    }
    if (make) {
        Accelerator accelerator;
        for (const Geometry::Layer& layer : geometry.layers)
            accelerator.layers.push_back({group_of(layer.bvh), layer.shadow, layer.shapes});
        built.accelerator = std::make_shared<const Accelerator>(std::move(accelerator));
    }
    groups_.sweep();
    return built;
}

}  // namespace lucida::textbook
