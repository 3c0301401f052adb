// Ctrl-C.
#pragma once

namespace lucida::cli {

inline constexpr const char* nothing_rendered = "interrupted before anything was rendered; no image was written";

/// From now on, Ctrl-C only makes is_interrupted() true.
void catch_interrupts();
bool is_interrupted();

/// What to do during a first load or commit. There is nothing to save yet, so Ctrl-C ends the program without even
/// waiting for a reader to stop.
void while_loading();

}  // namespace lucida::cli
