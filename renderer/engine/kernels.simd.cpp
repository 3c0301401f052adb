#include "engine/kernels.hpp"

#include "geometry/embree_tracer.hpp"

namespace lucida {

// The build names it after the instruction set. It is constant, so no wide instruction runs before one is chosen.
extern "C" constinit const Kernels LUCIDA_KERNELS_ENTRY{.make_tracer = make_embree_tracer,
                                                        .path = make_path,
                                                        .direct = make_direct,
                                                        .whitted = make_whitted,
                                                        .bdpt = make_bdpt,
                                                        .mlt = make_mlt,
                                                        .photon = make_photon,
                                                        .vcm = make_vcm,
                                                        .ambient_occlusion = make_ambient_occlusion,
                                                        .normals = make_normals,
                                                        .heatmap = make_heatmap,
                                                        .plugin = make_plugin_integrator};

}  // namespace lucida
