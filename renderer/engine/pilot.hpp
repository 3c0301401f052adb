#pragma once

#include "engine/integrator_types.hpp"

namespace lucida {

/// What `auto` stands for in a scene. It renders small pictures with the methods that find all of the scene's light,
/// and compares their noise and the rays that they take. The clock has no part in it, so it is repeatable.
/// It reports its rays to the context, and leaves that film alone.
const IntegratorType& choose_by_pilot(const RenderContext& context, const Kernels& kernels);

}  // namespace lucida
