#include "import/scene_file.hpp"

#include <OpenImageIO/strutil.h>

#include "engine/catalog.hpp"
#include "import/model_library.hpp"
#include "import/orphans.hpp"
#include "import/yaml/dotted_key.hpp"
#include "import/yaml/node_reader.hpp"
#include "import/yaml/parser.hpp"
#include "import/yaml/sections.hpp"

namespace lucida {

Document load_scene(const std::string& path, Monitor& monitor) { return load_scene(path, monitor, empty_document()); }

Document load_scene(const std::string& path, Monitor& monitor, Document blank) {
    const bool is_yaml = OIIO::Strutil::iends_with(path, ".yaml") || OIIO::Strutil::iends_with(path, ".yml");
    return is_yaml ? yaml::read_scene(path, monitor, std::move(blank)) : model_as_scene(path, monitor);
}

void override_value(Document& document, std::string_view key, std::string_view text) {
    if (key.empty()) throw InputError({}, "the key to set is empty; it must be like render.max_bounces");
    const yaml::Tree tree = yaml::parse_text(text, key);
    const auto [node, parameter] = yaml::follow_key(document, key, tree.origin);
    const Node old = *node;
    yaml::NodeReader(document).redefine(old, parameter, yaml::Element(tree));
    remove_orphans(document, old);
}

}  // namespace lucida
