#pragma once

#include "../plugin_api/lucida_integrator.h"
#include "integrators/integrator.hpp"

namespace lucida {

/// Runs a plugin's integrator, whose description has been checked. Its failures become std::runtime_error.
std::unique_ptr<Integrator> make_plugin_integrator(const RenderContext& context, const LucidaIntegrator& plugin);

}  // namespace lucida
