#include "support/process.hpp"

#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <pty.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace lucida {

Process::Process(std::vector<std::string> command, const TemporaryFolder& folder, Errors errors) {
    std::array<int, 2> ends{};
    const bool opened = errors == Errors::to_pipe ? pipe2(ends.data(), O_CLOEXEC) == 0
                                                  : openpty(&ends[0], &ends[1], nullptr, nullptr, nullptr) == 0;
    if (!opened) throw std::system_error(errno, std::generic_category(), "cannot open a pipe or terminal");
    errors_file_ = ends[0];

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, scratch_.write("output", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());

    std::vector<char*> words;
    for (std::string& word : command) words.push_back(word.data());
    words.push_back(nullptr);
    std::array<char*, 1> no_environment{};
    const int error = posix_spawnp(&id_, words.front(), &actions, nullptr, words.data(), no_environment.data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error != 0) throw std::system_error(error, std::generic_category(), command.front());
}

Process::~Process() {
    if (id_ != 0) {
        kill(id_, SIGKILL);
        waitpid(id_, nullptr, 0);
    }
    close(errors_file_);
}

bool Process::await(std::string_view text) {
    while (errors_.find(text) == std::string::npos) {
        if (!read_errors()) return false;
    }
    return true;
}

void Process::interrupt() const { kill(id_, SIGINT); }

Outcome Process::finish() {
    while (read_errors()) {
    }
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), scratch_.read("output"), errors_};
}

bool Process::read_errors() {
    std::array<char, 4096> buffer{};
    const ssize_t count = read(errors_file_, buffer.data(), buffer.size());
    if (count > 0) errors_.append(buffer.data(), count);
    return count > 0;
}

}  // namespace lucida
