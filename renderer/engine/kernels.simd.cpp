#include "engine/kernels.hpp"

#include "geometry/embree_tracer.hpp"

namespace lucida {
namespace {

constexpr std::array integrators{
    IntegratorKernel{"path", "Path tracing: all light, with noise that falls as samples are added.",
                     make_path_integrator},
    IntegratorKernel{"whitted", "Direct light from every light, plus reflection and refraction. No indirect light.",
                     make_whitted_integrator},
};

}  // namespace

// The build names it after the instruction set. It is constant, so no wide instruction runs before one is chosen.
extern "C" constinit const Kernels LUCIDA_KERNELS_ENTRY{make_embree_tracer, integrators};

}  // namespace lucida
