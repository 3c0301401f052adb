#include "live_scene.hpp"

#include <utility>

#include "interrupt.hpp"

namespace lucida::viewer {
namespace {

namespace fs = std::filesystem;
using cli::api;
using cli::check;

constexpr std::chrono::milliseconds time_between_looks(150);

/// By name, so that a file which an editor puts in the old one's place counts. A missing file has a stamp too.
auto stamp_of(const std::string& file) {
    std::error_code ignored;
    return std::pair(fs::last_write_time(file, ignored), fs::file_size(file, ignored));
}

}  // namespace

LiveScene::LiveScene(const cli::SceneArguments& arguments)
    : file_(arguments.file), shown_(std::make_unique<Stage>(arguments)), spare_(std::make_unique<Stage>(arguments)) {}

void LiveScene::load() {
    stamp_afresh();
    shown_->renderer().load(file_, cli::while_loading);
    prepare(*shown_);
    shown_->renderer().commit(cli::while_loading);
}

bool LiveScene::follow_files() {
    const LucidaRenderer spare = spare_->renderer().handle();
    if (step_ == Step::watching) {
        if (!std::exchange(is_requested_, false) && !have_files_changed()) return false;
        stamp_afresh();
        check(api().start_load(spare, file_.c_str()));
        step_ = Step::loading;
    }
    const LucidaStatus status = api().wait(spare, 0);
    if (status == LUCIDA_RUNNING) return false;
    const Step ended = std::exchange(step_, Step::watching);
    check(status);
    if (ended == Step::loading) {
        prepare(*spare_);
        check(api().start_commit(spare));
        step_ = Step::committing;
        return false;
    }
    check(api().cancel(shown_->renderer().handle()));
    api().wait(shown_->renderer().handle(), -1);
    std::swap(shown_, spare_);
    return true;
}

void LiveScene::stamp_afresh() {
    read_.try_emplace(file_);
    for (auto& [file, stamp] : read_) stamp = stamp_of(file);
}

void LiveScene::prepare(Stage& stage) {
    stage.prepare();
    Stamps used{{file_, read_.at(file_)}};
    for (const std::string& file : stage.named_files()) {
        if (!used.contains(file)) used[file] = read_.contains(file) ? read_[file] : stamp_of(file);
    }
    read_ = std::move(used);
}

/// Only once two looks agree, so that a file is not read while it is being written.
bool LiveScene::have_files_changed() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_look_) return false;
    next_look_ = now + time_between_looks;
    Stamps current = read_;
    for (auto& [file, stamp] : current) stamp = stamp_of(file);
    return std::exchange(seen_, current) == current && current != read_;
}

}  // namespace lucida::viewer
