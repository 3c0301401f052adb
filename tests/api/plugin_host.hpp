#pragma once

#include "api/host.hpp"

namespace lucida {

/// One of those that the build makes of plugin_api/template and tests/api/plugins.
inline std::string plugin_path(const std::string& name) {
    return std::filesystem::path(library_path()).parent_path() / "plugins" / (name + ".so");
}

inline LucidaStatus load_plugin(const Host& host, const std::string& name) {
    return api().load_plugin(host, plugin_path(name).c_str());
}

}  // namespace lucida
