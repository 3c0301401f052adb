#pragma once

#include <condition_variable>
#include <mutex>
#include <set>
#include <thread>

#include "live_scene.hpp"
#include "progressive.hpp"

namespace lucida::viewer {

struct SaveRequest {
    /// Gets a number if such a file exists.
    std::filesystem::path path;
    /// What the user wanted to see then.
    Shot shot;
};

/// What the user wants.
struct Wishes {
    /// The session keeps this one up to date.
    SceneChoices scene;
    Shot shot;
    Look look;
    std::vector<SaveRequest> saves;
    /// The integrator that failed last, which Tab skips.
    std::string failed_integrator;
    bool reload = false;
    bool quit = false;
};

/// What there is to show.
struct Report {
    /// A "display" pass, or null.
    std::shared_ptr<const cli::Image> picture;
    std::string integrator;
    std::string status;
    /// It stays until it is mended.
    std::string error;
    /// It passes, such as a warning.
    std::string notice;
    bool has_ended = false;

    bool operator==(const Report& /*other*/) const = default;
};

/// Does all that may take time on a thread of its own, so that the window always answers.
class Session {
public:
    /// The scene must be loaded. `on_news` is called, on the session's thread, when report() has changed.
    Session(LiveScene& scene, int width, int height, std::function<void()> on_news);
    /// Saves what was asked for first.
    ~Session();

    void change(const std::function<void(Wishes&)>& edit);
    Report report() const;

private:
    void run();
    Wishes await_wishes();
    void follow_files(bool reload);
    void render(const Wishes& wishes);
    void save(const Wishes& wishes);
    /// On standard error too.
    void notify(const std::string& notice);
    void show_notice(const std::string& notice);
    void publish(const Wishes& wishes);

    /// Only the session's thread uses the members from here to the blank line, but for interrupt_denoising().
    LiveScene& scene_;
    std::function<void()> on_news_;
    Progressive progressive_;
    std::shared_ptr<const cli::Image> picture_;
    cli::Effort effort_;
    std::string file_error_;
    std::string notice_;
    std::chrono::steady_clock::time_point notice_end_;
    std::set<std::string> known_warnings_;
    /// The one before the last swap, to go back to if the new one fails.
    std::string fallback_integrator_ = "path";

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    bool has_changed_ = true;
    Wishes wishes_;
    /// The user's next shot clears it.
    std::string render_error_;
    Report report_;
    std::thread thread_;
};

}  // namespace lucida::viewer
