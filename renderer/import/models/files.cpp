#include "import/models/files.hpp"

#include <algorithm>
#include <fstream>
#include <span>
#include <vector>

#include <OpenImageIO/strutil.h>

#include "core/error.hpp"
#include "platform/file.hpp"

namespace lucida {
namespace {

namespace fs = std::filesystem;

/// Of several entries that differ only in letter case, the exact one, or else the first by name.
fs::path entry_in_any_case(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    fs::path best;
    for (fs::directory_iterator entry(folder / ".", error); entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path other = entry->path().filename();
        if (OIIO::Strutil::iequals(other.string(), name.string()) && (best.empty() || other < best)) best = other;
    }
    return folder / (best.empty() ? name : best);
}

}  // namespace

FileStamp stamp_of(const fs::path& path) {
    if (const auto cause = why_unreadable(path.string())) {
        throw InputError(Location::of_file(path.string()), "cannot read the file: " + *cause);
    }
    std::error_code ignored;
    return {path, fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

std::string contents_of(const fs::path& path) {
    std::string contents(stamp_of(path).size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents))) {
        throw InputError(Location::of_file(path.string()), "cannot read the file to its end");
    }
    return contents;
}

std::optional<FileStamp> find_named_file(const fs::path& folder, std::string_view name) {
    const fs::path written = OIIO::Strutil::replace(name, "\\", "/", true);
    const std::vector<fs::path> parts(written.begin(), written.end());
    // A path on the author's computer often ends as the one from the model does.
    constexpr std::size_t longest_ending = 4;
    for (std::size_t count = parts.size(); count > 0; count = std::min(count - 1, longest_ending)) {
        fs::path path = folder;
        std::error_code ignored;
        for (const fs::path& part : std::span(parts).last(count)) {
            path = entry_in_any_case(path, part);
            if (!fs::exists(path, ignored)) break;
        }
        if (fs::is_regular_file(path, ignored)) return stamp_of(path);
    }
    return std::nullopt;
}

}  // namespace lucida
