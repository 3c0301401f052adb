#include <chrono>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <format>
#include <fstream>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "errors.hpp"
#include "renderer.hpp"
#include "schemas.hpp"
#include "status_line.hpp"

namespace lucida::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* nothing_rendered = "interrupted before anything was rendered; no image was written";
/// There is a limit, because a few pixels of a caustic may never get clean.
constexpr std::int64_t samples_until_clean = 16'384;

volatile std::sig_atomic_t interrupted = 0;

void set(const Renderer& renderer, std::string_view flag, const std::string& key, const std::string& yaml) {
    const LucidaStatus status = api().set_yaml(renderer.handle(), key.c_str(), yaml.c_str());
    if (status == LUCIDA_BAD_INPUT) {
        // The library gives the key as the place, which only --set has spelt out.
        std::string_view cause = api().last_error();
        if (flag != "--set" && cause.starts_with(key + ": ")) cause.remove_prefix(key.size() + 2);
        throw BadInput(std::format("{}: {}", flag, cause));
    }
    check(status);
}

std::string size_as_yaml(const std::string& size) {
    const std::size_t cross = size.find_first_of("xX");
    if (cross == std::string::npos) throw BadInput(std::format("--size: '{}' is not WxH, such as 640x360", size));
    return std::format("[{}, {}]", size.substr(0, cross), size.substr(cross + 1));
}

/// T is the element that get_value gives for the parameter.
template <class T>
T render_setting(const Renderer& renderer, const char* parameter) {
    LucidaNode settings = 0;
    LucidaArray value{sizeof value};
    check(api().find_node(renderer.handle(), "render", nullptr, &settings));
    check(api().get_value(renderer.handle(), settings, parameter, &value));
    return *static_cast<const T*>(value.data);
}

std::int64_t most_samples(const Renderer& renderer) {
    const Json kinds = renderer.kinds();
    const Json& settings = named(kinds, "kind", "render").at("types").front();
    return named(settings.at("parameters"), "parameter", "samples").at("maximum");
}

/// The scene's samples must not end a render that was asked to go on for a time, or until it is clean.
void raise_samples(const Renderer& renderer, const RenderArguments& arguments) {
    if (arguments.seconds && render_setting<double>(renderer, "seconds") > 0) {
        set(renderer, "--seconds", "render.samples", std::to_string(most_samples(renderer)));
    } else if (arguments.noise && render_setting<double>(renderer, "noise") > 0) {
        const std::int64_t samples = std::max(render_setting<std::int64_t>(renderer, "samples"), samples_until_clean);
        set(renderer, "--noise", "render.samples", std::to_string(samples));
    }
}

void apply_flags(const Renderer& renderer, const RenderArguments& arguments) {
    if (arguments.integrator) set(renderer, "--integrator", "render.integrator", *arguments.integrator);
    if (arguments.samples) set(renderer, "--samples", "render.samples", *arguments.samples);
    if (arguments.seconds) set(renderer, "--seconds", "render.seconds", *arguments.seconds);
    if (arguments.seed) set(renderer, "--seed", "render.seed", *arguments.seed);
    if (arguments.size) set(renderer, "--size", "film.size", size_as_yaml(*arguments.size));
    if (arguments.noise) set(renderer, "--noise", "render.noise", *arguments.noise);
    if (arguments.exposure) set(renderer, "--exposure", "film.exposure", *arguments.exposure);
    if (arguments.view) set(renderer, "--view", "film.view", *arguments.view);
    if (arguments.passes) set(renderer, "--passes", "film.passes", *arguments.passes);
    if (arguments.denoise) set(renderer, "--denoise", "film.denoise", "true");
    if (arguments.transparent) set(renderer, "--transparent", "film.transparent", "true");
    if (!arguments.samples) raise_samples(renderer, arguments);
}

void apply_setting(const Renderer& renderer, const std::string& setting) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) {
        throw BadInput(std::format("--set: '{}' is not KEY=VALUE, such as render.max_bounces=4", setting));
    }
    set(renderer, "--set", setting.substr(0, equals), setting.substr(equals + 1));
}

std::string cannot_write_statistics(const std::string& path) {
    return std::format("{}: cannot write the statistics: {}", path, std::strerror(errno));
}

/// Leaves the file as it was.
void check_statistics_path(const std::string& path, const RenderArguments& arguments) {
    std::error_code ignored;
    // To open and close a named pipe would end its reader.
    if (fs::is_fifo(path, ignored)) return;
    const bool existed = fs::exists(fs::symlink_status(path, ignored));
    if (!std::ofstream(path, std::ios::app)) throw BadInput(cannot_write_statistics(path));
    const bool is_taken =
        fs::equivalent(path, arguments.scene, ignored) || fs::equivalent(path, arguments.image, ignored);
    if (!existed) fs::remove(path, ignored);
    if (is_taken) throw BadInput(std::format("{}: the statistics would overwrite the scene or the image", path));
}

void write_statistics(const Json& statistics, const std::string& path) {
    std::ofstream file(path);
    if (!(file << statistics.dump(2) << '\n' << std::flush)) throw std::runtime_error(cannot_write_statistics(path));
}

/// There is nothing to save yet, so Ctrl-C does not even wait for a reader to stop.
void while_loading() {
    show_status_line("Loading");
    if (!interrupted) return;
    print_message(nothing_rendered);
    std::_Exit(1);
}

void render_until_interrupted(const Renderer& renderer) {
    if (interrupted) throw std::runtime_error(nothing_rendered);
    const auto start = std::chrono::steady_clock::now();
    renderer.render([&] {
        if (interrupted) check(api().cancel(renderer.handle()));
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        show_progress(renderer.progress(), elapsed.count());
    });
}

}  // namespace

void render(const RenderArguments& arguments) {
    std::signal(SIGINT, [](int) { interrupted = 1; });
    const Renderer renderer(arguments.threads);

    // What can be refused without the scene is refused before the scene is read.
    apply_flags(renderer, arguments);
    check(api().check_image_path(renderer.handle(), arguments.image.c_str()));
    if (arguments.statistics_file) check_statistics_path(*arguments.statistics_file, arguments);

    renderer.load(arguments.scene, while_loading);
    apply_flags(renderer, arguments);
    for (const std::string& setting : arguments.settings) apply_setting(renderer, setting);
    renderer.commit(while_loading);
    // Now it also warns of passes that the format cannot hold, before any time is spent on them.
    check(api().check_image_path(renderer.handle(), arguments.image.c_str()));
    render_until_interrupted(renderer);

    const Json statistics = renderer.statistics();
    const double samples = statistics.at("render").at("samples");
    if (interrupted && samples == 0) throw std::runtime_error(nothing_rendered);
    // The image comes last, so that a run that fails leaves the old one.
    if (arguments.statistics_file) write_statistics(statistics, *arguments.statistics_file);
    check(api().save_image(renderer.handle(), arguments.image.c_str()));
    if (interrupted)
        print_message(std::format("interrupted; saved {} with {:.1f} samples a pixel", arguments.image, samples));
}

}  // namespace lucida::cli
