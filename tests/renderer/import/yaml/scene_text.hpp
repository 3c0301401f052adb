#pragma once

#include "import/scene_file.hpp"
#include "support/temporary_folder.hpp"

namespace lucida {

inline Document load_text(std::string_view text) {
    const TemporaryFolder folder;
    Monitor monitor;
    return load_scene(folder.write("scene.yaml", text), monitor);
}

/// The message that loading gives, from the line number on.
inline std::string error_in(std::string_view text) {
    try {
        load_text(text);
    } catch (const InputError& error) {
        const std::string message = error.what();
        const std::string_view file = "scene.yaml:";
        return message.substr(message.find(file) + file.size());
    }
    return "no error";
}

inline const Node& object(const Document& document, std::size_t index = 0) {
    return *document.all(Kind::object).at(index);
}

inline const Node& follow(const Document& document, const Node& node, std::string_view parameter) {
    return document.referenced(node, parameter, node.get<NodeId>(parameter));
}

template <class T>
std::vector<T> array_of(const Node& node, std::string_view parameter) {
    const auto& array = node.get<Array<T>>(parameter);
    return {array.begin(), array.end()};
}

}  // namespace lucida
