#include "materials/lobes/beckmann.simd.hpp"

namespace lucida {
namespace {

constexpr float steepest_slope = 4;

/// The area that the facets which lean towards a viewer by more than `slope` show to it.
Float area_beyond(Float slope, Float cosine, Float sine) {
    // The complementary error function, by Abramowitz and Stegun's formula 7.1.26.
    const Float bell = exp(-square(slope));
    const Float t = 1 / (1 + 0.3275911F * abs(slope));
    const Float tail =
        bell * t * (0.254829592F + t * (-0.284496736F + t * (1.421413741F + t * (-1.453152027F + t * 1.061405429F))));
    return 0.5F * (cosine * select(slope < 0, 2 - tail, tail) + sine * bell * std::numbers::inv_sqrtpi_v<float>);
}

Float least_visible_slope(Float cosine, Float sine) { return -min(cosine / max(sine, 1e-20F), steepest_slope); }

/// Inverts area_beyond() by bisection.
Float visible_slope(Float cosine, Float sine, Float random) {
    Float low = least_visible_slope(cosine, sine), high = steepest_slope;
    const Float wanted = random * area_beyond(low, cosine, sine);
    for (int step = 0; step < 18; ++step) {
        const Float middle = 0.5F * (low + high);
        const Bool is_low = area_beyond(middle, cosine, sine) > wanted;
        low = select(is_low, middle, low);
        high = select(is_low, high, middle);
    }
    return 0.5F * (low + high);
}

}  // namespace

Float beckmann_projected(const Vec3& direction) {
    const Float cosine = abs(direction.z), sine = sqrt(square(direction.x) + square(direction.y));
    return 2 * area_beyond(least_visible_slope(cosine, sine), cosine, sine) - cosine;
}

Vec3 beckmann_visible_facet(const Vec3& to_viewer, const Vec2& random) {
    const Float sine = sqrt(square(to_viewer.x) + square(to_viewer.y));
    const Vec2 ahead = select(sine > 1e-12F, Vec2{to_viewer.x / sine, to_viewer.y / sine}, Vec2{1, 0});
    const Float along = visible_slope(to_viewer.z, sine, random.x), across = visible_slope(1, 0, random.y);
    return {ahead.x * along - ahead.y * across, ahead.y * along + ahead.x * across, 1};
}

}  // namespace lucida
