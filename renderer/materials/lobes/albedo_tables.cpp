#include "materials/lobes/albedo_tables.hpp"

#include "materials/lobes/dielectric.simd.hpp"
#include "materials/lobes/sheen.simd.hpp"

namespace lucida {
namespace {

/// The mean of a function over the unit square, on a lattice with the golden ratio's spacing.
template <class Function>
float integrate(std::uint32_t points, Function function) {
    constexpr std::uint32_t inverse_golden_ratio = 0x9e3779b9U;
    Float total = 0;
    for (std::size_t first = 0; first < points; first += lanes) {
        const UInt index = UInt::counting_from(first);
        total += function(Vec2{to_float((index * inverse_golden_ratio) >> 8) * unit_roundoff,
                               (to_float(index) + 0.5F) / static_cast<float>(points)});
    }
    return sum_of_lanes(total) / static_cast<float>(points);
}

Vec3 direction_at(float root_cosine, float bearing = 0) {
    const float cosine = max(square(root_cosine), 1e-5F);
    const float across = std::sqrt(1 - square(cosine)) / std::hypot(1 - bearing, bearing);
    return {across * (1 - bearing), across * bearing, cosine};
}

/// The mean over the visible facets of `share(facet)`. The steep ones, which lose most, are taken more often.
template <class Share>
float over_facets(std::uint32_t points, const Microfacets& facets, const Vec3& to_viewer, Share share) {
    return integrate(points, [&](const Vec2& random) {
        return share(facets.sample_visible(to_viewer, {random.x, 1 - square(random.y)})) * (2 * random.y);
    });
}

Float kept_in_reflection(const Microfacets& facets, const Vec3& to_viewer, const Vec3& facet) {
    const Vec3 to_light = reflect(to_viewer, facet);
    return only_where(to_light.z > 0, facets.unshadowed(to_viewer, to_light));
}

float lost_in_reflection(std::uint32_t points, const Microfacets& facets, const Vec3& to_viewer) {
    return over_facets(points, facets, to_viewer,
                       [&](const Vec3& facet) { return max(1 - kept_in_reflection(facets, to_viewer, facet), 0); });
}

/// Of a number from -1 to 1.
float ior_at(float place) {
    const float contrast = place * std::abs(place) * largest_ior_contrast;
    return (1 + contrast) / (1 - contrast);
}

/// The albedo of facets that reflect `weight(cosine)`, at a point that starts with the direction and the roughness.
template <class Point, class Weight>
float weighted_albedo(std::uint32_t points, const Point& point, Weight weight) {
    const Vec3 to_viewer = direction_at(point[0]);
    const Microfacets facets(point[1]);
    return over_facets(points, facets, to_viewer, [&](const Vec3& facet) {
        return weight(dot(to_viewer, facet)) * kept_in_reflection(facets, to_viewer, facet);
    });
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

/// The means are those of the interpolated values, so that exactly what these lose is given back.
template <std::size_t DirectionAxes, std::size_t OwnAxes>
LossTable<DirectionAxes, OwnAxes> with_means(const Table<DirectionAxes + OwnAxes>& loss) {
    std::array<std::uint32_t, OwnAxes> sizes{};
    std::copy(loss.sizes.begin() + DirectionAxes, loss.sizes.end(), sizes.begin());
    const auto mean = [&](const std::array<float, OwnAxes>& own) {
        return integrate(256, [&](const Vec2& random) {
            const Vec2 around = on_circle(random.x * (pi / 2));
            std::array<Float, DirectionAxes + OwnAxes> point{random.y, around.y / (around.x + around.y)};
            std::ranges::copy(own, point.begin() + DirectionAxes);
            return 4 * random.y * square(random.y) * look_up(loss, point);
        });
    };
    return {loss, {sizes, mean}};
}

}  // namespace

const LossTable<1, 1>& reflection_loss() {
    static const auto table = with_means<1, 1>(
        {{32, 32}, [](const auto& p) { return lost_in_reflection(512, Microfacets(p[1]), direction_at(p[0])); }});
    return table;
}

const LossTable<2, 2>& anisotropic_reflection_loss() {
    static const auto table =
        with_means<2, 2>({{16, 7, 14, 6}, [](const auto& p) {
                              return lost_in_reflection(256, Microfacets(p[2], p[3]), direction_at(p[0], p[1]));
                          }});
    return table;
}

const LossTable<1, 2>& dielectric_loss() {
    static const auto table = with_means<1, 2>({{24, 16, 41}, lost_in_dielectric});
    return table;
}

const Table<2>& grazing_albedo() {
    static const Table<2> table({32, 16},
                                [](const auto& point) { return weighted_albedo(256, point, schlick_weight); });
    return table;
}

const Table<3>& dielectric_grazing_albedo() {
    static const Table<3> table({24, 16, 13}, [](const auto& point) {
        return weighted_albedo(96, point, [&](Float cosine) { return dielectric_weight(cosine, ior_at(point[2])); });
    });
    return table;
}

const SheenAlbedo& sheen_albedo(SheenModel model) {
    using enum SheenModel;
    constexpr std::array tables{sheen_albedo_of<fibres>, sheen_albedo_of<microflakes>, sheen_albedo_of<velvet>,
                                sheen_albedo_of<burley>, sheen_albedo_of<one_way_microflakes>};
    return tables[static_cast<std::size_t>(model)]();
}

}  // namespace lucida
