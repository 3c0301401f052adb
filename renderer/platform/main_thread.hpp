#pragma once

namespace lucida {

/// Whether the caller is the thread that the process started with.
bool is_main_thread();

}  // namespace lucida
