#include "session.hpp"

#include <cstdio>
#include <utility>

#include <fmt/format.h>

#include "interrupt.hpp"
#include "status_line.hpp"

namespace lucida::viewer {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using cli::api;
using cli::check;
using Clock = std::chrono::steady_clock;
using Phase = Progressive::Phase;

constexpr auto time_for_a_notice = 6s;

/// Creates an empty file, at `wanted` or else with a number after its stem, that no one else can have created too.
fs::path claim_name(const fs::path& wanted) {
    fs::path path = wanted;
    for (int number = 2;; ++number) {
        if (std::FILE* file = std::fopen(path.c_str(), "wx")) {
            std::fclose(file);
            return path;
        }
        if (errno != EEXIST) throw std::system_error(errno, std::generic_category(), path.string() + ": cannot save");
        path.replace_filename(fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
    }
}

std::string save_as_new(const cli::Renderer& renderer, const fs::path& wanted) {
    const fs::path path = claim_name(wanted);
    const LucidaStatus status = api().save_image(renderer.handle(), path.c_str());
    if (std::error_code ignored; status != LUCIDA_OK) fs::remove(path, ignored);
    check(status);
    return path.string();
}

/// The user's choices stay, unless the edit was to those very things.
void adopt(Wishes& wishes, const SceneChoices& edited) {
    const SceneChoices old = std::exchange(wishes.scene, edited);
    if (edited.shot.viewpoint != old.shot.viewpoint) wishes.shot.viewpoint = edited.shot.viewpoint;
    if (edited.shot.integrator != old.shot.integrator) wishes.shot.integrator = edited.shot.integrator;
    if (edited.denoise != old.denoise) wishes.look.denoise = edited.denoise;
}

}  // namespace

Session::Session(LiveScene& scene, int width, int height, std::function<void()> on_news)
    : scene_(scene), on_news_(std::move(on_news)) {
    const SceneChoices& choices = scene.stage().choices();
    wishes_ = {choices, {choices.shot.viewpoint, choices.shot.integrator, width, height}, {.denoise = choices.denoise}};
    thread_ = std::thread([this] { run(); });
}

Session::~Session() {
    change([](Wishes& wishes) { wishes.quit = true; });
    thread_.join();
}

void Session::change(const std::function<void(Wishes&)>& edit) {
    const std::scoped_lock lock(mutex_);
    const Shot before = wishes_.shot;
    edit(wishes_);
    if (wishes_.shot != before) render_error_.clear();
    if (wishes_.saves.empty() && (wishes_.shot != before || wishes_.quit)) progressive_.interrupt_denoising();
    has_changed_ = true;
    changed_.notify_one();
}

Report Session::report() const {
    const std::scoped_lock lock(mutex_);
    return report_;
}

void Session::run() {
    while (!cli::is_interrupted()) {
        const Wishes wishes = await_wishes();
        if (wishes.quit && wishes.saves.empty()) break;
        publish(wishes);
        save(wishes);
        render(wishes);
        publish(wishes);
        follow_files(wishes.reload);
    }
    const std::scoped_lock lock(mutex_);
    report_.has_ended = true;
    on_news_();
}

Wishes Session::await_wishes() {
    const Phase phase = progressive_.phase();
    const bool is_idle = phase == Phase::stopped && !scene_.is_reloading();
    // A running render is waited for in its own step.
    const auto patience = phase == Phase::drafting || phase == Phase::refining ? 0ms : is_idle ? 160ms : 10ms;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, patience, [this] { return has_changed_; });
    has_changed_ = false;
    Wishes wishes = wishes_;
    wishes_.reload = false;
    return wishes;
}

