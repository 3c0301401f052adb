// Reads the plugin's description of its kinds, types and parameters.
#pragma once

#include <vector>

#include "renderer.hpp"

namespace lucida::cli {

/// Every number has this limit unless its schema has a closer one, so it is not worth a mention.
inline constexpr double general_limit = 1e12;

std::string name_of(const Json& entry);
std::vector<std::string> names_of(const Json& entries);

/// The entry with this name. Throws BadInput, which calls it a `what`, if there is none.
const Json& named(const Json& entries, std::string_view what, const std::string& name);

/// What a parameter takes, in words: "a number, 0 to 1".
std::string accepted_values(const Json& parameter);
/// A parameter's default as a scene file would have it, or "required". Empty if it has none.
std::string default_value(const Json& parameter);

}  // namespace lucida::cli
