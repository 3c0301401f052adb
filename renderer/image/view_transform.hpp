#pragma once

#include <functional>
#include <span>

#include "image/picture.hpp"

namespace lucida {

/// Turns linear Rec.709 RGB, finite and not negative, into the signal of an sRGB display, on which 1 is white.
using DisplayEncoder = std::function<void(std::span<float> rgb)>;

DisplayEncoder make_display_encoder(ViewTransform view);

}  // namespace lucida
