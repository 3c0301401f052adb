#pragma once

#include <cstdlib>

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "engine/catalog.hpp"
#include "import/model_library.hpp"
#include "support/temporary_folder.hpp"

namespace lucida {

/// A mesh that names a file, as if at line 7 of scene.yaml.
inline Node mesh_from_file(const std::string& path) {
    Location where = Location::of_file("scene.yaml");
    where.line = 7;
    where.column = 3;
    return Node(find_type(Kind::object, "mesh")).set("file", path, where);
}

/// What a scene of one such mesh expands to.
struct LoadedModel {
    explicit LoadedModel(const std::string& path) : LoadedModel(mesh_from_file(path)) {}
    explicit LoadedModel(const Node& object) {
        Monitor monitor;
        document.put(object);
        document = ModelLibrary().expand(document, monitor);
        for (const std::string& warning : monitor.take_warnings()) warnings += warning + '\n';
    }

    const Node& mesh() const { return *document.first(Kind::object); }
    std::vector<float> floats(std::string_view parameter) const { return elements<float>(parameter); }
    std::vector<std::uint32_t> indices(std::string_view parameter) const { return elements<std::uint32_t>(parameter); }
    const Node& material(std::size_t slot = 0) const { return *document.find(elements<NodeId>("materials").at(slot)); }
    const Node& follow(const Node& node, std::string_view name) const { return *document.find(node.get<NodeId>(name)); }

    template <class T>
    std::vector<T> elements(std::string_view parameter) const {
        const auto& array = mesh().get<Array<T>>(parameter);
        return {array.begin(), array.end()};
    }

    Document document;
    std::string warnings;
};

/// The message of the InputError that the file gives, or nothing if it loads.
inline std::string refusal_of(const std::string& path) {
    try {
        const LoadedModel model(path);
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

/// The folder of other people's files. Skips the test if there is none.
inline std::filesystem::path test_files() {
    const char* folder = std::getenv("LUCIDA_TEST_FILES");
    if (!folder) SKIP("LUCIDA_TEST_FILES is not set");
    return folder;
}

}  // namespace lucida
