#pragma once

#include "geometry/geometry.hpp"

namespace lucida {

/// Traces packets as wide as the vectors of the instruction set that it is compiled for. The geometry must outlive it.
std::unique_ptr<Tracer> make_embree_tracer(const Geometry& geometry);

}  // namespace lucida
