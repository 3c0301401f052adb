#include "core/parallel.hpp"

#include <atomic>
#include <exception>
#include <mutex>

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace lucida {

void run_in_parallel(std::size_t count, const std::function<void(std::size_t)>& task) {
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::size_t first_failed = count;
    std::exception_ptr failure;

    // Tasks are handed out in order, so all that come before a failed one have started.
    tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), [&](int /*thread*/) {
        for (std::size_t index = next++; index < count; index = next++) {
            try {
                task(index);
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                if (index > first_failed) return;
                first_failed = index;
                failure = std::current_exception();
            }
        }
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace lucida
