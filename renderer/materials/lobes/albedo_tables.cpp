#include "materials/lobes/albedo_tables.hpp"

#include "materials/lobes/dielectric.simd.hpp"
#include "materials/lobes/quadrature.simd.hpp"
#include "materials/lobes/sheen.simd.hpp"

namespace lucida {
namespace {

float lost_in_reflection(std::uint32_t points, const Microfacets& facets, const Vec3& to_viewer) {
    return over_facets(points, facets, to_viewer,
                       [&](const Vec3& facet) { return max(1 - kept_in_reflection(facets, to_viewer, facet), 0); });
}

/// The albedo of facets that reflect `weight(cosine)`.
template <class Weight>
float weighted_albedo(std::uint32_t points, const Microfacets& facets, const Vec3& to_viewer, bool relative,
                      Weight weight) {
    Float weighted = 0;
    const float white = integrate(points, [&](const Vec2& random) {
        const auto [facet, share] = facet_at(facets, to_viewer, random);
        const Float kept = kept_in_reflection(facets, to_viewer, facet) * share;
        weighted += weight(dot(to_viewer, facet)) * kept;
        return kept;
    });
    return sum_of_lanes(weighted) / static_cast<float>(points) / (relative ? white : 1);
}

template <bool Relative>
const Table<2>& schlick_table() {
    static const Table<2> table({32, Relative ? 32 : 16}, [](const auto& point) {
        return weighted_albedo(256, Microfacets(point[1]), direction_at(point[0]), Relative, schlick_weight);
    });
    return table;
}

template <bool Relative>
const Table<3>& dielectric_table() {
    static const Table<3> table({24, Relative ? 32 : 16, 13}, [](const auto& point) {
        return weighted_albedo(96, Microfacets(point[1]), direction_at(point[0]), Relative,
                               [&](Float cosine) { return dielectric_weight(cosine, ior_at(point[2])); });
    });
    return table;
}

SheenAlbedo integrate_sheen(SheenModel model) {
    const Table<2> albedo({24, 24}, [&](const auto& point) {
        return integrate(512, [&](const Vec2& random) {
            return 2 * pi * sheen_shape(model, direction_at(point[0]), uniform_cap(random, 1), point[1]);
        });
    });
    const auto peak = [&](const auto& point) { return max(look_up(albedo, {0, point[0]}), 1).per_lane()[0]; };
    return {albedo, {{albedo.sizes[1]}, peak}};
}

template <SheenModel Model>
const SheenAlbedo& sheen_albedo_of() {
    static const SheenAlbedo tables = integrate_sheen(Model);
    return tables;
}

float lost_in_dielectric(const Table<3>::Point& point) {
    const Vec3 to_viewer = direction_at(point[0]);
    const Microfacets facets(point[1]);
    const float ior = ior_at(2 * point[2] - 1);
    return over_facets(128, facets, to_viewer, [&](const Vec3& facet) {
        const Refraction refraction = dielectric_fresnel(dot(to_viewer, facet), ior);
        const Vec3 through = refract(to_viewer, facet, ior, refraction);
        const Float kept = mix(only_where(through.z < 0, facets.unshadowed(to_viewer, through)),
                               kept_in_reflection(facets, to_viewer, facet), refraction.reflectance);
        return max(1 - kept, 0);
    });
}

}  // namespace

const LossTable<1, 1>& reflection_loss() {
    static const auto table = with_means<1, 1>(
        {{32, 32}, [](const auto& p) { return lost_in_reflection(512, Microfacets(p[1]), direction_at(p[0])); }});
    return table;
}

const LossTable<2, 2>& anisotropic_reflection_loss() {
    static const auto table = with_means<2, 2>(
        {{16, 7, 16, 7}, [](const auto& p) {
             return lost_in_reflection(256, Microfacets(p[2], anisotropy_at(p[3])), direction_at(p[0], p[1]));
         }});
    return table;
}

const LossTable<1, 2>& dielectric_loss() {
    static const auto table = with_means<1, 2>({{24, 16, 41}, lost_in_dielectric});
    return table;
}

const Table<2>& grazing_albedo(bool relative) { return relative ? schlick_table<true>() : schlick_table<false>(); }

const Table<4>& anisotropic_grazing_albedo() {
    static const Table<4> table({16, 9, 14, 6}, [](const auto& p) {
        return weighted_albedo(128, Microfacets(p[2], anisotropy_at(p[3])), direction_at(p[0], p[1]), true,
                               schlick_weight);
    });
    return table;
}

const Table<3>& dielectric_grazing_albedo(bool relative) {
    return relative ? dielectric_table<true>() : dielectric_table<false>();
}

const SheenAlbedo& sheen_albedo(SheenModel model) {
    using enum SheenModel;
    constexpr std::array tables{sheen_albedo_of<fibres>, sheen_albedo_of<microflakes>, sheen_albedo_of<velvet>,
                                sheen_albedo_of<burley>, sheen_albedo_of<one_way_microflakes>};
    return tables[static_cast<std::size_t>(model)]();
}

}  // namespace lucida
