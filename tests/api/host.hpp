// The tests' side of the ABI. LUCIDA_LIBRARY names the library, so that the same tests serve any implementation.
#pragma once

#include <string>
#include <vector>

#include <catch2/catch_test_macros.hpp>
#include <nlohmann/json_fwd.hpp>

#include "lucida.h"
#include "support/temporary_folder.hpp"

namespace lucida {

std::string library_path();
const LucidaApi& api();

/// Fails the test, with the library's message, unless the status is LUCIDA_OK.
void ok(LucidaStatus status);
/// Whether a call gave the expected status, and left a message with this text in it.
bool refused(LucidaStatus status, LucidaStatus expected, std::string_view text);

/// A small scene with noise in every pixel. Its objects "ball" and "floor" use the materials "paint" and "grey".
extern const char* const small_scene;

/// A renderer whose functions must succeed. It converts to its handle for the calls that may not.
class Host {
public:
    explicit Host(unsigned threads = 0);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    ~Host() { api().destroy_renderer(handle_); }
    operator LucidaRenderer() const { return handle_; }

    LucidaNode create(const char* kind, const char* type, const char* name = nullptr) const;
    LucidaNode find(const char* kind, const char* name = nullptr) const;
    void set(const char* key, const std::string& yaml) const;
    void set_numbers(LucidaNode node, const char* parameter, const std::vector<double>& numbers) const;
    std::vector<double> numbers(LucidaNode node, const char* parameter) const;

    /// These wait for their task, and return its result.
    LucidaStatus load(std::string_view yaml) const;
    LucidaStatus commit() const;
    LucidaStatus render() const;

    /// Commits and renders.
    std::vector<float> picture() const;
    std::vector<float> film() const;
    /// Commits so many samples that the render goes on until it is cancelled, and starts it.
    void start_endless_render() const;
    /// Returns once the running render has put something on the film.
    void await_samples() const;
    nlohmann::json statistics() const;

    /// Where load() writes scene.yaml.
    const TemporaryFolder& folder() const { return folder_; }

private:
    TemporaryFolder folder_;
    LucidaRenderer handle_ = 0;
};

/// The picture of a scene, from a renderer of its own.
std::vector<float> picture_of(std::string_view yaml, unsigned threads = 0);

template <class T>
std::vector<T> elements_of(const LucidaArray& array) {
    const auto* first = static_cast<const T*>(array.data);
    return {first, first + array.count};
}

}  // namespace lucida
