#pragma once

#include "integrators/guiding/guide.hpp"

namespace lucida {

/// What a cell adds to the sums of a whole guide.
struct CellSummary {
    double gain = 0;
    double first_visits = 0;
    /// Sums over those: the cost of the rays that they should send, and their Guide::noise.
    double effort = 0, noise = 0;
    /// The part of that which comes from shadow rays.
    double direct_noise = 0;
};

/// Reorders the findings. The cell's counts of rays are right only in proportion to those of other cells.
CellSummary learn_cell(std::span<Finding> findings, float darkest, GuideCell<float>& cell,
                       std::array<Histogram, 2>& histograms);

}  // namespace lucida
