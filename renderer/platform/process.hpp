#pragma once

namespace lucida {

/// Whether the caller is the thread that the process started with.
bool is_main_thread();

/// Differs in a forked child.
long process_id();

}  // namespace lucida
