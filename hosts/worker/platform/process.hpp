// The two processes: how the host starts and stops a worker, and how the worker settles in.
#pragma once

#include "platform/transport.hpp"

namespace lucida::worker {

// ---- In the host.

/// The folder of the shared library that holds this code, as it was when that was loaded.
const std::string& own_folder();
Descriptor working_folder();
bool is_main_thread();
void on_fork_in_child(void (*handler)());
/// Keeps `owner` alive until this thread ends or holds something else. It works during exit too.
void hold_for_thread(std::shared_ptr<const void> owner);

/// A program that has none of this process's files, environment and signals, and only `socket` to talk to it.
class ChildProcess {
public:
    ChildProcess(const std::string& program, const std::string& argument, const Descriptor& socket);
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() { stop(); }

    /// Kills it unless it has ended, and leaves no zombie.
    void stop() noexcept;
    /// After stop: how it ended, in words that follow its name.
    std::string ending() const;

private:
    std::once_flag stopped_;
    int id_ = 0;
    std::optional<int> status_;
};

// ---- In the worker.

/// Returns the socket to the host.
Descriptor settle_in();
void enter_folder(const Descriptor& folder);
void* library_symbol(const char* path, const char* name);

}  // namespace lucida::worker
