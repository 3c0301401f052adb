// Small renders that measure one thing.
#pragma once

#include <catch2/generators/catch_generators.hpp>
#include <fmt/format.h>

#include "renderer/rendering.hpp"

namespace lucida {

inline constexpr double exact_pi = std::numbers::pi;

inline auto integrators() { return Catch::Generators::values<std::string>({"path", "whitted"}); }

inline auto light_side_integrators() {
    return Catch::Generators::values<std::string>({"bdpt", "mlt", "photon", "vcm"});
}
inline auto all_integrators() {
    return Catch::Generators::values<std::string>({"path", "whitted", "direct", "bdpt", "mlt", "photon", "vcm"});
}

/// The radiance towards the camera, from the origin. The camera is at 45 degrees in the plane x = 0 unless moved.
inline double radiance(const std::string& integrator, const std::string& yaml, Overrides overrides = {}) {
    overrides.emplace_back("render.integrator", integrator);
    return mean(render(
                    "camera: {position: [0, 0.5, 0.5], fov: 0.001}\nfilm: {size: [1, 1]}\nrender: {samples: 65536}\n" +
                        yaml,
                    overrides))
        .x;
}

inline std::string floor_of(std::string_view material) {
    return fmt::format(
        "objects:\n- {{type: quad, corner: [-50, 0, 60], edge_u: [100, 0, 0], edge_v: [0, 0, -100], material: {}}}\n",
        material);
}

inline const std::string grey_floor = floor_of("{type: diffuse, color: 0.5}");

inline Picture render_small(const std::string& integrator, const std::string& yaml, int samples = 64) {
    return render(fmt::format("film: {{size: [32, 32], filter: box}}\nrender: {{integrator: {}, samples: {}}}\n{}",
                              integrator, samples, yaml));
}

}  // namespace lucida
