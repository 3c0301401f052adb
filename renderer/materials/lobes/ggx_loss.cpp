#include "materials/lobes/ggx.simd.hpp"
#include "materials/lobes/ggx_loss.simd.hpp"

namespace lucida {
namespace {

/// The mean of a function over the unit square, on a Fibonacci lattice.
template <class Function>
float integrate(Function function) {
    constexpr std::uint32_t points = 1024;
    constexpr std::uint32_t inverse_golden_ratio = 0x9e3779b9U;
    Float total = 0;
    for (std::size_t first = 0; first < points; first += lanes) {
        const UInt index = UInt::counting_from(first);
        total += function(
            Vec2{to_float((index * inverse_golden_ratio) >> 8) * unit_roundoff, (to_float(index) + 0.5F) / points});
    }
    return sum_of_lanes(total) / points;
}

float loss(float roughness, float cosine) {
    const Ggx facets(roughness);
    const Vec3 to_viewer{std::sqrt(1 - square(cosine)), 0, cosine};
    return integrate([&](const Vec2& random) {
        const Vec3 to_light = reflect(to_viewer, facets.sample_visible(to_viewer, random));
        return max(1 - only_where(to_light.z > 0, facets.unshadowed(to_viewer, to_light)), 0);
    });
}

GgxLossTable tabulate() {
    constexpr std::size_t size = GgxLossTable::size;
    const auto step = [](std::size_t index) { return static_cast<float>(index) / (size - 1); };
    GgxLossTable table{};
    for (std::size_t row = 0; row < size; ++row) {
        for (std::size_t column = 0; column < size; ++column) {
            table.directional[row * size + column] = loss(step(row), std::max(square(step(column)), 1e-5F));
        }
    }
    // Of the interpolated values, so that exactly what they lose is given back.
    for (std::size_t row = 0; row < size; ++row) {
        const GgxLoss interpolated(table, step(row));
        table.mean[row] = integrate([&](const Vec2& random) { return 2 * random.y * interpolated.towards(random.y); });
    }
    return table;
}

}  // namespace

const GgxLossTable& ggx_loss_table() {
    static const GgxLossTable table = tabulate();
    return table;
}

}  // namespace lucida
