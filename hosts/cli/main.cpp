#include <iostream>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "errors.hpp"
#include "renderer.hpp"
#include "status_line.hpp"
#include "system.hpp"

namespace lucida::cli {
namespace {

struct ListArguments {
    std::vector<std::string> names;
    std::vector<std::string> plugins;
    bool markdown = false;
};

struct Arguments {
    RenderArguments render;
    CompareArguments compare;
    RefocusArguments refocus;
    ViewArguments view;
    ListArguments list;
    SceneArguments info;
};

/// An empty value, as from a shell variable that is not set, would pass for a flag that was left out.
std::string refuse_empty(const std::string& value) { return value.empty() ? "the value is empty" : ""; }

CLI::Option* add(CLI::App& command, const char* flag, auto& value, const char* placeholder, const char* help) {
    return command.add_option(flag, value, help)->option_text(placeholder)->check(refuse_empty)->take_last();
}

void add_repeatable(CLI::App& command, const char* flag, std::vector<std::string>& values, const char* placeholder,
                    const char* help) {
    add(command, flag, values, placeholder, help)->take_all()->allow_extra_args(false);
}

void add_plugins(CLI::App& command, std::vector<std::string>& plugins) {
    add_repeatable(command, "--plugin", plugins, "FILE", "Add the integrators of a shared library");
}

void add_scene(CLI::App& command, SceneArguments& scene) {
    command.add_option("SCENE", scene.file, "A YAML scene or a model file")->type_name("")->required();
}

/// What one render of the scene draws, and when it ends.
void add_render_flags(CLI::App& command, SceneArguments& scene) {
    add(command, "--integrator", scene.integrator, "NAME", "One of 'lucida list integrators'");
    add(command, "--samples", scene.samples, "N", "The mean work for each pixel");
    add(command, "--seconds", scene.seconds, "S", "Render for this long; with --samples, until either is reached");
    add(command, "--noise", scene.noise, "T", "Render until each pixel's relative error is below this, such as 0.02");
    command.add_flag("--denoise", scene.denoise, "Remove the noise that is left");
    command.add_flag("--transparent", scene.transparent, "Make the background transparent");
    add(command, "--passes", scene.passes, "A,B",
        "More layers for an EXR, such as albedo,depth; see 'lucida list film'");
}

void add_scene_flags(CLI::App& command, SceneArguments& scene) {
    add(command, "--seed", scene.seed, "N", "Another seed gives independent noise");
    add(command, "--threads", scene.threads, "N", "How many threads work; 0, the default, is all");
    add(command, "--size", scene.size, "WxH", "The image's size in pixels");
    add(command, "--exposure", scene.exposure, "STOPS", "Each stop doubles the light");
    add(command, "--view", scene.view, "NAME", "How 8-bit formats show light: srgb, filmic or aces1");
    add_repeatable(command, "--set", scene.settings, "KEY=VALUE",
                   "Replace a value of the scene, such as render.max_bounces=4");
    add_plugins(command, scene.plugins);
}

template <class CommandArguments>
void run_module(const std::string& name, const std::string& what, const CommandArguments& arguments) {
    reinterpret_cast<void (*)(const CommandArguments&)>(library_symbol(name, name.c_str(), what))(arguments);
}

void add_render(CLI::App& app, RenderArguments& arguments) {
    CLI::App& command = *app.add_subcommand("render", "Render a scene to an image. Ctrl-C saves the picture so far.");
    command.usage("lucida render SCENE -o IMAGE [OPTIONS]");
    add_scene(command, arguments.scene);
    add(command, "-o,--output", arguments.image, "IMAGE", "The image to write; its extension picks the format")
        ->required();
    add_render_flags(command, arguments.scene);
    add_scene_flags(command, arguments.scene);
    add(command, "--stats", arguments.statistics_file, "FILE.json", "Write counts and times as JSON");
    command.callback([&] { render(arguments); });
}

void add_compare(CLI::App& app, CompareArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("compare", "Give integrators or accelerators equal time, and draw a sheet.");
    command.usage("lucida compare SCENE [OPTIONS]");
    add_scene(command, arguments.scene);
    add_repeatable(command, "--integrators", arguments.integrators, "A,B",
                   "Such as path,bdpt,vcm; by default, those that draw all light");
    const auto keep_names = [&](const std::vector<std::string>& names) { arguments.accelerators = names; };
    command
        .add_option_function<std::vector<std::string>>(
            "--accelerators", keep_names, "Compare these instead, such as embree,grid,bvh; all if none is named")
        ->option_text("[A,B]")
        ->expected(0, 1)
        ->take_all()
        ->allow_extra_args(false);
    arguments.scene.seconds = "10";
    add(command, "--seconds", arguments.scene.seconds, "S", "The time for each; 10 by default");
    add(command, "-o,--output", arguments.image, "IMAGE",
        "The sheet to write; NAME-compare.png for NAME.yaml by default");
    add(command, "--reference", arguments.reference, "IMAGE",
        "The right picture, as an EXR, to measure errors against");
    add_scene_flags(command, arguments.scene);
    command.callback([&] { run_module("lucida_compare", "the compare command", arguments); });
}

void add_refocus(CLI::App& app, RefocusArguments& arguments) {
    CLI::App& command = *app.add_subcommand("refocus", "Make a picture with another focus from a light field.");
    command.usage("lucida refocus FIELD -o IMAGE [OPTIONS]");
    command.add_option("FIELD", arguments.field, "An EXR from a light_field camera")->type_name("")->required();
    add(command, "-o,--output", arguments.image, "IMAGE", "The image to write; its extension picks the format")
        ->required();
    add(command, "--focus", arguments.focus, "DISTANCE", "Along the view axis; the camera's by default");
    add(command, "--aperture", arguments.aperture, "RADIUS",
        "From 0, a pinhole, to the camera's, which is the default");
    command.callback([&] { refocus(arguments); });
}

void add_view(CLI::App& app, ViewArguments& arguments) {
    CLI::App& command = *app.add_subcommand("view", "Explore a scene in a window. H lists the keys.");
    command.usage("lucida view SCENE [OPTIONS]");
    add_scene(command, arguments.scene);
    add(command, "-o,--output", arguments.image, "IMAGE",
        "What S saves, with a number if it exists; NAME.png by default");
    add_render_flags(command, arguments.scene);
    add_scene_flags(command, arguments.scene);
    command.callback(
        [&] { run_module("lucida_view", "the viewer, which is built only where there is SDL3", arguments); });
}

void add_list(CLI::App& app, ListArguments& arguments) {
    CLI::App& command = *app.add_subcommand("list", "List the kinds, a kind's types or a type's parameters.");
    command.usage("lucida list [KIND] [TYPE]");
    CLI::Option* names = command.add_option("NAME", arguments.names, "Such as integrators, metal, or objects sphere");
    names->option_text(" ")->expected(0, 2);
    command.add_flag("--markdown", arguments.markdown, "Print everything as a Markdown page")
        ->option_text(" ")
        ->excludes(names);
    add_plugins(command, arguments.plugins);
    command.callback(
        [&] { arguments.markdown ? list_as_markdown(arguments.plugins) : list(arguments.names, arguments.plugins); });
}

void add_info(CLI::App& app, SceneArguments& scene) {
    CLI::App& command = *app.add_subcommand("info", "Check a scene and count what is in it.");
    add_scene(command, scene);
    add_plugins(command, scene.plugins);
    command.callback([&] { info(scene); });
}

/// A misspelt name leads to other faults, such as a missing option, so it is the one to report.
BadInput explain(const CLI::ParseError& error, const CLI::App& app) {
    const bool has_command = !app.get_subcommands().empty();
    const CLI::App& command = has_command ? *app.get_subcommands().front() : app;
    std::vector<std::string> valid;
    for (const std::string& word : app.remaining(true)) {
        if (word.starts_with('-') && word != "--") {
            for (const CLI::Option* option : command.get_options()) {
                if (option->nonpositional()) valid.push_back(option->get_name());
            }
            return misspelt("option", word.substr(0, word.find('=')), valid);
        }
        if (!has_command) {
            for (const CLI::App* known : app.get_subcommands({})) valid.push_back(known->get_name());
            return misspelt("command", word, valid);
        }
    }
    return BadInput(std::string(error.what()) + "; see 'lucida " + (has_command ? command.get_name() + " " : "") +
                    "--help'");
}

void run(int count, const char* const* words) {
    CLI::App app("Lucida, a ray tracer.", "lucida");
    app.set_version_flag("--version", [] { return std::string("lucida ") + api().version; });
    app.require_subcommand(1);
    Arguments arguments;
    add_render(app, arguments.render);
    add_compare(app, arguments.compare);
    add_refocus(app, arguments.refocus);
    add_view(app, arguments.view);
    add_list(app, arguments.list);
    add_info(app, arguments.info);
    try {
        app.parse(count, words);
    } catch (const CLI::Success& help_or_version) {
        app.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
        throw explain(error, app);
    }
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
}

}  // namespace
}  // namespace lucida::cli

int main(int count, char** words) {
    using namespace lucida::cli;
    try {
        run(count, words);
        return 0;
    } catch (const BadInput& error) {
        print_message(error.what());
        return 2;
    } catch (const std::exception& error) {
        print_message(error.what());
        return 1;
    }
}
