#pragma once

#include <functional>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "lucida.h"

namespace lucida::cli {

using Json = nlohmann::ordered_json;

/// The plugin's table. The first call loads the plugin.
const LucidaApi& api();

/// Throws the plugin's message unless the status is LUCIDA_OK.
void check(LucidaStatus status);

/// Owns one of the plugin's renderers.
class Renderer {
public:
    explicit Renderer(unsigned threads = 0);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    LucidaRenderer handle() const { return handle_; }

    /// These return when the task has ended, and call `meanwhile` many times a second until then.
    using Meanwhile = std::function<void()>;
    void load(const std::string& path, const Meanwhile& meanwhile = {}) const;
    void commit(const Meanwhile& meanwhile = {}) const;
    void render(const Meanwhile& meanwhile) const;

    double progress() const;
    Json kinds() const;
    Json statistics() const;

private:
    void finish_task(const Meanwhile& meanwhile) const;

    LucidaRenderer handle_ = 0;
};

}  // namespace lucida::cli
