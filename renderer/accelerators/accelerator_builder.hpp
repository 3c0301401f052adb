#pragma once

#include "accelerators/accelerator.hpp"
#include "core/generations.hpp"

namespace lucida::textbook {

/// The choices of `render.accelerator`. The first is Embree.
std::vector<std::string_view> accelerator_names();

struct BuiltAccelerator {
    /// Null for Embree.
    std::shared_ptr<const Accelerator> accelerator;
    /// Of all its structures, whenever they were built.
    double seconds = 0;
    std::size_t bytes = 0;
};

/// Builds only the structures that its last build did not have.
class AcceleratorBuilder {
public:
    BuiltAccelerator build(std::string_view name, const Geometry& geometry, const Monitor& monitor);

private:
    /// By the accelerator's index, and the BVH that has the same contents.
    Generations<std::pair<std::size_t, const Bvh*>, std::shared_ptr<const Group>> groups_;
};

}  // namespace lucida::textbook
