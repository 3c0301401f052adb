#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace lucida {

/// Differs if the file has changed.
struct FileStamp {
    std::filesystem::path path;
    std::filesystem::file_time_type modified;
    std::uintmax_t size = 0;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Throws InputError if there is no readable file at the path.
FileStamp stamp_of(const std::filesystem::path& path);

/// Throws InputError if the file cannot be read.
std::string contents_of(const std::filesystem::path& path);

/// Finds a file that a model in `folder` names. The name may come from another system: with backslashes, in other
/// letter case, or with folders that exist only there.
std::optional<FileStamp> find_named_file(const std::filesystem::path& folder, std::string_view name);

}  // namespace lucida
