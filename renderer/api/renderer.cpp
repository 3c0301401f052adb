#include "api/renderer.hpp"

#include <chrono>
#include <filesystem>
#include <set>

#include <tbb/task_arena.h>

#include "api/boundary.hpp"
#include "engine/plugin.hpp"
#include "image/image_file.hpp"
#include "import/scene_file.hpp"

namespace lucida::api {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

std::vector<std::string> files_that_define(const Document& document) {
    std::set<std::string> files;
    for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
        for (const auto& node : document.all(static_cast<Kind>(kind))) {
            if (const auto& file = node->where().file) files.insert(*file);
        }
    }
    return {files.begin(), files.end()};
}

/// In an arena of its own, since a running task holds every slot of the renderer's.
template <class Work>
auto on_threads(int count, const Work& work) {
    return tbb::task_arena(count).execute(work);
}

}  // namespace

Renderer::Renderer(unsigned threads) : document_(empty_document()), tasks_(threads) { catalog_.adopt(document_); }

void Renderer::load_plugin(const std::string& path) {
    const auto plugin = std::make_shared<const Plugin>(path);
    const std::scoped_lock lock(mutex_);
    catalog_.add(plugin);
    catalog_.adopt(document_);
}

OwnCatalog Renderer::catalog() const {
    const std::scoped_lock lock(mutex_);
    return catalog_;
}

void Renderer::start_load(std::string path) {
    tasks_.start([this, file = std::move(path), types = catalog()](Monitor& monitor) {
        const auto start = Clock::now();
        Document blank = empty_document();
        types.adopt(blank);
        Document document = load_scene(file, monitor, std::move(blank));
        std::vector<std::string> files = files_that_define(document);
        const std::scoped_lock lock(mutex_);
        catalog_.adopt(document);
        std::swap(document_, document);
        loaded_files_ = std::move(files);
        load_seconds_ = seconds_since(start);
    });
}

void Renderer::start_commit() {
    tasks_.start([this, copy = with_document(std::identity())](Monitor& monitor) {
        const auto start = Clock::now();
        commit(copy, monitor);
        const std::scoped_lock lock(mutex_);
        commit_seconds_ = seconds_since(start);
    });
}

void Renderer::commit(Document document, Monitor& monitor) {
    std::shared_ptr<const Scene> scene =
        compiler_.compile(models_.expand(stand_in_.applied_to(document), monitor), monitor);
    check_renderable(*scene);
    stand_in_.note_commit(std::move(document));
    const std::scoped_lock lock(mutex_);
    std::swap(scene_, scene);
}

void Renderer::run(Render& render, Monitor& monitor) {
    const std::string integrator = render.statistics().integrator;
    stand_in_.warn(monitor);
    try {
        render.run(monitor);
        stand_in_.note_success(integrator);
    } catch (const Cancelled&) {
        if (monitor.progress() > 0) stand_in_.note_success(integrator);
        throw;
    } catch (...) {
        // The host has heard this commit's warnings already.
        Monitor unheard;
        if (stand_in_.note_failure(integrator)) commit(stand_in_.committed(), unheard);
        throw;
    }
}

void Renderer::start_render() {
    const std::scoped_lock lock(mutex_);
    if (!scene_) throw StatusError(LUCIDA_WRONG_STATE, "there is nothing to render; commit the scene first");
    auto render = std::make_shared<Render>(scene_);
    render->set_development(development_);
    tasks_.start([this, render](Monitor& monitor) { run(*render, monitor); });
    render_ = std::move(render);
}

void Renderer::cancel() {
    tasks_.cancel();
    const std::scoped_lock lock(mutex_);
    if (render_) render_->interrupt_denoising();
}

void Renderer::set_development(const Development& development) {
    const std::scoped_lock lock(mutex_);
    development_ = development;
    if (render_) render_->set_development(development);
}

PassImage Renderer::read_film(std::string_view pass) const {
    return on_threads(tasks_.threads(), [&] { return last_render()->pass(pass); });
}

std::shared_ptr<const Render> Renderer::last_render() const {
    const std::scoped_lock lock(mutex_);
    if (!render_) throw StatusError(LUCIDA_WRONG_STATE, "there is no film yet; start a render first");
    return render_;
}

void Renderer::check_image_path(const std::string& path) {
    check_picture_path(path);
    const std::scoped_lock lock(mutex_);
    if (scene_ && has_passes(*scene_)) warn_unless_layered(path);
}

void Renderer::save_image(const std::string& path) {
    Picture picture = on_threads(tasks_.threads(), [&] { return last_render()->picture(); });
    picture.metadata.emplace_back("version", LUCIDA_VERSION);
    on_threads(tasks_.threads(), [&] { write_picture(picture, path); });
    const std::scoped_lock lock(mutex_);
    if (!picture.layers.empty()) warn_unless_layered(path);
}

Picture Renderer::refocus(const std::optional<std::string>& field, const Focusing& focusing,
                          const std::optional<std::string>& path) const {
    if (path) check_picture_path(*path);
    if (std::error_code ignored; field && path && std::filesystem::equivalent(*field, *path, ignored))
        throw InputError(Location::of_file(*path), "the picture would overwrite the light field");
    return on_threads(tasks_.threads(), [&] {
        Picture picture = lucida::refocus(field ? read_picture(*field) : last_render()->picture(), focusing,
                                          Location::of_file(field.value_or("the film")));
        picture.metadata.emplace_back("version", LUCIDA_VERSION);
        if (path) write_picture(picture, *path);
        return picture;
    });
}

void Renderer::warn_unless_layered(const std::string& path) {
    if (holds_layers(path)) return;
    image_warning_ =
        located(Location::of_file(path), "this format holds the colour alone; write an .exr to keep the passes");
}

std::optional<std::string> Renderer::take_warning() {
    if (std::optional<std::string> oldest = tasks_.take_warning()) return oldest;
    const std::scoped_lock lock(mutex_);
    return std::exchange(image_warning_, {});
}

Statistics Renderer::statistics() const {
    const std::scoped_lock lock(mutex_);
    Statistics result{.threads = tasks_.threads(), .load_seconds = load_seconds_, .commit_seconds = commit_seconds_};
    result.files = loaded_files_;
    if (scene_) result.scene = statistics_of(*scene_);
    if (render_) result.render = render_->statistics();
    return result;
}

}  // namespace lucida::api
