#pragma once

#include <cstddef>
#include <functional>

namespace lucida {

/// Runs task(0) to task(count - 1) on the threads of the caller's TBB arena. If some throw, the first one's exception
/// is passed on, whatever the timing, and later tasks may be left out.
void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace lucida
