#pragma once

#include "core/document.hpp"
#include "core/monitor.hpp"

namespace lucida {

/// Reads a YAML scene, or a model file as a scene. Throws InputError or Cancelled.
Document load_scene(const std::string& path, Monitor& monitor);
/// A YAML scene starts as `blank`, and may use its integrators.
Document load_scene(const std::string& path, Monitor& monitor, Document blank);

/// Sets one value by its dotted key in the YAML format, such as "render.max_bounces", from YAML text.
/// Throws InputError, and changes nothing, if either is wrong.
void override_value(Document& document, std::string_view key, std::string_view text);

}  // namespace lucida
