#pragma once

#include "integrators/plugin/plugin_integrator.hpp"

namespace lucida {

/// The entry points of the vector code, as compiled for one instruction set.
struct Kernels {
    std::unique_ptr<Tracer> (*make_tracer)(const Geometry& geometry);
    MakeIntegrator *path, *direct, *whitted, *bdpt, *mlt, *photon, *vcm, *ambient_occlusion, *normals, *heatmap;
    decltype(make_plugin_integrator)* plugin;
};

struct InstructionSet {
    std::string_view name;
    const Kernels* kernels;
};

/// Those that were built and that this processor has, from the baseline to the widest.
std::span<const InstructionSet> instruction_sets();

}  // namespace lucida
