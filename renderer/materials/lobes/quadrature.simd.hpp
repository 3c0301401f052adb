// The integrals that the tables of albedo_tables.hpp are made with.
#pragma once

#include "materials/lobes/conductor.simd.hpp"

namespace lucida {

/// Visits points of the unit square, on a lattice with the golden ratio's spacing.
template <class Visit>
void for_lattice(std::uint32_t points, Visit visit) {
    constexpr std::uint32_t inverse_golden_ratio = 0x9e3779b9U;
    for (std::size_t first = 0; first < points; first += lanes) {
        const UInt index = UInt::counting_from(first);
        visit(Vec2{to_float((index * inverse_golden_ratio) >> 8) * unit_roundoff,
                   (to_float(index) + 0.5F) / static_cast<float>(points)});
    }
}

/// The mean of a function over the unit square.
template <class Function>
float integrate(std::uint32_t points, Function function) {
    Float total = 0;
    for_lattice(points, [&](const Vec2& random) { total += function(random); });
    return sum_of_lanes(total) / static_cast<float>(points);
}

inline Vec3 direction_at(float root_cosine, float bearing = 0) {
    const float cosine = max(square(root_cosine), 1e-5F);
    const float across = std::sqrt(1 - square(cosine)) / std::hypot(1 - bearing, bearing);
    return {across * (1 - bearing), across * bearing, cosine};
}

struct WeightedFacet {
    Vec3 facet;
    Float weight;
};

/// A visible facet. The steep ones, which lose most, are taken more often.
inline WeightedFacet facet_at(const Microfacets& facets, const Vec3& to_viewer, const Vec2& random) {
    return {facets.sample_visible(to_viewer, {random.x, 1 - square(random.y)}), 2 * random.y};
}

/// The mean over the visible facets of `share(facet)`.
template <class Share>
float over_facets(std::uint32_t points, const Microfacets& facets, const Vec3& to_viewer, Share share) {
    return integrate(points, [&](const Vec2& random) {
        const auto [facet, weight] = facet_at(facets, to_viewer, random);
        return share(facet) * weight;
    });
}

inline Float kept_in_reflection(const Microfacets& facets, const Vec3& to_viewer, const Vec3& facet) {
    const Vec3 to_light = reflect(to_viewer, facet);
    return only_where(to_light.z > 0, facets.unshadowed(to_viewer, to_light));
}

/// The inverse of anisotropy_coordinate().
inline float anisotropy_at(float place) { return (1 - std::pow(0.1F, place)) / 0.9F; }

/// Of a number from -1 to 1.
inline float ior_at(float place) {
    const float contrast = place * std::abs(place) * largest_ior_contrast;
    return (1 + contrast) / (1 - contrast);
}

/// The means are those of the interpolated values, so that exactly what these lose is given back.
/// `place(root_cosine, own)` is a direction's place on the first axis.
template <std::size_t DirectionAxes, std::size_t OwnAxes, class Place>
LossTable<DirectionAxes, OwnAxes> with_means(const Table<DirectionAxes + OwnAxes>& loss, Place place) {
    std::array<std::uint32_t, OwnAxes> sizes{};
    std::copy(loss.sizes.begin() + DirectionAxes, loss.sizes.end(), sizes.begin());
    const auto mean = [&](const std::array<float, OwnAxes>& own) {
        return integrate(256, [&](const Vec2& random) {
            const Vec2 around = on_circle(random.x * (pi / 2));
            std::array<Float, DirectionAxes + OwnAxes> point{place(random.y, own), around.y / (around.x + around.y)};
            std::ranges::copy(own, point.begin() + DirectionAxes);
            return 4 * random.y * square(random.y) * look_up(loss, point);
        });
    };
    return {loss, {sizes, mean}};
}

template <std::size_t DirectionAxes, std::size_t OwnAxes>
LossTable<DirectionAxes, OwnAxes> with_means(const Table<DirectionAxes + OwnAxes>& loss) {
    return with_means<DirectionAxes, OwnAxes>(loss, [](Float root_cosine, const auto&) { return root_cosine; });
}

}  // namespace lucida
