// The batch interface through which every ray goes.
#pragma once

#include <span>

#include "math/vector.hpp"

namespace lucida {

template <class F>
struct Ray {
    Vector3<F> origin;
    /// The ray ends at origin + reach × direction.
    F reach;
    /// Of any length.
    Vector3<F> direction;
};

template <class F>
struct Hit {
    /// On a triangle, x and y are the weights of its second and third corners. On a sphere, the point of the unit
    /// sphere.
    Vector3<F> local;
    /// In lengths of the ray's direction.
    F distance;
    /// no_index if the ray hit nothing.
    UIntOf<F> shape;
    UIntOf<F> primitive;
};

/// Whether neighbouring rays of a batch take much the same way, as camera rays do.
enum class Coherence : bool { scattered, coherent };

/// Finds what rays hit. Any number of threads may use one.
class Tracer {
public:
    virtual ~Tracer() = default;

    virtual void intersect(std::span<const Ray<float>> rays, std::span<Hit<float>> hits, Coherence coherence) const = 0;
    /// Sets a ray's entry to 1 if anything is in its way, and else to 0.
    virtual void occluded(std::span<const Ray<float>> rays, std::span<std::uint8_t> blocked) const = 0;
};

}  // namespace lucida
