#include <format>
#include <iostream>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "renderer.hpp"

namespace lucida::cli {
namespace {

void print_row(std::string_view name, std::string_view value) { std::cout << std::format("{:10} {}\n", name, value); }

std::string point_as_text(const std::array<double, 3>& point) {
    return std::format("[{:g}, {:g}, {:g}]", point[0], point[1], point[2]);
}

}  // namespace

void info(const SceneArguments& arguments) {
    const Renderer renderer(arguments.threads, arguments.plugins);
    renderer.load(arguments.file);
    renderer.commit();

    const Json facts = renderer.statistics().at("scene");
    print_row("size", facts.at("width").dump() + "x" + facts.at("height").dump());
    for (const char* count : {"objects", "triangles", "spheres", "instances", "materials", "images", "lights"}) {
        print_row(count, facts.at(count).dump());
    }
    if (const Json& bounds = facts.at("bounds"); !bounds.is_null()) {
        print_row("bounds", point_as_text(bounds.at("lower")) + " to " + point_as_text(bounds.at("upper")));
    }
}

}  // namespace lucida::cli
