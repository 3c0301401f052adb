#include <iostream>

#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "errors.hpp"
#include "renderer.hpp"
#include "status_line.hpp"

namespace lucida::cli {
namespace {

struct Arguments {
    RenderArguments render;
    std::vector<std::string> names;
    bool markdown = false;
    std::string scene;
};

/// An empty value, as from a shell variable that is not set, would pass for a flag that was left out.
std::string refuse_empty(const std::string& value) { return value.empty() ? "the value is empty" : ""; }

void add_scene(CLI::App& command, std::string& scene) {
    command.add_option("SCENE", scene, "A YAML scene or a model file")->type_name("")->required();
}

void add_render(CLI::App& app, RenderArguments& arguments) {
    CLI::App& command = *app.add_subcommand("render", "Render a scene to an image. Ctrl-C saves the picture so far.");
    const auto add = [&](const char* flag, auto& value, const char* placeholder, const char* help) {
        return command.add_option(flag, value, help)->option_text(placeholder)->check(refuse_empty)->take_last();
    };
    command.usage("lucida render SCENE -o IMAGE [OPTIONS]");
    add_scene(command, arguments.scene);
    add("-o,--output", arguments.image, "IMAGE", "The image to write; its extension picks the format")->required();
    add("--integrator", arguments.integrator, "NAME", "One of 'lucida list integrators'");
    add("--samples", arguments.samples, "N", "The mean work for each pixel");
    add("--seconds", arguments.seconds, "S", "Render for this long; with --samples, until either is reached");
    add("--noise", arguments.noise, "T", "Render until each pixel's relative error is below this, such as 0.02");
    add("--seed", arguments.seed, "N", "Another seed gives independent noise");
    add("--threads", arguments.threads, "N", "How many threads work; 0, the default, is all");
    add("--size", arguments.size, "WxH", "The image's size in pixels");
    command.add_flag("--denoise", arguments.denoise, "Remove the noise that is left at the end");
    add("--exposure", arguments.exposure, "STOPS", "Each stop doubles the light");
    add("--view", arguments.view, "NAME", "How 8-bit formats show light: srgb, filmic or aces1");
    command.add_flag("--transparent", arguments.transparent, "Make the background transparent");
    add("--passes", arguments.passes, "A,B", "More layers for an EXR, such as albedo,depth; see 'lucida list film'");
    add("--set", arguments.settings, "KEY=VALUE", "Replace a value of the scene, such as render.max_bounces=4")
        ->take_all()
        ->allow_extra_args(false);
    add("--stats", arguments.statistics_file, "FILE.json", "Write counts and times as JSON");
    command.callback([&] { render(arguments); });
}

void add_list(CLI::App& app, Arguments& arguments) {
    CLI::App& command = *app.add_subcommand("list", "List the kinds, a kind's types or a type's parameters.");
    command.usage("lucida list [KIND] [TYPE]");
    CLI::Option* names = command.add_option("NAME", arguments.names, "Such as integrators, metal, or objects sphere");
    names->option_text(" ")->expected(0, 2);
    command.add_flag("--markdown", arguments.markdown, "Print everything as a Markdown page")
        ->option_text(" ")
        ->excludes(names);
    command.callback([&] { arguments.markdown ? list_as_markdown() : list(arguments.names); });
}

void add_info(CLI::App& app, std::string& scene) {
    CLI::App& command = *app.add_subcommand("info", "Check a scene and count what is in it.");
    add_scene(command, scene);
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
    add_list(app, arguments);
    add_info(app, arguments.scene);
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
