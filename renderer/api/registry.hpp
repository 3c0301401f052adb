// The renderers that hosts hold handles to.
#pragma once

#include "api/renderer.hpp"
#include "lucida.h"

namespace lucida::api {

LucidaRenderer register_renderer(std::shared_ptr<Renderer> renderer);

/// These throw if the handle is null or stale. A call in progress keeps its renderer alive.
std::shared_ptr<Renderer> find_renderer(LucidaRenderer handle);
void unregister_renderer(LucidaRenderer handle);

}  // namespace lucida::api
