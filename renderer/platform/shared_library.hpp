#pragma once

#include <memory>
#include <string>

namespace lucida {

/// Code from a file, which stays loaded while this or a copy lives.
class SharedLibrary {
public:
    /// A relative path starts at the working directory, and nothing is searched for. Runs the library's initialisers.
    /// Throws std::invalid_argument with the cause.
    explicit SharedLibrary(const std::string& path);

    /// Null if it has none of this name.
    void* symbol(const char* name) const;

    /// Whether it is the same file, by whatever path.
    bool operator==(const SharedLibrary&) const = default;

private:
    std::shared_ptr<void> handle_;
};

}  // namespace lucida
