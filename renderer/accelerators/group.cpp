#include "accelerators/group.hpp"

#include <chrono>

#include <fmt/format.h>

namespace lucida::textbook {

Group::Group(std::shared_ptr<const Bvh> bvh, std::vector<std::shared_ptr<const Group>> prototypes, MakeStructure* make,
             const Monitor& monitor)
    : bvh_(std::move(bvh)) {
    const auto start = std::chrono::steady_clock::now();
    primitives_ = primitives_of(*bvh_, std::move(prototypes));
    if (primitives_->size() > most_primitives) {
        throw InputError({}, fmt::format("render: a textbook accelerator holds {} primitives at most, and not {}",
                                         most_primitives, primitives_->size()));
    }
    Contents contents{*primitives_, std::vector<Bounds>(primitives_->size()), {}, monitor};
    for (std::uint32_t index = 0; index < contents.boxes.size(); ++index) {
        monitor.throw_if_cancelled();
        contents.bounds.extend(contents.boxes[index] = primitives_->bounds(index));
    }
    bounds_ = contents.bounds;
    structure_ = make(contents);
    build_seconds_ = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void Group::trace(Query& query) const {
    const double speed = sum(abs(query.direction)), offset = sum(abs(query.origin));
    if (speed == 0 || !std::isfinite(speed + offset)) return;
    // Far above the rounding errors of double precision, and far below those of single.
    Traversal ray(query, *primitives_, 1e-10 * (offset + magnitude_of(bounds_)));
    structure_->traverse(ray);
}

}  // namespace lucida::textbook
