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

/// White, in the heat maps of camera rays.
constexpr const char* most_tests = "200";

/// `lists` have the values of the render's `parameter`, with commas between them.
std::vector<Contender> contenders_of(const Renderer& renderer, const std::string& parameter,
                                     const std::vector<std::string>& lists) {
    const std::string flag = "--" + parameter + "s", key = "render." + parameter;
    std::vector<Contender> contenders;
    for (const std::string& list : lists) {
        for (const auto word : std::views::split(list, ',')) {
            const std::string given(word.begin(), word.end());
            if (given.find_first_not_of(' ') == std::string::npos) throw BadInput(flag + ": one of the names is empty");
            set_by_flag(renderer, flag, key, given);
            // The library's spelling, which shows "Path" to be "path".
            const std::string name = renderer.text("render", parameter.c_str());
            if (std::ranges::count(contenders, name, &Contender::label) > 0)
                throw BadInput(fmt::format("{}: '{}' is named twice", flag, name));
            contenders.push_back({name, {{key, name}}});
        }
    }
    return contenders;
}

/// None if the scene is to decide which accelerators they are.
std::vector<Contender> contenders_asked_for(const Renderer& renderer, const CompareArguments& arguments) {
    std::vector<Contender> integrators = contenders_of(renderer, "integrator", arguments.integrators);
    if (!arguments.accelerators)
        return integrators.empty() ? contenders_of(renderer, "integrator", {"path,bdpt,mlt,photon,vcm"}) : integrators;
    if (integrators.size() > 1) throw BadInput("--integrators: name only one, since accelerators are compared");
    return contenders_of(renderer, "accelerator", *arguments.accelerators);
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

void load_scene(const Renderer& renderer, const CompareArguments& arguments) {
    const SceneArguments& scene = arguments.scene;
    renderer.load(scene.file, while_loading);
    // Only the time may end a trial, and only its own noise is of interest.
    renderer.set_yaml("render.noise", "0");
    renderer.set_yaml("film.denoise", "false");
    renderer.set_yaml("film.passes", "[]");
    check(api().set_development(renderer.handle(), 0, LUCIDA_DENOISE_NEVER));
    if (arguments.accelerators) renderer.set_yaml("integrators.heatmap.most_tests", most_tests);
    apply_flags_and_settings(renderer, scene);
    if (arguments.accelerators) {
        // Each trial builds its own, and all have the one integrator.
        renderer.set_yaml("render.accelerator", "embree");
        contenders_of(renderer, "integrator", arguments.integrators);
    }
    renderer.commit(while_loading);
}

/// Of the contenders that had their turn before Ctrl-C, and did not fail.
Comparison run_trials(const Renderer& renderer, const std::vector<Contender>& contenders,
                      const std::optional<Image>& reference, const CompareArguments& arguments) {
    const unsigned threads = arguments.scene.threads;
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
        Entry entry{contender.label, trial->effort, through_view(trial->picture, view, threads)};
        if (arguments.accelerators) {
            entry.costs = costs_of_last_render(renderer);
            entry.display = stacked(std::move(entry.display), entry.costs->heat_map);
        }
        comparison.entries.push_back(std::move(entry));
        moments.push_back(std::move(trial->moments));
    }
    if (moments.empty()) throw std::runtime_error(is_interrupted() ? nothing_rendered : "every integrator failed");

    Scores scores = measure(moments, reference ? std::optional(thinned(*reference)) : std::nullopt);
    for (std::size_t index = 0; index < moments.size(); ++index) comparison.entries[index].curve = scores.curves[index];
    comparison.baseline = scores.baseline;
    if (reference) comparison.reference = through_view(*reference, view, threads);
    if (reference && arguments.accelerators) comparison.reference = stacked(*comparison.reference, {});
    comparison.most_tests = renderer.number("integrator", "most_tests", "heatmap");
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
    std::vector<Contender> contenders = contenders_asked_for(renderer, arguments);
    const std::string sheet = checked_sheet_path(renderer, arguments);

    load_scene(renderer, arguments);
    if (contenders.empty()) contenders = contenders_of(renderer, "accelerator", affordable_accelerators(renderer));
    const auto [width, height] = picture_size(renderer);
    if (std::max(width, arguments.accelerators ? 2 * height : height) * std::ceil(std::sqrt(contenders.size() + 1)) >
        longest_sheet_side)
        throw BadInput(fmt::format("pictures of {}x{} are too large for one sheet; use --size", width, height));
    std::optional<Image> reference;
    if (arguments.reference) reference = read_reference(*arguments.reference, width, height);

    const double seconds = seconds_each(renderer);
    Comparison comparison = run_trials(renderer, contenders, reference, arguments);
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
