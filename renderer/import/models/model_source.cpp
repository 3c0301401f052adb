#include "import/models/model_source.hpp"

#include <algorithm>

namespace lucida {
namespace {

constexpr std::size_t most_warnings = 50;

}  // namespace

std::optional<std::filesystem::path> ModelSource::find(std::string_view name, const std::filesystem::path& named_in) {
    const auto [entry, is_new] = named_files_.try_emplace({named_in.parent_path(), std::string(name)});
    if (is_new) entry->second = find_named_file(named_in.parent_path(), name);
    return entry->second ? std::optional(entry->second->path) : std::nullopt;
}

bool ModelSource::serves(const ModelSource& request) const {
    if (stamp_ != request.stamp_) return false;
    if (!request.wants_materials_) return true;
    return wants_materials_ && std::ranges::all_of(named_files_, [](const auto& entry) {
               const auto& [folder, name] = entry.first;
               return find_named_file(folder, name) == entry.second;
           });
}

void ModelSource::warn(const Location& where, const std::string& message) {
    if (std::ranges::find(warnings_, message, &Warning::message) != warnings_.end()) return;
    has_more_warnings_ = warnings_.size() == most_warnings;
    if (!has_more_warnings_) warnings_.push_back({where, message});
}

void ModelSource::report_warnings(Monitor& monitor) const {
    for (const auto& [where, message] : warnings_) monitor.warn(where, message);
    if (has_more_warnings_) monitor.warn(where_, "further warnings are left out");
}

}  // namespace lucida
