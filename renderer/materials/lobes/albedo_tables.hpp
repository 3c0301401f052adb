// How much light the lobes scatter. Each table is integrated on first use.
//
// A direction is given by the square root of its cosine. The "loss" is the share of the light that white microfacets
// lose when only their first scattering is counted, and each mean is the cosine-weighted one over all directions.
#pragma once

#include "materials/lobes/lobe_style.hpp"
#include "sampling/table.hpp"

namespace lucida {

template <std::size_t DirectionAxes, std::size_t OwnAxes>
struct LossTable {
    Table<DirectionAxes + OwnAxes> loss;
    Table<OwnAxes> mean;
};

/// By direction and roughness.
const LossTable<1, 1>& reflection_loss();
/// By direction, its bearing |y| / (|x| + |y|), roughness and anisotropy.
const LossTable<2, 2>& anisotropic_reflection_loss();
/// By direction, roughness and ior_coordinate().
const LossTable<1, 2>& dielectric_loss();
/// By direction and roughness: the albedo of facets that reflect (1 - cos θ)⁵.
const Table<2>& grazing_albedo();
/// The same for facets that reflect dielectric_weight(), by the upper half of ior_coordinate() too.
const Table<3>& dielectric_grazing_albedo();

struct SheenAlbedo {
    /// Of sheen_shape(), by direction and roughness.
    Table<2> albedo;
    /// The largest one of each roughness, or 1.
    Table<1> peak;
};
const SheenAlbedo& sheen_albedo(SheenModel model);

}  // namespace lucida
