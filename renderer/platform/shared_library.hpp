#pragma once

#include <string>

namespace lucida {

/// Code from a file. It stays mapped until the process ends, since threads may have thread-local objects in it.
class SharedLibrary {
public:
    /// A relative path starts at the working directory, and nothing is searched for. Runs the library's initialisers.
    /// Throws std::runtime_error with the cause.
    explicit SharedLibrary(const std::string& path);

    /// Null if it has none of this name.
    void* symbol(const char* name) const;

    /// Whether it is the same file, by whatever path.
    bool operator==(const SharedLibrary&) const = default;

private:
    void* handle_;
};

}  // namespace lucida
