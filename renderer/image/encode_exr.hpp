#pragma once

#include <cstddef>
#include <vector>

#include "image/picture.hpp"

namespace lucida {

/// The contents of an EXR file with the picture's colour, layers and metadata, without loss.
std::vector<std::byte> encode_exr(const Picture& picture);

}  // namespace lucida
