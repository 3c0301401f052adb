#include "integrators/work.hpp"

#include <map>

#include "core/parallel.hpp"
#include "platform/flush_denormals.hpp"

namespace lucida {

void run_work(std::size_t count, const std::function<Commit(std::size_t)>& work) {
    std::mutex mutex;
    std::map<std::size_t, Commit> waiting;
    std::size_t next = 0;
    run_in_parallel(count, [&](std::size_t index) {
        const FlushDenormals flush_denormals;
        Commit own = work(index);

        // Whoever holds the next commit runs it, outside the lock, and the others go on with their work.
        std::unique_lock lock(mutex);
        waiting.emplace(index, std::move(own));
        while (auto ready = waiting.extract(next)) {
            lock.unlock();
            if (ready.mapped()) ready.mapped()();
            lock.lock();
            ++next;
        }
    });
}

}  // namespace lucida
