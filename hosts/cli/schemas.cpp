#include "schemas.hpp"

#include <format>

#include <nlohmann/json.hpp>

#include "errors.hpp"

namespace lucida::cli {
namespace {

std::string as_yaml(const Json& value);

std::string joined(const Json& values) {
    std::string result;
    for (const Json& value : values) result += (result.empty() ? "" : ", ") + as_yaml(value);
    return result;
}

std::string as_yaml(const Json& value) {
    if (value.is_array()) return std::format("[{}]", joined(value));
    if (value.is_number()) return std::format("{:.15g}", value.get<double>());
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string range_of(const Json& parameter) {
    const double minimum = parameter.value("minimum", -general_limit);
    const double maximum = parameter.value("maximum", general_limit);
    if (maximum != general_limit) return std::format(", {} to {}", as_yaml(minimum), as_yaml(maximum));
    return minimum == -general_limit ? "" : std::format(", at least {}", as_yaml(minimum));
}

}  // namespace

std::string name_of(const Json& entry) { return entry.at("name"); }

std::vector<std::string> names_of(const Json& entries) {
    std::vector<std::string> names;
    for (const Json& entry : entries) names.push_back(name_of(entry));
    return names;
}

const Json& named(const Json& entries, std::string_view what, const std::string& name) {
    for (const Json& entry : entries) {
        if (name_of(entry) == name) return entry;
    }
    throw misspelt(what, name, names_of(entries));
}

std::string accepted_values(const Json& parameter) {
    if (parameter.contains("choices"))
        return (parameter.at("type") == "choices" ? "any of " : "one of ") + joined(parameter.at("choices"));
    if (parameter.contains("target")) {
        const std::string target = parameter.at("target");
        return parameter.at("type") == "references" ? std::format("a list of {}s", target) : "a " + target;
    }
    std::string result = parameter.at("accepts");
    if (const int components = parameter.value("components", 1); components > 1) {
        result += std::format(", in groups of {}", components);
    }
    return result + range_of(parameter) + (parameter.at("textured") ? ", or a texture" : "");
}

std::string default_value(const Json& parameter) {
    if (parameter.at("required")) return "required";
    const Json fallback = parameter.value("default", Json());
    // A transform's matrix is not how a scene file writes it.
    return fallback.empty() || parameter.at("type") == "transform" ? "" : as_yaml(fallback);
}

}  // namespace lucida::cli
