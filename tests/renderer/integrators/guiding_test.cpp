// What path learns as it renders, and what auto chooses.
#include <tbb/task_arena.h>

#include "renderer/integrators/agreement.hpp"

using namespace lucida;

namespace {

/// A closed room, whose lamp lights only a small patch of the ceiling.
const std::string uplit_room = R"(
camera: {position: [0, -0.3, 0.95], look_at: [0, -0.7, 0], fov: 70}
film: {size: [32, 32], filter: box}
objects:
- type: mesh
  positions: [-1,-1,-1, 1,-1,-1, 1,-1,1, -1,-1,1, -1,1,-1, 1,1,-1, 1,1,1, -1,1,1]
  indices: [[0,1,2,3], [7,6,5,4], [3,2,6,7], [2,1,5,6], [1,0,4,5], [0,3,7,4]]
  material: {type: diffuse, color: 0.4}
- {type: quad, corner: [-0.1, 0.9, 0.1], edge_u: [0.2, 0, 0], edge_v: [0, 0, -0.2], material: {type: emitter, radiance: 300}}
- {type: sphere, center: [-0.4, -0.7, 0], radius: 0.3, material: {type: principled, roughness: 0.3, coat: 1, coat_roughness: 0, alpha: 0.8}}
- {type: sphere, center: [0.4, -0.7, 0], radius: 0.3, material: {type: glass, roughness: 0.6}}
)";

std::string with_guiding(std::string_view mode) {
    return fmt::format("{}integrators: {{path: {{guiding: {}}}}}", uplit_room, mode);
}

std::string chosen_for(const std::string& yaml) {
    Monitor monitor;
    Render job(compile(yaml + "\nrender: {integrator: auto, samples: 2}"));
    job.run(monitor);
    CHECK(monitor.take_warnings().empty());
    return job.statistics().integrator;
}

}  // namespace

TEST_CASE("Guiding changes only the noise", "[guiding]") {
    check_agreement(BlockEstimates(with_guiding("always"), "path", 1024), BlockEstimates(uplit_room, "bdpt", 256),
                    false);
}

TEST_CASE("Where light is hard to find, guiding starts by itself and lowers the median error", "[guiding]") {
    const auto median_error = [](std::string_view mode) {
        const auto with = [&](const char* seed) {
            return render(with_guiding(mode), {{"render.samples", "512"}, {"render.seed", seed}});
        };
        const Picture first = with("0"), second = with("1");
        std::vector<float> errors;
        for (std::size_t i = 0; i < first.rgba.size(); i += 4)
            errors.push_back(std::abs(first.rgba[i] - second.rgba[i]));
        std::ranges::sort(errors);
        return errors[errors.size() / 2];
    };
    CHECK(median_error("auto") < median_error("never") / 1.2);
}

TEST_CASE("Guided pixels do not depend on the number of threads", "[guiding]") {
    const auto with = [&](int threads) {
        return tbb::task_arena(threads).execute(
            [&] { return render(with_guiding("always"), {{"render.samples", "256"}}); });
    };
    CHECK(with(1).rgba == with(2).rgba);
}

TEST_CASE("A clamp, which would take less from guided samples, keeps guiding off", "[guiding]") {
    const Overrides clamped{{"render.samples", "256"}, {"render.clamp_indirect", "1"}};
    CHECK(render(with_guiding("auto"), clamped).rgba == render(with_guiding("never"), clamped).rgba);
}

TEST_CASE("Where light is easy to find, nothing is guided", "[guiding]") {
    const std::string yaml =
        "camera: {position: [0, 2, 5]}\nfilm: {size: [32, 32]}\nrender: {samples: 256}\nenvironment: {color: 1}\n" +
        grey_floor + "- {type: sphere}\n";
    CHECK(largest_difference(render(yaml), render(yaml, {{"integrators.path.guiding", "never"}})) < 1e-6);
}

TEST_CASE("auto takes the method that suits the scene, and none that misses light", "[guiding]") {
    const std::string open = "camera: {position: [0, 2, 5]}\nfilm: {size: [16, 16]}\n" + grey_floor +
                             "- {type: sphere, material: {type: glass}}\n";
    CHECK(chosen_for(open + "environment: {color: 1}") == "path");
    CHECK(chosen_for(open + "lights: [{type: point, position: [0, 3, 0]}]") == "vcm");
    CHECK(chosen_for(uplit_room) == "bdpt");
    CHECK(chosen_for(uplit_room + "- {type: quad, casts_shadows: false}") == "path");
    CHECK(chosen_for("film: {size: [1, 1]}") == "path");
}
