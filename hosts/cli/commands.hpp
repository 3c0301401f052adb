#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lucida::cli {

/// Values stay text, because the plugin reads and checks them as it does a scene file's.
struct RenderArguments {
    std::string scene;
    std::string image;
    std::optional<std::string> integrator;
    std::optional<std::string> samples;
    std::optional<std::string> seconds;
    std::optional<std::string> seed;
    std::optional<std::string> size;
    std::optional<std::string> noise;
    std::optional<std::string> exposure;
    std::optional<std::string> view;
    std::optional<std::string> passes;
    bool denoise = false;
    bool transparent = false;
    /// Each is KEY=VALUE.
    std::vector<std::string> settings;
    std::optional<std::string> statistics_file;
    unsigned threads = 0;
};

void render(const RenderArguments& arguments);

/// With no names, the kinds. With a kind, its types. With a type, or a kind and a type, its parameters.
void list(const std::vector<std::string>& names);
/// Every type and parameter, as a Markdown page.
void list_as_markdown();

void info(const std::string& scene);

}  // namespace lucida::cli
