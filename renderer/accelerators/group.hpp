#pragma once

#include "accelerators/structure.hpp"

namespace lucida::textbook {

/// Primitives and a structure over them: the counterpart of one of Embree's BVHs. It never changes.
class Group {
public:
    /// `prototypes` are the groups of the BVH's own.
    Group(std::shared_ptr<const Bvh> bvh, std::vector<std::shared_ptr<const Group>> prototypes, MakeStructure* make,
          const Monitor& monitor);

    void trace(Query& query) const;

    const Bounds& bounds() const { return bounds_; }
    /// These two leave out the prototypes.
    double build_seconds() const { return build_seconds_; }
    std::size_t bytes() const { return primitives_->bytes() + structure_->bytes(); }

private:
    std::shared_ptr<const Bvh> bvh_;
    std::unique_ptr<Primitives> primitives_;
    std::unique_ptr<Structure> structure_;
    Bounds bounds_;
    double build_seconds_;
};

}  // namespace lucida::textbook
