#include "materials/lobes/sheen.simd.hpp"

#include "materials/lobes/fresnel.simd.hpp"

namespace lucida {
namespace {

/// Estevez and Kulla's distribution of fibres (2017), with Neubelt and Pettineo's visibility.
Float fibre_sheen(const Vec3& to_viewer, const Vec3& to_light, Float roughness) {
    const Float exponent = 1 / mix(Float(0.05F), Float(1), square(roughness));
    const Vec3 half = normalize(to_viewer + to_light);
    const Float density = (2 + exponent) * power(square(half.x) + square(half.y), 0.5F * exponent) / (2 * pi);
    return density / (4 * (to_light.z + to_viewer.z - to_light.z * to_viewer.z));
}

/// Ashikhmin, Premože and Shirley 2000.
Float velvet_sheen(const Vec3& to_viewer, const Vec3& to_light, Float roughness) {
    const Vec3 half = normalize(to_viewer + to_light);
    const Float sine_squared = max(square(half.x) + square(half.y), 1e-5F);
    const Float width = square(max(roughness, 0.01F)) * sine_squared;
    const Float density = exp(-square(half.z) / width) / (pi * width * sine_squared);
    const Float unshadowed = min(2 * half.z * min(to_viewer.z, to_light.z) / max(dot(half, to_viewer), 1e-6F), 1);
    return density * unshadowed / (4 * to_viewer.z * to_light.z);
}

/// Zeltner, Burley and Chiang 2022: a linearly transformed cosine. Its tables are replaced by MaterialX's fits.
Float microflake_sheen(const Vec3& to_viewer, const Vec3& to_light, Float roughness) {
    const Float x = min(to_viewer.z, 1), r = max(roughness, 0.02F);
    const Float width = r * (0.0206607F + 1.58491F * r) / (0.0379424F + r * (1.32227F + r));
    const Float middle = r * (-0.193854F + r * (-1.14885F + r * (1.7932F - 0.95943F * square(r)))) / (0.046391F + r);
    const Float base = r * (0.000654023F + r * (-0.0207818F + 0.119681F * r)) / (1.26264F + r * (r - 1.92021F));
    const Float albedo = clamp(exp(-0.5F * square((x - middle) / width)) / (width * 2.5066283F) + base, 0, 1);

    const Float scale = r * (2.58126F * x + 0.813703F * r) / (1 + x * (0.310327F * x + 2.60994F * r));
    // The shear, over the sine of the viewer's angle.
    const Float shear = (r - 1) * r * square(r) /
                        (sqrt(1 + x) * (0.0000254053F + x * (1.71228F - 1.71506F * r) + 1.34174F * square(r)));
    const Vec3 mapped{scale * to_light.x + shear * to_light.z * to_viewer.x,
                      scale * to_light.y + shear * to_light.z * to_viewer.y, to_light.z};
    return albedo * square(scale / squared_length(mapped)) * (1 / pi);
}

Float sheen_brdf(SheenModel model, const Vec3& a, const Vec3& b, Float roughness) {
    switch (model) {
        case SheenModel::microflakes:
            return 0.5F * (microflake_sheen(a, b, roughness) + microflake_sheen(b, a, roughness));
        case SheenModel::one_way_microflakes: return microflake_sheen(a, b, roughness);
        case SheenModel::velvet: return velvet_sheen(a, b, roughness);
        case SheenModel::burley: return max(schlick_weight(0.5F * length(a + b)), 0);
        case SheenModel::fibres: break;
    }
    return fibre_sheen(a, b, roughness);
}

}  // namespace

Float sheen_shape(SheenModel model, const Vec3& to_viewer, const Vec3& to_light, Float roughness) {
    return only_where(to_light.z > 0 && to_viewer.z > 0,
                      sheen_brdf(model, to_viewer, to_light, roughness) * to_light.z);
}

}  // namespace lucida
