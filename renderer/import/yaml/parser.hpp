#pragma once

#include "core/monitor.hpp"
#include "import/yaml/tree.hpp"

namespace lucida::yaml {

/// Throws InputError or Cancelled.
Tree parse_file(const std::string& path, Monitor& monitor);

/// Parses text that is in no file. Its place in messages is `name`, and its paths start at the working directory.
Tree parse_text(std::string_view text, std::string_view name);

}  // namespace lucida::yaml
