// The variants of the procedural patterns.
#pragma once

#include <cstdint>

namespace lucida {

/// How octaves of noise combine (Musgrave, in Ebert et al. 2002, "Texturing and Modeling").
enum class Fractal : std::uint8_t { mean, sum, multifractal, hybrid, ridged, terrain };

enum class VoronoiOutput : std::uint8_t { distance, color, edge, position, w, radius };
enum class VoronoiFeature : std::uint8_t { nearest, second, smooth };
enum class Metric : std::uint8_t { euclidean, manhattan, chebyshev, minkowski };
enum class CellHash : std::uint8_t { pcg, jenkins };

struct VoronoiStyle {
    VoronoiOutput output;
    VoronoiFeature feature;
    Metric metric;
    CellHash hash;
};

}  // namespace lucida
