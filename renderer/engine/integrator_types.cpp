#include "engine/integrator_types.hpp"

#include <fmt/format.h>

#include "integrators/shadow_maps.hpp"

namespace lucida {
namespace {

using namespace parameter;

auto kernel(MakeIntegrator* Kernels::* make) {
    return [make](const Kernels& kernels, const RenderContext& context) { return (kernels.*make)(context); };
}

const IntegratorType& chosen_in(const Scene& scene) {
    return static_cast<const IntegratorType&>(scene.integrator->type());
}

/// Such a shape is in no list of emitters.
bool has_glowing_procedural(const Scene& scene) {
    const auto glows = [&](std::uint32_t material) { return scene.materials.materials[material].emission.exists(); };
    for (std::size_t shape = 0; shape < scene.geometry.shapes.size() && scene.geometry.has_procedurals; ++shape) {
        if (scene.geometry.shapes[shape].is_procedural() &&
            std::ranges::any_of(scene.assignment.materials_of(shape), glows))
            return true;
    }
    return false;
}

}  // namespace

bool may_have_point_caustics(const Scene& scene) {
    const Lights& lights = scene.lights;
    const bool has_point = (lights.emitter_flags & point_emitter) != 0 ||
                           std::ranges::count(lights.suns, 0.0F, &Sun<float>::cap_height) > 0;
    return has_point && scene.settings.limits.bounces > 1 &&
           std::ranges::any_of(scene.materials.materials, &MaterialTable::Material::is_sharp);
}

std::span<const IntegratorType> integrator_types() {
    static const Parameter radius = number(
        "radius", 1, {1e-3, 1e3}, "Multiplies the photons' radius, which follows from the view. More is smoother.");
    static const Parameter guiding =
        choice("guiding", {"auto", "always", "never"},
               "Whether path learns where the light comes from as it renders. auto does where light is hard to find.");
    static const std::vector<IntegratorType> types{
        {{Kind::integrator, "path", "Path tracing: the quickest for most scenes.", {guiding}},
         kernel(&Kernels::path),
         PointCaustics::none},
        {{Kind::integrator, "auto", "Chooses path, bdpt or vcm by the scene and a short trial.", {guiding, radius}}},
        {{Kind::integrator, "bdpt", "Bidirectional path tracing: for caustics, and for lamps in shades."},
         kernel(&Kernels::bdpt),
         PointCaustics::seen_directly,
         true,
         true},
        {{Kind::integrator,
          "mlt",
          "Metropolis light transport: for light that comes through narrow gaps.",
          {number("large_steps", 0.3, {0.01, 1}, "The share of the mutations that start a path afresh.")}},
         kernel(&Kernels::mlt),
         PointCaustics::seen_directly,
         true,
         true},
        {{Kind::integrator, "photon", "Progressive photon mapping: smooth caustics, blurred at first.", {radius}},
         kernel(&Kernels::photon),
         PointCaustics::all,
         true},
        {{Kind::integrator, "vcm", "Vertex connection and merging: all light, caustics behind glass too.", {radius}},
         kernel(&Kernels::vcm),
         PointCaustics::all,
         true,
         true},
        {{Kind::integrator,
          "whitted",
          "Direct light from every light, plus reflection and refraction. No indirect light.",
          {choice("shadows", {"traced", "map"}, "map gives points, spots and suns depth maps instead of shadow rays."),
           integer("map_size", 1024, {1, 16'384}, "The texels along a side of each map. A point light has six maps."),
           number("map_bias", 1, {0, 1000},
                  "In texels, and more on a tilted surface. Too little gives stripes, and too much loosens shadows."),
           number("map_filter", 0, {0, 32}, "The width in texels over which a shadow's edge is smoothed. 0 is hard."),
           without_default(number(
               "map_distance", 0, positive,
               "A sun's map reaches only so far from the camera, and rays do the rest. Left out: everywhere."))}},
         kernel(&Kernels::whitted)},
        {{Kind::integrator, "direct", "The light that comes after one bounce at most."}, kernel(&Kernels::direct)},
        {{Kind::integrator,
          "ambient_occlusion",
          "How open each surface lies: white where nothing is in the way.",
          {without_default(number("distance", 0, positive, "What is farther does not count. Left out: all does."))}},
         kernel(&Kernels::ambient_occlusion),
         PointCaustics::not_its_aim,
         false,
         false,
         Shown::values},
        {{Kind::integrator, "normals", "The front side's shading normal in the world, from 0 to 1 for -1 to 1."},
         kernel(&Kernels::normals),
         PointCaustics::not_its_aim,
         false,
         false,
         Shown::values},
        {{Kind::integrator,
          "heatmap",
          "The rays that path traces for each sample, or their tests: from black through red to white.",
          {choice("counts", {"auto", "rays", "tests", "node_tests", "primitive_tests"},
                  "Only the textbook accelerators count tests. auto is tests with one of those, and else rays."),
           number("most_rays", 16, {1, 1e6}, "The count of rays that is white."),
           number("most_tests", 500, {1, 1e12}, "The count of tests that is white.")}},
         kernel(&Kernels::heatmap),
         PointCaustics::not_its_aim,
         false,
         false,
         Shown::heat},
    };
    return types;
}

const IntegratorType& integrator_for(const Scene& scene) {
    const IntegratorType& chosen = chosen_in(scene);
    const bool needs_lamps = chosen.name == "photon" || chosen.name == "mlt";
    const bool fails =
        (chosen.starts_at_lights && !is_reciprocal(scene)) || (needs_lamps && has_glowing_procedural(scene));
    return fails ? integrator_types().front() : chosen;
}

void check_parameters(const Scene& scene) {
    ShadowMaps::check(scene);
    if (chosen_in(scene).name == "heatmap" && !scene.accelerator &&
        scene.integrator->get<std::string>("counts").ends_with("tests"))
        scene.integrator->fail("counts", "embree does not count its tests; choose another render.accelerator");
}

void warn_of_limits(const Scene& scene, const IntegratorType& type, Monitor& monitor) {
    ShadowMaps::warn(scene, monitor);
    if (&integrator_for(scene) != &chosen_in(scene) && is_reciprocal(scene)) {
        monitor.warn({}, fmt::format("{} cannot start light at a glowing plane, point cloud, curve or implicit "
                                     "surface, so {} draws this picture",
                                     chosen_in(scene).name, type.name));
    } else if (&integrator_for(scene) != &chosen_in(scene)) {
        monitor.warn(
            {}, fmt::format("{} cannot follow light from the lamps where an object casts no shadow, is hidden "
                            "from other rays than the camera's or asks what kind a ray is, so {} draws this picture",
                            chosen_in(scene).name, type.name));
    }
    if (type.point_caustics < PointCaustics::all && may_have_point_caustics(scene)) {
        monitor.warn(
            {}, fmt::format("{} misses the caustics that a light without a size casts through smooth glass or "
                            "off a mirror{}; give the light a size{}",
                            type.name, type.point_caustics == PointCaustics::none ? "" : ", where they are seen in one",
                            is_reciprocal(scene) ? ", or use vcm or photon" : ""));
    }
    if (type.name == "mlt" && (scene.settings.noise > 0 || std::ranges::count(scene.film.passes, Pass::variance) > 0))
        monitor.warn({}, "the samples of mlt depend on each other, so its picture is noisier than its variance says");
}

}  // namespace lucida
