#pragma once

#include "math/vector.hpp"

namespace lucida {

/// An axis-aligned box, empty at first.
struct Bounds {
    Vector3f lower = Vector3f::all(infinity);
    Vector3f upper = Vector3f::all(-infinity);

    void extend(const Vector3f& point) { extend(Bounds{point, point}); }
    void extend(const Bounds& other) {
        lower = min(lower, other.lower);
        upper = max(upper, other.upper);
    }
    bool empty() const { return lower.x > upper.x; }
    Vector3f center() const { return (lower + upper) * 0.5F; }
    Vector3f diagonal() const { return upper - lower; }

    friend bool operator==(const Bounds&, const Bounds&) = default;
};

}  // namespace lucida
