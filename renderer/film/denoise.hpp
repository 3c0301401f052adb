#pragma once

#include "core/monitor.hpp"
#include "film/film.hpp"

namespace lucida {

/// The film's RGBA without its noise, worked out on as many threads as the caller's TBB arena has.
/// Takes the monitor's progress from where it is to 1, and throws Cancelled if the monitor says so.
std::vector<float> denoise(const Film& film, Monitor& monitor);

}  // namespace lucida
