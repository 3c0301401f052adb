#include <chrono>
#include <cstring>
#include <filesystem>
#include <format>
#include <fstream>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "errors.hpp"
#include "interrupt.hpp"
#include "scene_flags.hpp"
#include "status_line.hpp"

namespace lucida::cli {
namespace {

namespace fs = std::filesystem;

bool asks_for_auto(const Renderer& renderer) {
    LucidaNode settings = 0;
    LucidaArray value{sizeof value};
    check(api().find_node(renderer.handle(), "render", nullptr, &settings));
    check(api().get_value(renderer.handle(), settings, "integrator", &value));
    return std::string_view(static_cast<const char*>(value.data), value.count) == "auto";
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
    const auto is_it = [&](const std::string& other) { return fs::equivalent(path, other, ignored); };
    const bool is_taken = is_it(arguments.scene.file) || is_it(arguments.image);
    const bool is_plugin = std::ranges::any_of(arguments.scene.plugins, is_it);
    if (!existed) fs::remove(path, ignored);
    if (is_plugin) throw BadInput(std::format("{}: the statistics would overwrite a plugin", path));
    if (is_taken) throw BadInput(std::format("{}: the statistics would overwrite the scene or the image", path));
}

void write_statistics(const Json& statistics, const std::string& path) {
    std::ofstream file(path);
    if (!(file << statistics.dump(2) << '\n' << std::flush)) throw std::runtime_error(cannot_write_statistics(path));
}

void render_until_interrupted(const Renderer& renderer) {
    if (is_interrupted()) throw std::runtime_error(nothing_rendered);
    const auto start = std::chrono::steady_clock::now();
    renderer.render([&] {
        if (is_interrupted()) check(api().cancel(renderer.handle()));
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        show_progress(renderer.progress(), elapsed.count());
    });
}

}  // namespace

void render(const RenderArguments& arguments) {
    catch_interrupts();
    const Renderer renderer(arguments.scene.threads, arguments.scene.plugins);

    // What can be refused without the scene is refused before the scene is read.
    apply_flags(renderer, arguments.scene);
    check(api().check_image_path(renderer.handle(), arguments.image.c_str()));
    if (arguments.statistics_file) check_statistics_path(*arguments.statistics_file, arguments);

    renderer.load(arguments.scene.file, while_loading);
    apply_flags_and_settings(renderer, arguments.scene);
    renderer.commit(while_loading);
    // Now it also warns of passes that the format cannot hold, before any time is spent on them.
    check(api().check_image_path(renderer.handle(), arguments.image.c_str()));
    render_until_interrupted(renderer);

    const Json statistics = renderer.statistics();
    const double samples = statistics.at("render").at("samples");
    if (is_interrupted() && samples == 0) throw std::runtime_error(nothing_rendered);
    if (const std::string chosen = statistics.at("render").at("integrator");
        chosen != "auto" && asks_for_auto(renderer))
        print_message("auto chose " + chosen);
    // The image comes last, so that a run that fails leaves the old one.
    if (arguments.statistics_file) write_statistics(statistics, *arguments.statistics_file);
    check(api().save_image(renderer.handle(), arguments.image.c_str()));
    if (is_interrupted())
        print_message(std::format("interrupted; saved {} with {:.1f} samples a pixel", arguments.image, samples));
}

}  // namespace lucida::cli
