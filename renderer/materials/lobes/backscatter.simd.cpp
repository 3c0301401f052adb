#include "materials/lobes/backscatter.simd.hpp"

#include "materials/lobes/fresnel.simd.hpp"
#include "materials/lobes/microfacets.simd.hpp"
#include "sampling/table.simd.hpp"

namespace lucida {
namespace {

/// The sum of `look(table)` over the tables of the terms, each with its coefficient.
template <class Tables, class Look>
Float combined(const std::array<Float, layer_terms>& coefficients, const Tables& tables, Look look) {
    Float total = 0;
    for (std::size_t term = 0; term < layer_terms; ++term) total += coefficients[term] * look(tables[term]);
    return max(total, 0);
}

}  // namespace

Backscatter::Backscatter(const FacetShape& facets, Passed passed, bool transmits) : facets_(facets), broad_{transmits} {
    // Divided differences.
    for (std::size_t order = 1; order <= layer_terms; ++order) {
        for (std::size_t i = layer_terms; i >= order; --i)
            passed[i] = (passed[i] - passed[i - 1]) * (1 / (layer_knots[i] - layer_knots[i - order]));
        coefficients_[order - 1] = passed[order];
    }
    mean_lost_ = max(mean_lost(), 1e-5F);
}

Bool Backscatter::exists(const FacetShape& facets) {
    const Bool is_rough = !Microfacets(facets.roughness).is_smooth();
    return facets.relative_ior ? is_rough || *facets.relative_ior < 1 : is_rough;
}

Float Backscatter::lost(const Vec3& direction) const {
    const auto at = [&](const auto& tables, const auto& point) {
        return combined(coefficients_, tables, [&](const auto& table) { return look_up(table.loss, point); });
    };
    const auto& [roughness, anisotropy, ior] = facets_;
    const Float cosine = abs(direction.z);
    if (ior)
        return at(dielectric_layer_loss(),
                  std::array{critical_coordinate(cosine, *ior), roughness, ior_coordinate(*ior)});
    if (anisotropy)
        return at(anisotropic_layer_loss(), std::array{sqrt(cosine), bearing_of(direction), roughness, *anisotropy});
    return at(reflection_layer_loss(), std::array{sqrt(cosine), roughness});
}

Float Backscatter::mean_lost() const {
    const auto at = [&](const auto& tables, const auto& point) {
        return combined(coefficients_, tables, [&](const auto& table) { return look_up(table.mean, point); });
    };
    const auto& [roughness, anisotropy, ior] = facets_;
    if (ior) return at(dielectric_layer_loss(), std::array{roughness, ior_coordinate(*ior)});
    if (anisotropy) return at(anisotropic_layer_loss(), std::array{roughness, *anisotropy});
    return at(reflection_layer_loss(), std::array{roughness});
}

Scattering Backscatter::evaluate(const Vec3& to_viewer, const Vec3& to_light) const {
    const Float pdf = only_where(!is_sharp(), broad_.evaluate(to_viewer, to_light).pdf);
    if (!any(pdf > 0)) return Scattering::none();
    return {Color::all(pdf * lost(to_light) / mean_lost_), pdf};
}

LobeSample Backscatter::sample(const Vec3& to_viewer, const Vec2& random, Float choice) const {
    const LobeSample broad = broad_.sample(to_viewer, random, choice);
    return {select(is_sharp(), mirror_direction(to_viewer), broad.to_light), broad.transmitted, {Color::all(1), 1}};
}

}  // namespace lucida
