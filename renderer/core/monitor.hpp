#pragma once

#include <atomic>
#include <exception>
#include <mutex>
#include <utility>
#include <vector>

#include "core/error.hpp"

namespace lucida {

/// Thrown by work that was asked to stop.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override { return "cancelled"; }
};

/// Connects one piece of work (a load, a commit or a render) to whoever waits for it. Any thread may use it.
class Monitor {
public:
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }
    void throw_if_cancelled() const {
        if (cancelled_) throw Cancelled();
    }

    /// From 0 to 1.
    void set_progress(double fraction) { progress_ = fraction; }
    double progress() const { return progress_; }

    void warn(const Location& where, std::string_view message) {
        const std::scoped_lock lock(mutex_);
        warnings_.push_back(located(where, message));
    }
    std::vector<std::string> take_warnings() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(warnings_, {});
    }

private:
    std::atomic<bool> cancelled_ = false;
    std::atomic<double> progress_ = 0;
    std::mutex mutex_;
    std::vector<std::string> warnings_;
};

}  // namespace lucida
