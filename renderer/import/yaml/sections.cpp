#include "import/yaml/sections.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "engine/catalog.hpp"
#include "import/yaml/node_reader.hpp"
#include "import/yaml/values.hpp"

namespace lucida::yaml {
namespace {

constexpr std::int64_t format_version = 1;

/// In the order of Kind, and then the keys that hold no nodes.
constexpr std::array<std::string_view, 9> top_level_keys{"camera",    "film",   "render",  "environment", "textures",
                                                         "materials", "lights", "objects", "version"};
constexpr auto section_names = std::span(top_level_keys).first<static_cast<std::size_t>(Kind::integrator)>();

void check_version(const Element& element) {
    const std::int64_t version = read_integer(element, "version");
    if (version < 1) element.fail_as_not("version", "at least 1");
    if (version > format_version) {
        element.fail(
            fmt::format("the scene has format version {}, which is newer than the version {} that this Lucida reads",
                        version, format_version));
    }
}

/// Every node is declared before any is defined, so that a name may be used above its definition.
class SceneReader {
public:
    void declare_file(const Element& root) {
        if (root.is(Shape::nothing)) return;
        if (!root.is(Shape::map)) root.fail_as_not("a scene", "a map of sections such as 'camera:' and 'objects:'");
        // A newer file has keys that are unknown here, and its version is the cause.
        if (const std::optional<Element> version = root.find("version")) check_version(*version);
        root.allow_only(top_level_keys, "section");
        for (const Entry section : root.entries()) {
            if (section.key.text() != "version" && !section.value.is(Shape::nothing)) declare_section(section);
        }
    }

    Document define_all(Monitor& monitor) && {
        NodeReader reader(document_);
        for (const auto& [id, definition] : declared_) {
            monitor.throw_if_cancelled();
            reader.define(*document_.find(id), definition);
        }
        return std::move(document_);
    }

private:
    struct Declaration {
        NodeId id;
        Element definition;
    };

    void declare_section(const Entry& section) {
        const auto& [title, body] = section;
        const Kind kind = kind_of_section(title.text(), title.where());
        if (is_single(kind)) {
            declare(kind, body, {}, title.where());
        } else if (is_keyed_by_name(kind)) {
            if (!body.is(Shape::map)) body.fail_as_not(title.text(), "a map from names to definitions");
            for (const auto [name, definition] : body.entries()) {
                declare(kind, definition, read_name(name, "a key"), name.where());
            }
        } else {
            if (!body.is(Shape::list)) body.fail_as_not(title.text(), "a list, with '- ' before each entry");
            for (const Element definition : body.items()) {
                const std::optional<Element> name = definition.find("name");
                declare(kind, definition, name ? read_name(*name, "name") : "", definition.where());
            }
        }
    }

    void declare(Kind kind, const Element& definition, std::string_view name, const Location& where) {
        declared_.push_back({document_.put(declare_node(kind, definition, name, where)), definition});
    }

    Document document_ = empty_document();
    std::vector<Declaration> declared_;
};

}  // namespace

Kind kind_of_section(std::string_view name, const Location& where) {
    const auto found = std::ranges::find(section_names, name);
    if (found == section_names.end()) throw InputError(where, unknown_name("section", name, section_names));
    return static_cast<Kind>(found - section_names.begin());
}

Document read_scene(const Element& root, Monitor& monitor) {
    if (root.is(Shape::nothing)) monitor.warn(root.where(), "the scene file is empty");
    SceneReader reader;
    reader.declare_file(root);
    return std::move(reader).define_all(monitor);
}

}  // namespace lucida::yaml
