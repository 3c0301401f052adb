#pragma once

#include <string>

#include "core/error.hpp"

namespace lucida {

/// Draco's PLY parser trusts its input and knows one byte order. This gives a file's contents with a tidy header and
/// in that order, and throws InputError unless the data is exactly what the header announces.
std::string checked_ply(std::string contents, const Location& file);

}  // namespace lucida
