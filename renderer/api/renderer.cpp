#include "api/renderer.hpp"

#include <chrono>

#include "api/boundary.hpp"
#include "engine/catalog.hpp"
#include "import/scene_file.hpp"

namespace lucida::api {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

}  // namespace

Renderer::Renderer(unsigned threads) : document_(empty_document()), tasks_(threads) {}

void Renderer::start_load(std::string path) {
    tasks_.start([this, file = std::move(path)](Monitor& monitor) {
        const auto start = Clock::now();
        Document document = load_scene(file, monitor);
        const std::scoped_lock lock(mutex_);
        std::swap(document_, document);
        load_seconds_ = seconds_since(start);
    });
}

void Renderer::start_commit() {
    tasks_.start([this, copy = with_document(std::identity())](Monitor& monitor) {
        const auto start = Clock::now();
        std::shared_ptr<const Scene> scene = compiler_.compile(models_.expand(copy, monitor), monitor);
        const std::scoped_lock lock(mutex_);
        std::swap(scene_, scene);
        commit_seconds_ = seconds_since(start);
    });
}

void Renderer::start_render() {
    const std::scoped_lock lock(mutex_);
    if (!scene_) throw StatusError(LUCIDA_WRONG_STATE, "there is nothing to render; commit the scene first");
    auto render = std::make_shared<Render>(scene_);
    tasks_.start([render](Monitor& monitor) { render->run(monitor); });
    render_ = std::move(render);
}

Picture Renderer::picture() const {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<const Render> render = render_;
    lock.unlock();
    if (!render) throw StatusError(LUCIDA_WRONG_STATE, "there is no film yet; start a render first");
    return render->picture();
}

Statistics Renderer::statistics() const {
    const std::scoped_lock lock(mutex_);
    Statistics result{.threads = tasks_.threads(), .load_seconds = load_seconds_, .commit_seconds = commit_seconds_};
    if (scene_) result.scene = statistics_of(*scene_);
    if (render_) result.render = render_->statistics();
    return result;
}

}  // namespace lucida::api
