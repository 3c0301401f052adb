#pragma once

#include <compare>
#include <cstdint>

namespace lucida {

/// Of microfacets. With separable masking, they hide each other from the light and from the viewer independently.
enum class Distribution : std::uint8_t { ggx, ggx_separable, beckmann };
/// How a reflectance rises towards the horizon.
enum class FresnelCurve : std::uint8_t { schlick, tinted, dielectric, conductor };
enum class MatteModel : std::uint8_t { oren_nayar, burley };
enum class SheenModel : std::uint8_t { fibres, microflakes, velvet, burley, one_way_microflakes };

/// What becomes of light that a shading normal sends through the surface. Cycles loses it, and shades matte bumps; it
/// tilts the normal of a mirror only as far as it must, and in version 3 that of a matte lobe too.
enum class NormalRule : std::uint8_t { fold, cycles_3, cycles_4, cycles_5 };

/// The variant of a lobe. Each sort of lobe reads what concerns it.
struct LobeStyle {
    Distribution distribution = Distribution::ggx;
    FresnelCurve fresnel = FresnelCurve::schlick;
    MatteModel matte = MatteModel::oren_nayar;
    SheenModel sheen = SheenModel::fibres;
    NormalRule normal_rule = NormalRule::fold;
    /// Whether light that scatters more than once in the roughness comes back.
    bool multiscatter = true;
    /// If not, that light and what covers let through go by the viewer's direction alone.
    bool reciprocal = true;
    /// Whether a glass reflects as well as refracts.
    bool reflects = true;

    bool has_broad_term() const { return multiscatter && reciprocal; }

    friend auto operator<=>(const LobeStyle&, const LobeStyle&) = default;
};

}  // namespace lucida
