#pragma once

#include <vector>

#include "math/affine.hpp"

namespace lucida {

/// A transform over one frame. Between its steps, it is interpolated linearly.
struct Motion {
    /// Enough that a quarter turn stays within 0.5% of its circle.
    static constexpr std::size_t segments = 8;

    /// Turns the shorter way at an even rate, while it moves and stretches along straight lines.
    static Motion between(const Transform& first, const Transform& last);

    bool moves() const { return !later.empty(); }
    /// From 0 to `segments`.
    const Transform& at(std::size_t step) const { return step == 0 || later.empty() ? start : later[step - 1]; }

    friend Motion operator*(const Motion& outer, const Motion& inner);
    friend bool operator==(const Motion&, const Motion&) = default;

    Transform start = Transform::identity();
    /// The end of each segment, or nothing if it stands still.
    std::vector<Transform> later;
};

}  // namespace lucida
