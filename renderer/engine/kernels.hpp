#pragma once

#include "integrators/integrator.hpp"

namespace lucida {

struct IntegratorKernel {
    std::string_view name;
    std::string_view help;
    std::unique_ptr<Integrator> (*make)(const RenderContext& context);
};

/// The entry points of the vector code, as compiled for one instruction set.
struct Kernels {
    std::unique_ptr<Tracer> (*make_tracer)(const Geometry& geometry);
    /// The default comes first.
    std::span<const IntegratorKernel> integrators;
};

struct InstructionSet {
    std::string_view name;
    const Kernels* kernels;
};

/// Those that were built and that this processor has, from the baseline to the widest.
std::span<const InstructionSet> instruction_sets();

}  // namespace lucida
