#include "integrators/metropolis/brightness_map.hpp"

#include <numeric>

namespace lucida {
namespace {

/// Keeps cells in which little was found, by chance or not, from drawing all chains.
constexpr double floor_over_mean = 0.25;

}  // namespace

void BrightnessMap::finish() {
    const double mean = std::accumulate(cells_.begin(), cells_.end(), 0.0) / static_cast<double>(cells_.size());
    for (double& cell : cells_) cell = mean > 0 ? mean / (cell + floor_over_mean * mean) : 1;
}

}  // namespace lucida
