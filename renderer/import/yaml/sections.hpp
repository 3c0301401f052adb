// The top level of a scene file.
#pragma once

#include "core/document.hpp"
#include "core/monitor.hpp"
#include "import/yaml/tree.hpp"

namespace lucida::yaml {

/// The kind of node that a section holds. Throws InputError, with the nearest name, if there is no such section.
Kind kind_of_section(std::string_view name, const Location& where);

/// Reads a scene file and those that it includes into a blank scene. Throws InputError or Cancelled.
Document read_scene(const std::string& path, Monitor& monitor, Document blank);

}  // namespace lucida::yaml
