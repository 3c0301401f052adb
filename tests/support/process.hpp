#pragma once

#include <string>
#include <vector>

#include "support/temporary_folder.hpp"

namespace lucida {

struct Outcome {
    /// The exit status, or 128 plus the signal that ended the program.
    int status = 0;
    std::string output;
    std::string errors;
};

/// A program that runs in `folder` with no environment and no input. It is killed if it is not finished.
class Process {
public:
    enum class Errors { to_pipe, to_terminal };

    Process(std::vector<std::string> command, const TemporaryFolder& folder, Errors errors = Errors::to_pipe);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Blocks until standard error has shown the text, and says whether it did before the program ended.
    bool await(std::string_view text);
    /// As Ctrl-C does.
    void interrupt() const;
    Outcome finish();

private:
    bool read_errors();

    TemporaryFolder scratch_;
    std::string errors_;
    int errors_file_ = -1;
    int id_ = 0;
};

}  // namespace lucida
