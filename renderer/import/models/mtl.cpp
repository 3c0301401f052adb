#include "import/models/mtl.hpp"

#include <algorithm>

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

#include "import/models/mtl_material.hpp"
#include "import/models/text_cursor.hpp"

namespace lucida {
namespace {

namespace strings = OIIO::Strutil;

/// One number stands for a grey.
std::string tidy_color(TextCursor& text) {
    const std::string_view red = text.next_number("a colour");
    if (text.at_line_end()) return fmt::format("{0} {0} {0}", red);
    const std::string_view green = text.next_number("a colour");
    return fmt::format("{} {} {}", red, green, text.next_number("a colour"));
}

std::string tidy_number(TextCursor& text) {
    if (text.peek_word() == "-halo") text.next_word();
    return std::string(text.next_number("this statement"));
}

struct MapOption {
    std::string_view name;
    /// An option without numbers takes one word.
    int most_numbers = 0;
    /// What a number that is left out means.
    std::string_view fallback = "0";
};

constexpr auto map_options = std::to_array<MapOption>({{"-s", 3, "1"},
                                                       {"-o", 3},
                                                       {"-t", 3},
                                                       {"-mm", 2, "1"},
                                                       {"-bm", 1},
                                                       {"-boost", 1},
                                                       {"-texres", 1},
                                                       {"-blendu"},
                                                       {"-blendv"},
                                                       {"-cc"},
                                                       {"-clamp"},
                                                       {"-imfchan"},
                                                       {"-type"},
                                                       {"-colorspace"}});

const MapOption* option_named(std::string_view word) {
    const auto* option = std::ranges::find(map_options, strings::lower(word), &MapOption::name);
    return option == map_options.end() ? nullptr : option;
}

/// tinyobjloader needs all three numbers of an option, or else takes the file's name for one. It does not know -cc.
std::string tidy_options(TextCursor& text) {
    std::string tidy;
    while (const MapOption* option = option_named(text.peek_word())) {
        text.next_word();
        std::string arguments;
        if (option->most_numbers == 0) arguments = ' ' + text.next_keyword();
        for (int i = 0; i < option->most_numbers; ++i) {
            const bool is_given = i == 0 || parse_number<double>(text.peek_word());
            (arguments += ' ') += is_given ? text.next_number(option->name) : option->fallback;
        }
        if (option->name != "-cc") tidy += fmt::format("{}{} ", option->name, arguments);
    }
    return tidy;
}

/// Some programs put the name in quotes, or options after it. Blender wrote "." for an image without a file.
std::string tidy_map(TextCursor& text) {
    std::string options = tidy_options(text);
    std::string_view name = TextCursor(text).rest_as_name();
    for (text.next_word(); !text.at_line_end() && !option_named(text.peek_word());) text.next_word();
    if (!text.at_line_end()) {
        name = strings::rstrip(
            name.substr(0, name.size() - std::min(TextCursor(text).rest_as_name().size(), name.size())));
        options += tidy_options(text);
    }
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    return name == "." ? "" : options + std::string(name);
}

struct Statement {
    std::string_view keyword;
    std::string (*tidy)(TextCursor&);
};

constexpr auto statements = std::to_array<Statement>(
    {{"Kd", tidy_color},     {"Ks", tidy_color},   {"Ke", tidy_color},     {"Tf", tidy_color},
     {"Ns", tidy_number},    {"Ni", tidy_number},  {"d", tidy_number},     {"Tr", tidy_number},
     {"illum", tidy_number}, {"Pr", tidy_number},  {"Pm", tidy_number},    {"Ps", tidy_number},
     {"Pc", tidy_number},    {"Pcr", tidy_number}, {"aniso", tidy_number}, {"anisor", tidy_number},
     {"map_Kd", tidy_map},   {"map_Ks", tidy_map}, {"map_Ke", tidy_map},   {"map_d", tidy_map},
     {"map_Pr", tidy_map},   {"map_Pm", tidy_map}, {"map_Ps", tidy_map},   {"map_Bump", tidy_map},
     {"bump", tidy_map},     {"norm", tidy_map}});

void read_statement(std::string_view keyword, TextCursor& text, MtlEntry& entry) {
    const Location where = text.where();
    const auto* known =
        std::ranges::find_if(statements, [&](const Statement& s) { return strings::iequals(s.keyword, keyword); });
    const std::string first_word = strings::lower(text.peek_word());
    if (known == statements.end()) {
        entry.unknown.emplace(keyword, where);
    } else if (known->tidy == tidy_color && (first_word == "spectral" || first_word == "xyz")) {
        entry.unknown.emplace(fmt::format("{} {}", keyword, first_word), where);
    } else {
        entry.text += fmt::format("{} {}\n", known->keyword, known->tidy(text));
        entry.keywords.emplace(known->keyword, where);
    }
}

/// A name may have spaces in it, bare or after a backslash, so only the extension shows where it ends.
std::vector<std::string> library_names(std::string_view list) {
    std::vector<std::string> names;
    const std::string plain = strings::replace(strings::replace(list, "\\ ", " ", true), "\t", " ", true);
    const std::string lower = strings::lower(plain);
    for (std::size_t start = 0; start < plain.size();) {
        const std::size_t end = std::min(lower.find(".mtl ", start), plain.size()) + 4;
        names.emplace_back(strings::strip(plain.substr(start, end - start)));
        start = end;
    }
    return names;
}

}  // namespace

void MtlLibraries::read_libraries(std::string_view names, const Location& named_at) {
    for (const std::string& name : library_names(names)) {
        if (const auto path = source_.find(name, source_.path())) {
            if (files_.insert(*path).second) read_library(*path);
        } else {
            source_.warn(named_at, in_quotes(name) + " is missing, so its materials are the default grey");
            misses_a_file_ = true;
        }
    }
}

void MtlLibraries::read_library(const std::filesystem::path& path) {
    const std::string contents = contents_of(path);
    TextCursor text(contents, Location::of_file(path.string()));
    const bool is_from_blender = contents.substr(0, 16).find("# Blender") != std::string::npos;
    MtlEntry* entry = nullptr;
    while (text.next_line()) {
        const std::string_view keyword = text.next_word();
        if (strings::iequals(keyword, "newmtl")) {
            const auto [named, is_new] =
                entries_.try_emplace(std::string(text.rest_as_name()), MtlEntry{text.where(), is_from_blender});
            entry = is_new ? &named->second : nullptr;
        } else if (entry) {
            read_statement(keyword, text, *entry);
        }
    }
}

Array<NodeId> MtlLibraries::add_to(Document& model, std::span<const MaterialUse> uses, const Mesh& mesh) {
    MaterialBuilder builder(model);
    const MtlSurface surface{!mesh.colors.values.empty(), entries_.empty() ? 0 : usual_bump_distance(mesh.positions)};
    std::vector<NodeId> materials;
    for (const auto& [name, where] : uses) {
        const auto entry = entries_.find(name);
        const bool is_defined = entry != entries_.end();
        materials.push_back(is_defined ? add_mtl_material(builder, entry->second, surface, source_) : NodeId{});
        if (!is_defined && !name.empty() && !misses_a_file_) {
            source_.warn(where, fmt::format("no MTL file defines {}, so it is the default grey", in_quotes(name)));
        }
    }
    const auto undefined = std::ranges::count(materials, NodeId{});
    if (undefined == std::ssize(materials) && !surface.has_colors) return {};
    if (undefined > 0) std::ranges::replace(materials, NodeId{}, builder.plain_material(surface.has_colors));
    return Array(std::move(materials));
}

}  // namespace lucida
