#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>

namespace lucida {

/// A new, empty folder that is removed with everything in it.
class TemporaryFolder {
public:
    TemporaryFolder() {
        const std::filesystem::path parent = std::filesystem::canonical(std::filesystem::temp_directory_path());
        std::random_device random;
        do {
            path_ = parent / ("lucida-test-" + std::to_string(random()));
        } while (!std::filesystem::create_directory(path_));
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }
    std::string operator/(std::string_view name) const { return (path_ / name).string(); }

    /// Writes a file, making the folders in its name, and returns its path.
    std::string write(std::string_view name, std::string_view contents) const {
        const std::filesystem::path file = path_ / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream stream(file, std::ios::binary);
        stream.exceptions(std::ios::failbit | std::ios::badbit);
        stream << contents << std::flush;
        return file.string();
    }

    std::string read(std::string_view name) const {
        std::string contents(std::filesystem::file_size(path_ / name), '\0');
        std::ifstream(path_ / name, std::ios::binary).read(contents.data(), std::ssize(contents));
        return contents;
    }

private:
    std::filesystem::path path_;
};

}  // namespace lucida
