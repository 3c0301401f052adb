#include "import/model_library.hpp"

#include <algorithm>
#include <atomic>

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "import/models/readers.hpp"
#include "import/models/studio.hpp"

namespace lucida {
namespace {

struct Model {
    ModelSource source;
    Document nodes;
};

using Models = std::map<std::filesystem::path, std::shared_ptr<const Model>>;

/// One file that the scene needs, however many objects name it.
struct Request {
    std::filesystem::path key;
    /// The first of them, which errors are laid on.
    const Node* user = nullptr;
    bool wants_materials = false;
};

struct Requests {
    /// In the order of their first use.
    std::vector<Request> files;
    std::map<NodeId, std::size_t> file_of_object;
};

bool is_array(const Parameter& parameter) {
    return parameter.type == ValueType::floats || parameter.type == ValueType::indices ||
           parameter.type == ValueType::references;
}

/// The same for every spelling of a path. A link to a file is not followed, as the files beside it may differ.
std::filesystem::path key_of(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::canonical(path.parent_path() / ".", error);
    return error ? path : folder / path.filename();
}

Requests requests_of(const Document& document) {
    Requests requests;
    std::map<std::filesystem::path, std::size_t> known;
    for (const auto& object : document.all(Kind::object)) {
        if (!object->is_set("file")) continue;
        for (const Parameter& parameter : object->type().parameters) {
            if (!is_array(parameter) || !object->is_set(parameter.name)) continue;
            object->fail(parameter.name, fmt::format("give either file or {}, not both", parameter.name));
        }
        const auto [file, is_new] = known.try_emplace(key_of(object->get<std::string>("file")), known.size());
        if (is_new) requests.files.push_back({file->first, object.get()});
        requests.files[file->second].wants_materials |= !object->is_set("material");
        requests.file_of_object.emplace(object->id(), file->second);
    }
    return requests;
}

/// Adds the place in the scene that asked for the file to an error in it.
auto on_behalf_of(const Request& request, const auto& work) {
    try {
        return work();
    } catch (const InputError& error) {
        request.user->fail("file", error.what());
    }
}

/// Gives a model for each request. A missing file is reported before any is read, and otherwise the first that fails.
std::vector<std::shared_ptr<const Model>> load(const std::vector<Request>& requests, const Models& cache,
                                               Monitor& monitor) {
    std::vector<std::shared_ptr<const Model>> models;
    std::vector<std::pair<std::shared_ptr<Model>, const Request*>> unread;
    for (const Request& request : requests) {
        ModelSource source = on_behalf_of(
            request, [&] { return ModelSource(request.user->get<std::string>("file"), request.wants_materials); });
        if (const auto old = cache.find(request.key); old != cache.end() && old->second->source.serves(source)) {
            models.push_back(old->second);
        } else {
            unread.emplace_back(std::make_shared<Model>(std::move(source)), &request);
            models.push_back(unread.back().first);
        }
    }

    // Files start in order, so all those before a failure are read, and none need start after it.
    std::vector<std::exception_ptr> failures(unread.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> has_failed = false;
    tbb::parallel_for(std::size_t{0}, unread.size(), [&](std::size_t) {
        if (has_failed) return;
        const std::size_t index = next++;
        const auto& [model, request] = unread[index];
        try {
            monitor.throw_if_cancelled();
            model->nodes = on_behalf_of(*request, [&] { return read_model(model->source, monitor); });
        } catch (...) {
            failures[index] = std::current_exception();
            has_failed = true;
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
    for (const auto& [model, request] : unread) model->source.report_warnings(monitor);
    return models;
}

/// One of a file's objects, as the object that names the file places it.
Node placed(const Node& part, const Node& user) {
    Node result = part.duplicate();
    if (user.is_set("material")) {
        result.unset("materials");
        result.unset("face_materials");
    }
    for (const Parameter& parameter : user.type().parameters) {
        if (parameter.name == "file" || !user.is_set(parameter.name)) continue;
        Value value = user.value(parameter.name);
        if (const auto* outer = std::get_if<Transform>(&value)) value = *outer * part.get<Transform>(parameter.name);
        result.set(parameter.name, std::move(value), user.where(parameter.name));
    }
    return result;
}

}  // namespace

struct ModelLibrary::Cache {
    Models models;
};

ModelLibrary::ModelLibrary() : cache_(std::make_unique<Cache>()) {}
ModelLibrary::~ModelLibrary() = default;

Document ModelLibrary::expand(const Document& document, Monitor& monitor) {
    const Requests requests = requests_of(document);
    const auto models = load(requests.files, cache_->models, monitor);
    cache_->models.clear();
    if (models.empty()) return document;

    Document result = document;
    for (std::size_t i = 0; i < models.size(); ++i) {
        cache_->models.emplace(requests.files[i].key, models[i]);
        if (!requests.files[i].wants_materials) continue;
        for (const Kind kind : {Kind::texture, Kind::material}) {
            for (const auto& node : models[i]->nodes.all(kind)) result.put(node);
        }
    }
    // A document only appends, so the other objects are put again to keep the order.
    for (const auto& object : document.all(Kind::object)) {
        result.remove(object->id());
        const auto file = requests.file_of_object.find(object->id());
        if (file == requests.file_of_object.end()) {
            result.put(object);
            continue;
        }
        for (const auto& part : models[file->second]->nodes.all(Kind::object)) result.put(placed(*part, *object));
    }
    return result;
}

Document model_as_scene(const std::string& path, Monitor& monitor) {
    ModelSource source(path, true);
    const Document model = read_model(source, monitor);
    source.report_warnings(monitor);
    return in_studio(model);
}

}  // namespace lucida
