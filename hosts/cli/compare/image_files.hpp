#pragma once

#include "drawing/canvas.hpp"

namespace lucida::cli {

/// Throws BadInput unless the file holds finite linear colours of this size.
Image read_reference(const std::string& path, int width, int height);

/// The path must have passed check_image_path. An existing file is replaced atomically, or else left as it was.
void write_sheet(const Canvas& sheet, const std::string& path);

}  // namespace lucida::cli
