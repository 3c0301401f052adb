#pragma once

#include "materials/lobes/fresnel.simd.hpp"
#include "materials/lobes/lobe.simd.hpp"

namespace lucida {

/// A smooth boundary that reflects and refracts.
struct Dielectric {
    static constexpr bool glossy = true;
    Frame frame;
    /// The far side's index of refraction over the viewer's.
    Float relative_ior;

    static Float weight(const Vec3& /*to_viewer*/) { return 1; }

    static Scattering evaluate(const Vec3& /*to_viewer*/, const Vec3& /*to_light*/) { return Scattering::none(); }

    LobeSample sample(Vec3 to_viewer, const Vec2& /*random*/, Float choice) const {
        // For a viewer behind the shading normal. Tilting the normal instead would refract rays into orbits inside a
        // round mesh, which total internal reflection never lets them leave.
        to_viewer.z = abs(to_viewer.z);
        const Refraction refraction = dielectric_fresnel(to_viewer.z, relative_ior);
        const Bool transmitted = choice >= refraction.reflectance;
        const Float share = select(transmitted, 1 - refraction.reflectance, refraction.reflectance);
        const Float ior = select(transmitted, relative_ior, 1);
        const Vec3 refracted{-to_viewer.x / ior, -to_viewer.y / ior, -refraction.cosine};
        // Radiance is denser by the square of the index in a denser medium.
        return {select(transmitted, refracted, mirror_direction(to_viewer)),
                true,
                {Color::all(share / square(ior)), share},
                transmitted,
                ior};
    }
};

}  // namespace lucida
