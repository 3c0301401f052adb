#pragma once

#include "materials/lobes/lobe.simd.hpp"

namespace lucida {

/// Lets all light straight through.
struct Transparent {
    static Color albedo(Float /*cosine*/) { return Color::all(1); }
    static Bool is_sharp() { return true; }
    static Scattering evaluate(const Vec3& /*to_viewer*/, const Vec3& /*to_light*/) { return Scattering::none(); }
    static LobeSample sample(const Vec3& to_viewer, const Vec2& /*random*/, Float /*choice*/) {
        return {-to_viewer, true, {Color::all(1), 1}};
    }
};

}  // namespace lucida
