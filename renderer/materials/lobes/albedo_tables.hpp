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
/// By direction, its bearing |y| / (|x| + |y|), roughness and anisotropy_coordinate().
const LossTable<2, 2>& anisotropic_reflection_loss();
/// By direction, roughness and ior_coordinate().
const LossTable<1, 2>& dielectric_loss();
/// By direction and roughness: the albedo of facets that reflect (1 - cos θ)⁵. If `relative`, it is over that of white
/// facets, which is smoother at the horizon.
const Table<2>& grazing_albedo(bool relative);
/// The relative one, by the axes of anisotropic_reflection_loss().
const Table<4>& anisotropic_grazing_albedo();
/// As grazing_albedo() for facets that reflect dielectric_weight(), by the upper half of ior_coordinate() too.
const Table<3>& dielectric_grazing_albedo(bool relative);

/// What layers pass, T, is taken for a polynomial in the root of the cosine, through these values of it. They make
/// the error least for coats and sheens.
inline constexpr std::array layer_knots{0.17F, 0.29F, 0.49F, 0.73F, 0.92F, 0.98F};
inline constexpr std::size_t layer_terms = layer_knots.size() - 1;

/// Under layers, white facets lose T(viewer) - T(light) of what leaves nearer the horizon than the viewer is. That is
/// linear in T, so there is a table for each of its Newton polynomials but the constant. The axes are as above.
const std::vector<LossTable<1, 1>>& reflection_layer_loss();
const std::vector<LossTable<2, 2>>& anisotropic_layer_loss();
/// Its direction is a critical_coordinate().
const std::vector<LossTable<1, 2>>& dielectric_layer_loss();

struct SheenAlbedo {
    /// Of sheen_shape(), by direction and roughness.
    Table<2> albedo;
    /// The largest one of each roughness, or 1.
    Table<1> peak;
};
const SheenAlbedo& sheen_albedo(SheenModel model);

}  // namespace lucida
