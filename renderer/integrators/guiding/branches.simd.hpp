#pragma once

#include "integrators/path_sampler.simd.hpp"

namespace lucida {

/// Gives each copy of a path that was split a slot of its own, after those of the work unit, and random numbers.
class Branches final : public PathSampler {
public:
    Branches(PathSampler& roots, Samples& samples) : sampler_(roots), samples_(samples) {}

    void start(std::size_t root_count) {
        root_count_ = static_cast<std::uint32_t>(root_count);
        branches_.clear();
        counts_.assign(root_count, 0);
    }

    std::uint32_t slot_count() const { return root_count_ + static_cast<std::uint32_t>(branches_.size()); }

    /// Returns the new slot.
    std::uint32_t add(std::uint32_t parent) {
        const std::uint32_t root = parent < root_count_ ? parent : branches_[parent - root_count_].root;
        branches_.push_back({parent, root, ++counts_[root]});
        if (slot_count() > samples_.size()) samples_.resize(slot_count() + paths_per_unit);
        return slot_count() - 1;
    }

    /// Adds what the last branches have found to their parents, until this many slots are left.
    void join_down_to(std::uint32_t count) {
        for (; slot_count() > count; branches_.pop_back()) samples_.join(slot_count() - 1, branches_.back().parent);
    }

    void join_all() {
        join_down_to(root_count_);
        samples_.resize(root_count_);
    }

    /// A branch has its root's numbers, shifted by a Kronecker sequence, so that siblings spread evenly.
    Randoms draw(std::uint32_t set, UInt slot) override {
        if (all(slot < root_count_)) return sampler_.draw(set, slot);
        const Bool is_root = slot < root_count_;
        const auto indices = select(is_root, UInt(0), slot - root_count_).per_lane();
        const UInt root = from_lanes([&](std::size_t lane) { return branches_[indices[lane]].root; });
        const UInt number =
            select(is_root, UInt(0), from_lanes([&](std::size_t lane) { return branches_[indices[lane]].number; }));
        const Randoms random = sampler_.draw(set, select(is_root, slot, root));
        const auto shifted = [&](Float value, std::uint32_t step) {
            const Float moved = value + unit_float(number * step);
            return moved - floor(moved);
        };
        return {{shifted(random.pair.x, 0xc13fa9a9U), shifted(random.pair.y, 0x91e10da5U)},
                shifted(random.third, 0x9e3779b9U),
                shifted(random.fourth, 0x6a09e667U)};
    }

private:
    struct Branch {
        std::uint32_t parent, root;
        /// Among those of its root, from 1.
        std::uint32_t number;
    };

    PathSampler& sampler_;
    Samples& samples_;
    std::uint32_t root_count_ = 0;
    std::vector<Branch> branches_;
    std::vector<std::uint32_t> counts_;
};

}  // namespace lucida
