// The tables of what facets lose under layers.
#include "materials/lobes/backscatter.simd.hpp"
#include "materials/lobes/dielectric.simd.hpp"
#include "materials/lobes/quadrature.simd.hpp"

namespace lucida {
namespace {

using Terms = std::array<float, layer_terms>;

/// Adds up, for each Newton polynomial, how far it falls from the viewer to the lower directions that light leaves in.
class Falls {
public:
    explicit Falls(const Vec3& to_viewer) : viewer_(sqrt(to_viewer.z)) {}

    void add(const Vec3& to_light, Float share) {
        const Float light = min(sqrt(abs(to_light.z)), viewer_);
        Float high = 1, low = 1;
        for (std::size_t term = 0; term < layer_terms; ++term) {
            high *= viewer_ - layer_knots[term];
            low *= light - layer_knots[term];
            totals_[term] += only_where(share > 0, share * (high - low));
        }
    }

    /// For a lobe's broad term, of which `density(direction)` is the share over that of a cosine's.
    template <class Density>
    void add_broad(Density density) {
        constexpr std::uint32_t points = 32;
        for_lattice(points, [&](const Vec2& random) {
            const Float cosine = random.y * square(viewer_);
            const Vec2 around = on_circle(random.x * (pi / 2));
            const Vec3 to_light{around.x, around.y, cosine};  // only the bearing and the cosine count
            add(to_light, density(to_light) * cosine * square(viewer_) * (2.0F / points));
        });
    }

    Terms totals() const {
        Terms result{};
        std::ranges::transform(totals_, result.begin(), [](Float total) { return sum_of_lanes(total); });
        return result;
    }

private:
    Float viewer_;
    std::array<Float, layer_terms> totals_{0, 0, 0, 0, 0};
};

/// `loss(direction)` and its mean are those of the facets' first reflection.
template <class Loss>
Terms falls_in_reflection(std::uint32_t points, const Microfacets& facets, const Vec3& to_viewer, Loss loss,
                          Float mean) {
    Falls falls(to_viewer);
    for_lattice(points, [&](const Vec2& random) {
        const auto [facet, weight] = facet_at(facets, to_viewer, random);
        falls.add(reflect(to_viewer, facet),
                  kept_in_reflection(facets, to_viewer, facet) * weight / static_cast<float>(points));
    });
    const Float scale = loss(to_viewer) / max(mean, 1e-7F);
    falls.add_broad([&](const Vec3& to_light) { return scale * loss(to_light); });
    return falls.totals();
}

Terms falls_in_dielectric(const Table<3>::Point& point) {
    constexpr std::uint32_t points = 192;
    const float ior = ior_at(2 * point[2] - 1);
    // The inverse of critical_coordinate().
    const float critical = std::sqrt(max(1 - square(ior), 0.0F)), beyond = 2 * point[0] - 1;
    const float cosine = beyond < 0 ? critical * (1 - square(beyond)) : std::hypot(critical, beyond * min(ior, 1.0F));
    const Vec3 to_viewer = direction_at(std::sqrt(min(cosine, 1.0F)));
    Falls falls(to_viewer);
    if (cosine == 0) return falls.totals();

    const Microfacets facets(point[1]);
    for_lattice(points, [&](const Vec2& random) {
        const auto [facet, weight] = facet_at(facets, to_viewer, random);
        const Refraction refraction = dielectric_fresnel(dot(to_viewer, facet), ior);
        const Vec3 through = refract(to_viewer, facet, ior, refraction);
        const Float share = weight / points;
        falls.add(reflect(to_viewer, facet),
                  share * refraction.reflectance * kept_in_reflection(facets, to_viewer, facet));
        falls.add(through, only_where(through.z < 0,
                                      share * (1 - refraction.reflectance) * facets.unshadowed(to_viewer, through)));
    });

    const auto both_sides = [&](auto of_side) { return of_side(point[2]) + square(ior) * of_side(1 - point[2]); };
    const auto loss = [&](const Vec3& direction, float side) {
        return look_up(dielectric_loss().loss, {sqrt(direction.z), point[1], side});
    };
    const Float mean = both_sides([&](float side) { return look_up(dielectric_loss().mean, {point[1], side}); });
    const Float scale = loss(to_viewer, point[2]) / max(mean, 1e-7F);
    falls.add_broad(
        [&](const Vec3& to_light) { return scale * both_sides([&](float side) { return loss(to_light, side); }); });
    return falls.totals();
}

/// A table for each term, from one pass over the points. `finish(table)` adds its means.
template <std::size_t Axes, class Function, class Finish>
auto tables_of(const std::array<std::uint32_t, Axes>& sizes, Function function, Finish finish) {
    std::vector<Terms> falls;
    Table<Axes> table(sizes, [&](const auto& point) { return falls.emplace_back(function(point))[0]; });
    std::vector<decltype(finish(table))> tables;
    for (std::size_t term = 0; term < layer_terms; ++term) {
        std::ranges::transform(falls, table.values.begin(), [&](const Terms& terms) { return terms[term]; });
        tables.push_back(finish(table));
    }
    return tables;
}

}  // namespace

const std::vector<LossTable<1, 1>>& reflection_layer_loss() {
    const auto falls = [](const Table<2>::Point& p) {
        const auto loss = [&](const Vec3& direction) {
            return look_up(reflection_loss().loss, {sqrt(direction.z), p[1]});
        };
        return falls_in_reflection(512, Microfacets(p[1]), direction_at(p[0]), loss,
                                   look_up(reflection_loss().mean, {p[1]}));
    };
    static const auto tables = tables_of<2>({24, 20}, falls, [](const auto& table) { return with_means<1, 1>(table); });
    return tables;
}

const std::vector<LossTable<2, 2>>& anisotropic_layer_loss() {
    const auto falls = [](const Table<4>::Point& p) {
        const auto loss = [&](const Vec3& direction) {
            return look_up(anisotropic_reflection_loss().loss, {sqrt(direction.z), bearing_of(direction), p[2], p[3]});
        };
        return falls_in_reflection(192, Microfacets(p[2], anisotropy_at(p[3])), direction_at(p[0], p[1]), loss,
                                   look_up(anisotropic_reflection_loss().mean, {p[2], p[3]}));
    };
    static const auto tables =
        tables_of<4>({14, 5, 11, 5}, falls, [](const auto& table) { return with_means<2, 2>(table); });
    return tables;
}

const std::vector<LossTable<1, 2>>& dielectric_layer_loss() {
    const auto place = [](Float root_cosine, const std::array<float, 2>& own) {
        return critical_coordinate(square(root_cosine), ior_at(2 * own[1] - 1));
    };
    static const auto tables = tables_of<3>({33, 16, 21}, falls_in_dielectric,
                                            [&](const auto& table) { return with_means<1, 2>(table, place); });
    return tables;
}

}  // namespace lucida
