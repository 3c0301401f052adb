#pragma once

#include <filesystem>

#include "stage.hpp"

namespace lucida::viewer {

/// The last good state of a scene whose files change. A load replaces a renderer's scene before a commit has checked
/// it, so edits are tried on a second stage, and the two trade places when one succeeds.
class LiveScene {
public:
    /// Refuses bad flags, but reads nothing yet.
    explicit LiveScene(const cli::SceneArguments& arguments);

    /// The first load. It blocks, and throws if the scene is bad.
    void load();
    const Stage& stage() const { return *shown_; }

    /// Call it a few times a second; it does not block. Returns whether stage() is a new one, and throws once for
    /// each broken edit.
    bool follow_files();
    void request_reload() { is_requested_ = true; }
    bool is_reloading() const { return step_ != Step::watching; }

private:
    enum class Step : std::uint8_t { watching, loading, committing };
    using Stamps = std::map<std::string, std::pair<std::filesystem::file_time_type, std::uintmax_t>>;

    void stamp_afresh();
    void prepare(Stage& stage);
    bool have_files_changed();

    const std::string& file_;
    std::unique_ptr<Stage> shown_;
    /// It keeps the meshes and images that it has read, so that later edits are quick.
    std::unique_ptr<Stage> spare_;
    Step step_ = Step::watching;
    bool is_requested_ = false;
    /// Of the files before they were last read, and at the last look.
    Stamps read_;
    Stamps seen_;
    std::chrono::steady_clock::time_point next_look_;
};

}  // namespace lucida::viewer