void Session::follow_files(bool reload) {
    try {
        if (reload) scene_.request_reload();
        if (!scene_.follow_files()) return;
    } catch (const std::exception& error) {
        file_error_ = error.what();
        cli::print_message(file_error_);
        return;
    }
    if (const auto& last = progressive_.shot()) fallback_integrator_ = last->integrator;
    progressive_.reset();
    file_error_.clear();
    known_warnings_.clear();
    change([&](Wishes& wishes) {
        adopt(wishes, scene_.stage().choices());
        render_error_.clear();
    });
    notify("reloaded the scene");
}

void Session::render(const Wishes& wishes) {
    const cli::Renderer& renderer = scene_.stage().renderer();
    if (const auto& last = progressive_.shot(); last && last->integrator != wishes.shot.integrator) {
        fallback_integrator_ = last->integrator;
        known_warnings_.clear();
    }
    try {
        if (std::optional<cli::Image> picture = progressive_.advance(scene_.stage(), wishes.shot, wishes.look)) {
            picture_ = std::make_shared<const cli::Image>(std::move(*picture));
            effort_ = renderer.effort();
            const std::scoped_lock lock(mutex_);
            has_changed_ = true;
        }
    } catch (const std::exception& error) {
        cli::print_message(error.what());
        const bool goes_back =
            dynamic_cast<const RenderFailure*>(&error) && fallback_integrator_ != wishes.shot.integrator;
        if (goes_back) progressive_.reset();
        change([&](Wishes& current) {
            if (!goes_back || current.shot.integrator != wishes.shot.integrator) return;
            current.failed_integrator =
                std::exchange(current.shot.integrator, std::exchange(fallback_integrator_, "path"));
        });
        const std::scoped_lock lock(mutex_);
        render_error_ = error.what();
    }
    for (const std::string& warning : renderer.take_warnings()) {
        cli::print_warning(warning);
        if (known_warnings_.insert(warning).second) show_notice("warning: " + warning);
    }
}

/// A request waits for the whole picture of its shot, or of a later one.
void Session::save(const Wishes& wishes) {
    for (const SaveRequest& request : wishes.saves) {
        const bool is_wanted = progressive_.shot() == request.shot || progressive_.shot() == wishes.shot;
        if (!is_wanted || (!progressive_.has_whole_picture() && progressive_.phase() != Phase::stopped)) return;
        try {
            if (!progressive_.has_whole_picture()) throw std::runtime_error("there is no picture to save");
            develop(scene_.stage().renderer(), wishes.look);
            notify("saved " + save_as_new(scene_.stage().renderer(), request.path));
        } catch (const std::exception& error) {
            notify(error.what());
        }
        change([](Wishes& current) { current.saves.erase(current.saves.begin()); });
    }
}

void Session::notify(const std::string& notice) {
    cli::print_message(notice);
    show_notice(notice);
}

void Session::show_notice(const std::string& notice) {
    notice_ = notice;
    notice_end_ = Clock::now() + time_for_a_notice;
}

void Session::publish(const Wishes& wishes) {
    const bool is_current = progressive_.has_whole_picture() && progressive_.shot() == wishes.shot;
    const bool is_stopped = progressive_.phase() == Phase::stopped;
    std::string status =
        fmt::format("{}    {} × {}    ", wishes.shot.integrator, wishes.shot.width, wishes.shot.height);
    status += is_current ? fmt::format("{:.0f} samples in {:.1f} s{}", effort_.samples, effort_.seconds,
                                       is_stopped ? ", done" : "")
                         : "draft";
    if (wishes.look.exposure != 0) status += fmt::format("    {:+g} stops", wishes.look.exposure);
    if (wishes.look.denoise) status += "    denoiser on";
    if (scene_.is_reloading()) status += "    reloading";

    const std::scoped_lock lock(mutex_);
    const Report report{.picture = picture_,
                        .integrator = wishes.shot.integrator,
                        .status = status,
                        .error = file_error_.empty() ? render_error_ : file_error_,
                        .notice = Clock::now() < notice_end_ ? notice_ : ""};
    if (std::exchange(report_, report) != report) on_news_();
}

}  // namespace lucida::viewer
