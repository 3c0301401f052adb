#pragma once

#include "api/stand_in.hpp"
#include "api/task_runner.hpp"
#include "engine/own_catalog.hpp"
#include "engine/render.hpp"
#include "film/refocus.hpp"
#include "import/model_library.hpp"
#include "scene/scene_compiler.hpp"

namespace lucida::api {

struct Statistics {
    int threads = 0;
    /// Of the last load and the last commit that succeeded.
    double load_seconds = 0;
    double commit_seconds = 0;
    /// Those in which the last load found nodes.
    std::vector<std::string> files;
    std::optional<SceneStatistics> scene;
    std::optional<RenderStatistics> render;
};

/// What a LucidaRenderer stands for: a document, its last snapshot and the last render. Any thread may use it.
class Renderer {
public:
    explicit Renderer(unsigned threads);

    /// Calls `use` with the document, which nothing else touches meanwhile.
    template <class Use>
    auto with_document(const Use& use) {
        const std::scoped_lock lock(mutex_);
        return use(document_);
    }

    void load_plugin(const std::string& path);
    /// A copy, which no later plugin changes.
    OwnCatalog catalog() const;
    /// The type to make a node of, for a built-in one.
    const Type& own(const Type& type) const { return *catalog_.own(&type); }

    void start_load(std::string path);
    void start_commit();
    void start_render();
    TaskRunner& tasks() { return tasks_; }

    /// Stops the task, and the denoising that a reader of the film waits for.
    void cancel();

    /// For the last render and those to come.
    void set_development(const Development& development);
    PassImage read_film(std::string_view pass) const;
    /// Both warn if the format cannot hold the passes: those of the snapshot, and those of the last render.
    void check_image_path(const std::string& path);
    void save_image(const std::string& path);
    /// Of the light field in a file, or else on the film. With a path, it saves the result too.
    Picture refocus(const std::optional<std::string>& field, const Focusing& focusing,
                    const std::optional<std::string>& path) const;

    std::optional<std::string> take_warning();
    Statistics statistics() const;

private:
    /// These two are the work of a task.
    void commit(Document document, Monitor& monitor);
    void run(Render& render, Monitor& monitor);

    /// Throws if none was started yet.
    std::shared_ptr<const Render> last_render() const;
    /// The caller holds the mutex.
    void warn_unless_layered(const std::string& path);

    /// Guards the members from here to the blank line.
    mutable std::mutex mutex_;
    OwnCatalog catalog_;
    Document document_;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<Render> render_;
    Development development_;
    std::vector<std::string> loaded_files_;
    double load_seconds_ = 0;
    double commit_seconds_ = 0;
    std::optional<std::string> image_warning_;

    /// Only the running task uses these three.
    StandIn stand_in_;
    ModelLibrary models_;
    SceneCompiler compiler_;
    /// Last, so that the task stops before anything that it uses is destroyed.
    TaskRunner tasks_;
};

}  // namespace lucida::api
