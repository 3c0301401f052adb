#include "trial.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "interrupt.hpp"
#include "status_line.hpp"

namespace lucida::cli {
namespace {

/// A half is looked at when 1/2, 1/4 ... of its time has passed, down to so many halvings.
constexpr int most_halvings = 5;

struct Look {
    double seconds = 0;
    Image pixels;
};

struct Half {
    Effort effort;
    Image picture;
    /// By the halvings of the time. 0 is the end.
    std::map<int, Look, std::greater<>> looks;
};

Half render_half(const Renderer& renderer, std::uint32_t seed, double seconds,
                 const std::function<void(double)>& show_time) {
    renderer.set_yaml("render.seed", std::to_string(seed));
    renderer.set_numbers("render", "seconds", {seconds});
    const auto stop_if_interrupted = [&] {
        if (is_interrupted()) check(api().cancel(renderer.handle()));
    };
    // An accelerator may take long to build.
    renderer.commit(stop_if_interrupted);

    Half half;
    if (is_interrupted()) return half;
    renderer.render([&] {
        stop_if_interrupted();
        const Effort effort = renderer.effort();
        show_time(std::min(effort.seconds, seconds));
        // Until then, some pixels are black.
        if (effort.samples < 1) return;
        const auto halvings = static_cast<int>(std::ceil(std::log2(seconds / std::max(effort.seconds, 1e-6))));
        if (halvings < 1 || halvings > most_halvings || half.looks.contains(halvings)) return;
        half.looks[halvings] = {effort.seconds, thinned(renderer.film("color"))};
    });
    half.effort = renderer.effort();
    half.picture = renderer.film("color");
    if (half.effort.samples >= 1) half.looks[0] = {half.effort.seconds, thinned(half.picture)};
    return half;
}

LucidaNode create(const Renderer& renderer, const char* kind, const char* type, const char* name = nullptr) {
    LucidaNode node = 0;
    check(api().create_node(renderer.handle(), kind, type, name, &node));
    return node;
}

}  // namespace

std::optional<Trial> run_trial(const Renderer& renderer, const Contender& contender, std::uint32_t seed,
                               const Turn& turn) {
    for (const auto& [key, yaml] : contender.settings) renderer.set_yaml(key, yaml);
    const auto run_half = [&](std::uint32_t number) {
        const double before = (static_cast<double>(turn.index) + number / 2.0) * turn.seconds_each;
        const double in_all = static_cast<double>(turn.count) * turn.seconds_each;
        return render_half(renderer, seed + number, turn.seconds_each / 2, [&](double seconds) {
            show_progress((before + seconds) / in_all, before + seconds, contender.label);
        });
    };

    Half first = run_half(0);
    if (first.effort.samples == 0) return std::nullopt;
    Half second = is_interrupted() ? Half() : run_half(1);
    Trial trial{first.effort, std::move(first.picture)};
    if (second.looks.empty()) return trial;

    trial.effort = {first.effort.samples + second.effort.samples, first.effort.seconds + second.effort.seconds};
    std::ranges::transform(trial.picture.rgba, second.picture.rgba, trial.picture.rgba.begin(),
                           [](float a, float b) { return std::midpoint(a, b); });
    for (auto& [halvings, own] : first.looks) {
        if (const auto other = second.looks.find(halvings); other != second.looks.end())
            trial.moments.push_back(
                {own.seconds + other->second.seconds, std::move(own.pixels), std::move(other->second.pixels)});
    }
    return trial;
}

// The views are the library's, which applies them to films alone. So it takes a picture of a screen that shows the
// colours, pixel for pixel.
Image through_view(const Image& linear, const std::string& view, unsigned threads) {
    constexpr float far_above_white = 1e6;
    std::vector<float> rgb;
    rgb.reserve(linear.rgba.size());
    for (std::size_t i = 0; i < linear.rgba.size(); ++i) {
        if (i % 4 != 3) rgb.push_back(std::clamp(linear.rgba[i], 0.0F, far_above_white));
    }
    const double width = linear.width;
    const double height = linear.height;
    const std::string size = "[" + std::to_string(linear.width) + ", " + std::to_string(linear.height) + "]";

    const Renderer renderer(threads, {});
    const LucidaNode colors = create(renderer, "texture", "image", "colors");
    check(api().set_value(renderer.handle(), colors, "pixels", LUCIDA_FLOAT32, rgb.data(), rgb.size()));
    create(renderer, "object", "quad", "screen");
    renderer.set_numbers("object", "corner", {-width / 2, -height / 2, 0});
    renderer.set_numbers("object", "edge_u", {width, 0, 0});
    renderer.set_numbers("object", "edge_v", {0, height, 0});
    create(renderer, "camera", "orthographic");
    renderer.set_numbers("camera", "height", {height});
    for (const auto& [key, yaml] : {Setting{"textures.colors.size", size},
                                    {"textures.colors.filter", "nearest"},
                                    {"objects.screen.material", "{type: emitter, radiance: colors}"},
                                    {"film.size", size},
                                    {"film.filter", "box"},
                                    {"film.view", view},
                                    {"render.samples", "1"},
                                    {"render.max_bounces", "0"}}) {
        renderer.set_yaml(key, yaml);
    }
    renderer.commit();
    renderer.render({});
    return renderer.film("display");
}

}  // namespace lucida::cli
