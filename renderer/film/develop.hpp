#pragma once

#include "film/sums.hpp"

namespace lucida {

/// The colour alone, with no layers.
Picture develop(const Sums& sums);

/// The pass must be one of the film's, or one that its denoiser needs.
PassLayer develop_pass(const Sums& sums, Pass pass);

/// These add `stops` to the exposure of what was developed. What is not light stays as it is.
void expose(std::vector<float>& rgba, double stops);
void expose(PassLayer& layer, Pass pass, double stops);

}  // namespace lucida
