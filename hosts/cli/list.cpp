#include <format>
#include <iostream>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "errors.hpp"
#include "schemas.hpp"

namespace lucida::cli {
namespace {

std::string plural_of(const Json& kind) { return name_of(kind) + "s"; }
std::string help_of(const Json& entry) { return entry.at("help"); }

/// One entry a line: its name, and then what `describe` says of it, in a column.
void print_entries(const Json& entries, const std::function<std::string(const Json&)>& describe) {
    std::size_t width = 0;
    for (const std::string& name : names_of(entries)) width = std::max(width, name.size());
    for (const Json& entry : entries) std::cout << std::format("{:{}}  {}\n", name_of(entry), width, describe(entry));
}

void print_parameters(const Json& type) {
    print_entries(type.at("parameters"), [](const Json& parameter) {
        const std::string fallback = default_value(parameter);
        const std::string_view lead = parameter.at("required") ? "; " : fallback.empty() ? "" : "; default ";
        return std::format("{} [{}{}{}]", help_of(parameter), accepted_values(parameter), lead, fallback);
    });
}

/// For the types that have few parameters.
std::string help_and_parameters(const Json& type) {
    std::string text = help_of(type);
    for (const Json& parameter : type.at("parameters")) {
        const std::string fallback = default_value(parameter);
        text += std::format(" [{}{}{}]", name_of(parameter), fallback.empty() ? "" : ": ", fallback);
    }
    return text;
}

/// Prints the parameters of each type with this name, and says whether there is one.
bool print_types_named(const Json& kinds, const std::string& name) {
    bool found = false;
    for (const Json& kind : kinds) {
        for (const Json& type : kind.at("types")) {
            if (name_of(type) != name) continue;
            if (found) std::cout << std::format("\nAmong the {}:\n", plural_of(kind));
            print_parameters(type);
            found = true;
        }
    }
    return found;
}

/// By its singular or its plural.
const Json& kind_named(const Json& kinds, const std::string& name) {
    std::vector<std::string> valid;
    for (const Json& kind : kinds) {
        if (name == name_of(kind) || name == plural_of(kind)) return kind;
        valid.push_back(plural_of(kind));
        std::ranges::copy(names_of(kind.at("types")), std::back_inserter(valid));
    }
    throw misspelt("kind or type", name, valid);
}

void print_markdown_table(const Json& parameters) {
    if (parameters.empty()) return;
    std::cout << "\n| Parameter | Value | Default | Meaning |\n|---|---|---|---|\n";
    for (const Json& parameter : parameters) {
        std::cout << std::format("| `{}` | {} | {} | {} |\n", name_of(parameter), accepted_values(parameter),
                                 default_value(parameter), help_of(parameter));
    }
}

}  // namespace

void list(const std::vector<std::string>& names, const std::vector<std::string>& plugins) {
    const Json kinds = Renderer(0, plugins).kinds();
    if (names.empty()) {
        for (const Json& kind : kinds) std::cout << plural_of(kind) << '\n';
    } else if (names.size() > 1) {
        const Json& kind = kind_named(kinds, names[0]);
        print_parameters(named(kind.at("types"), name_of(kind), names[1]));
    } else if (!print_types_named(kinds, names[0])) {
        const Json& kind = kind_named(kinds, names[0]);
        print_entries(kind.at("types"), name_of(kind) == "integrator" ? help_and_parameters : help_of);
    }
}

void list_as_markdown(const std::vector<std::string>& plugins) {
    const Json kinds = Renderer(0, plugins).kinds();
    std::cout << "# Types and parameters\n\n"
                 "`./dev docs` writes this page from the schemas in the source. Where no range is given, a number\n"
              << std::format("may be up to {} in size.\n", general_limit);
    for (const Json& kind : kinds) {
        std::cout << std::format("\n## Kind `{}`\n", name_of(kind));
        for (const Json& type : kind.at("types")) {
            const bool is_default = kind.at("default_type") == type.at("name");
            std::cout << std::format("\n### `{}`{}\n\n{}\n", name_of(type), is_default ? " (the default type)" : "",
                                     help_of(type));
            print_markdown_table(type.at("parameters"));
        }
    }
}

}  // namespace lucida::cli
