#include "accelerators.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "interrupt.hpp"
#include "schemas.hpp"
#include "status_line.hpp"

namespace lucida::cli {
namespace {

/// Pixels times primitives. A trial takes a sample in each pixel, however long that is.
constexpr double most_tests_without_structure = 5e7;

Image heat_map_of(const Renderer& renderer) {
    const std::string integrator = renderer.text("render", "integrator");
    const std::vector<double> samples = renderer.numbers("render", "samples");
    const std::vector<double> bounces = renderer.numbers("render", "max_bounces");
    renderer.set_yaml("render.integrator", "heatmap");
    renderer.set_yaml("render.samples", "1");
    renderer.set_yaml("render.max_bounces", "0");
    renderer.commit();
    renderer.render([&] {
        if (is_interrupted()) check(api().cancel(renderer.handle()));
    });
    renderer.set_yaml("render.integrator", integrator);
    renderer.set_yaml("render.samples", fmt::format("{:.0f}", samples.at(0)));
    renderer.set_yaml("render.max_bounces", fmt::format("{:.0f}", bounces.at(0)));
    return renderer.film("display");
}

}  // namespace

std::vector<std::string> affordable_accelerators(const Renderer& renderer) {
    const Json kinds = renderer.kinds(), scene = renderer.statistics().at("scene");
    const Json& settings = named(kinds, "kind", "render").at("types").front();
    std::vector<std::string> names = named(settings.at("parameters"), "parameter", "accelerator").at("choices");
    const auto count = [&](const char* key) { return scene.at(key).get<double>(); };
    const double primitives = count("triangles") + count("spheres");
    if (count("width") * count("height") * primitives > most_tests_without_structure) {
        print_message(
            fmt::format("none is left out, since it would test each ray against {:.0f} primitives; name it "
                        "to try it, with a small --size",
                        primitives));
        std::erase(names, "none");
    }
    return names;
}

Costs costs_of_last_render(const Renderer& renderer) {
    const Json statistics = renderer.statistics();
    const Json &accelerator = statistics.at("scene").at("accelerator"), &render = statistics.at("render");
    const double rays = render.at("rays").get<double>() + render.at("shadow_rays").get<double>();
    Costs costs{accelerator.at("build_seconds"), accelerator.at("bytes"),
                rays / std::max(render.at("seconds").get<double>(), 1e-9)};
    if (render.at("node_tests_per_ray").is_null()) return costs;
    costs.node_tests = render.at("node_tests_per_ray").get<double>();
    costs.primitive_tests = render.at("primitive_tests_per_ray").get<double>();
    if (!is_interrupted()) costs.heat_map = heat_map_of(renderer);
    return costs;
}

Image stacked(Image upper, const Image& lower) {
    const std::size_t values = 2 * upper.rgba.size();
    upper.rgba.insert(upper.rgba.end(), lower.rgba.begin(), lower.rgba.end());
    upper.rgba.resize(values);
    upper.height *= 2;
    return upper;
}

}  // namespace lucida::cli
