#pragma once

#include "drawing/canvas.hpp"
#include "session.hpp"

namespace lucida::viewer {

/// The status line lies below the picture, so that it hides none of it.
inline constexpr int status_height = 26;

/// Draws the whole window: the picture, the status line and any message.
void draw_screen(cli::Canvas& canvas, const Report& report);
void draw_help(cli::Canvas& canvas, const std::vector<std::string>& integrators, const std::string& current);

}  // namespace lucida::viewer
