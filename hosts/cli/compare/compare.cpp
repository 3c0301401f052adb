#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <iostream>
#include <ranges>

#include <fmt/format.h>

#include "errors.hpp"
#include "image_files.hpp"
#include "interrupt.hpp"
#include "scene_flags.hpp"
#include "sheet.hpp"
#include "status_line.hpp"
#include "trial.hpp"

namespace lucida::cli {
namespace {

namespace fs = std::filesystem;

/// What a canvas can hold, less the labels and the plot.
constexpr double longest_sheet_side = 30'000;

std::vector<std::string> integrators_asked_for(const Renderer& renderer, const CompareArguments& arguments) {
    std::vector<std::string> names;
    for (const std::string& list : arguments.integrators) {
        for (const auto name : std::views::split(list, ',')) names.emplace_back(name.begin(), name.end());
    }
    if (!names.empty()) return names;
    const std::vector<std::string> known = renderer.integrators();
    for (const char* name : {"path", "bdpt", "mlt", "photon", "vcm"}) {
        if (std::ranges::count(known, name) > 0) names.emplace_back(name);
    }
    return names;
}

std::vector<Contender> contenders_of(const Renderer& renderer, const CompareArguments& arguments) {
    std::vector<Contender> contenders;
    for (const std::string& given : integrators_asked_for(renderer, arguments)) {
        if (given.find_first_not_of(' ') == std::string::npos)
            throw BadInput("--integrators: one of the names is empty");
        set_by_flag(renderer, "--integrators", "render.integrator", given);
        // The library's spelling, which shows "Path" to be "path".
        const std::string name = renderer.text("render", "integrator");
        if (std::ranges::count(contenders, name, &Contender::label) > 0)
            throw BadInput(fmt::format("--integrators: '{}' is named twice", name));
        contenders.push_back({name, {{"render.integrator", name}}});
    }
    return contenders;
}

double seconds_each(const Renderer& renderer) {
    const double seconds = renderer.number("render", "seconds");
    if (seconds <= 0) throw BadInput("--seconds: the time for each must be above 0");
    return seconds;
}

std::string checked_sheet_path(const Renderer& renderer, const CompareArguments& arguments) {
    std::string path = arguments.image.value_or(fs::path(arguments.scene.file).stem().string() + "-compare.png");
    check(api().check_image_path(renderer.handle(), path.c_str()));
    if (std::error_code ignored; arguments.reference && fs::equivalent(path, *arguments.reference, ignored))
        throw BadInput(path + ": the sheet would overwrite the reference");
    return path;
}

/// The width and height of the film's crop.
std::array<int, 2> picture_size(const Renderer& renderer) {
    std::vector<double> size = renderer.numbers("film", "crop_size");
    if (size.empty()) {
        size = renderer.numbers("film", "size");
        std::ranges::transform(size, renderer.numbers("film", "crop_offset"), size.begin(), std::minus());
    }
    return {static_cast<int>(size[0]), static_cast<int>(size[1])};
}

void load_scene(const Renderer& renderer, const SceneArguments& scene) {
    renderer.load(scene.file, while_loading);
    // Only the time may end a trial, and only its own noise is of interest.
    renderer.set_yaml("render.noise", "0");
    renderer.set_yaml("film.denoise", "false");
    renderer.set_yaml("film.passes", "[]");
    check(api().set_development(renderer.handle(), 0, LUCIDA_DENOISE_NEVER));
    apply_flags_and_settings(renderer, scene);
    renderer.commit(while_loading);
}

/// Of the contenders that had their turn before Ctrl-C, and did not fail.
Comparison run_trials(const Renderer& renderer, const std::vector<Contender>& contenders,
                      const std::optional<Image>& reference, unsigned threads) {
    const double seconds = seconds_each(renderer);
    const auto seed = static_cast<std::uint32_t>(renderer.number("render", "seed"));
    const std::string view = renderer.text("film", "view");
    Comparison comparison;
    std::vector<std::vector<Moment>> moments;
    for (const Contender& contender : contenders) {
        if (is_interrupted()) break;
        std::optional<Trial> trial;
        try {
            const auto turn = static_cast<std::size_t>(&contender - contenders.data());
            trial = run_trial(renderer, contender, seed, {turn, contenders.size(), seconds});
        } catch (const BadInput&) {
            throw;
        } catch (const std::runtime_error& error) {
            print_message(error.what());
            continue;
        }
        if (!trial) break;
        comparison.entries.push_back({contender.label, trial->effort, through_view(trial->picture, view, threads)});
        moments.push_back(std::move(trial->moments));
    }
    if (moments.empty()) throw std::runtime_error(is_interrupted() ? nothing_rendered : "every integrator failed");

    Scores scores = measure(moments, reference ? std::optional(thinned(*reference)) : std::nullopt);
    for (std::size_t index = 0; index < moments.size(); ++index) comparison.entries[index].curve = scores.curves[index];
    comparison.baseline = scores.baseline;
    if (reference) comparison.reference = through_view(*reference, view, threads);
    return comparison;
}

}  // namespace

void lucida_compare(const CompareArguments& arguments) {
    catch_interrupts();
    const SceneArguments& scene = arguments.scene;
    const Renderer renderer(scene.threads, scene.plugins);

    // What can be refused without the scene is refused before the scene is read.
    apply_flags(renderer, scene);
    seconds_each(renderer);
    const std::vector<Contender> contenders = contenders_of(renderer, arguments);
    const std::string sheet = checked_sheet_path(renderer, arguments);

    load_scene(renderer, scene);
    const auto [width, height] = picture_size(renderer);
    if (std::max(width, height) * std::ceil(std::sqrt(contenders.size() + 1)) > longest_sheet_side)
        throw BadInput(fmt::format("pictures of {}x{} are too large for one sheet; use --size", width, height));
    std::optional<Image> reference;
    if (arguments.reference) reference = read_reference(*arguments.reference, width, height);

    const double seconds = seconds_each(renderer);
    Comparison comparison = run_trials(renderer, contenders, reference, scene.threads);
    comparison.title = fmt::format("{}, {} × {} pixels, {}", fs::path(scene.file).filename().string(), width, height,
                                   is_interrupted() ? "interrupted" : fmt::format("{:g} s each", seconds));
    // The sheet comes last, so that a run that fails leaves the old one.
    if (!(std::cout << table_as_text(comparison) << std::flush))
        throw std::runtime_error("cannot write to standard output");
    write_sheet(*draw_sheet(comparison), sheet);
    std::cout << fmt::format("The sheet is {}\n", sheet);
    if (is_interrupted()) print_message(fmt::format("interrupted; saved {} with the pictures so far", sheet));
    if (!is_interrupted() && comparison.entries.size() < contenders.size())
        throw std::runtime_error("the sheet leaves out the integrators that failed");
}

}  // namespace lucida::cli
