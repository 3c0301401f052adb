// Assimp gives a 3MF mesh a single material and no texture, and misses the objects that slicers put in parts of their
// own.
#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

#include "import/3mf/part.hpp"
#include "import/models/placements.hpp"
#include "import/models/readers.hpp"
#include "import/models/text_cursor.hpp"

namespace lucida {
namespace threemf {
namespace {

constexpr int deepest_component = 64;
constexpr std::size_t most_components = 1'000'000;

double metres_in_unit(const Element& root) {
    static const std::map<std::string_view, double> units{{"", 1e-3},           {"micron", 1e-6}, {"millimeter", 1e-3},
                                                          {"centimeter", 1e-2}, {"inch", 0.0254}, {"foot", 0.3048},
                                                          {"meter", 1}};
    const auto unit = units.find(root.text("unit"));
    if (unit == units.end()) root.fail("unit", "is no unit of 3MF");
    return unit->second;
}

/// The images of the three axes, and then that of the origin.
Transform transform_of(const Element& element) {
    const std::vector<std::string> words = OIIO::Strutil::splits(element.text("transform"));
    if (words.empty()) return Transform::identity();
    const auto number = [&](std::size_t index) {
        const std::optional<double> value = words.size() == 12 ? parse_number<double>(words[index]) : std::nullopt;
        if (!value || !std::isfinite(*value)) element.fail("transform", "must be 12 numbers");
        return *value;
    };
    const auto vector = [&](std::size_t first) {
        return Vector3d{number(first), number(first + 1), number(first + 2)};
    };
    return {vector(0), vector(3), vector(6), vector(9)};
}

class BuildReader {
public:
    BuildReader(ModelSource& source, const Monitor& monitor) : source_(source), monitor_(monitor), package_(source) {}

    Document read() && {
        Part& main = part_named(name_of_main_part());
        const Transform to_metres = Transform::scaling(Vector3d::all(metres_in_unit(main.root())));
        for (const Element& item : main.root().child("build").children("item")) place(main, item, to_metres, 0);
        std::move(placements_).add_to(model_, source_.where());
        return std::move(model_);
    }

private:
    struct Object {
        std::optional<std::size_t> mesh;
        std::vector<Element> components;
    };

    std::string name_of_main_part() {
        const pugi::xml_document links = package_.read_xml("_rels/.rels");
        for (const Element& link : Element{links.document_element(), &source_.where()}.children("Relationship")) {
            if (link.text("Type").ends_with("/3dmodel")) return std::string(link.text("Target"));
        }
        throw InputError(source_.where(), "the archive holds no 3D model");
    }

    Part& part_named(std::string_view name) {
        return parts_.try_emplace(OIIO::Strutil::lower(name), package_, name, source_, model_).first->second;
    }

    /// `user` is an item of the build, or a component of an object.
    void place(Part& home, const Element& user, const Transform& outer, int depth) {
        monitor_.throw_if_cancelled();
        if (depth > deepest_component) {
            user.fail("objectid", fmt::format("holds itself, or is more than {} deep", deepest_component));
        }
        if (++component_count_ > most_components) {
            throw InputError(source_.where(),
                             fmt::format("the build has more than the limit of {} components", most_components));
        }
        Part& part = user.text("path").empty() ? home : part_named(user.text("path"));
        const Element given = part.resource(user, "objectid");
        const auto [entry, is_new] = objects_.try_emplace(given.node);
        Object& object = entry->second;
        if (is_new) {
            if (std::optional<Node> mesh = part.mesh_of(given)) object.mesh = placements_.add_mesh(std::move(*mesh));
            object.components = given.child("components").children("component");
        }
        const Transform to_world = outer * transform_of(user);
        if (object.mesh) placements_.place(*object.mesh, to_world);
        for (const Element& component : object.components) place(part, component, to_world, depth + 1);
    }

    ModelSource& source_;
    const Monitor& monitor_;
    Package package_;
    Document model_;
    Placements placements_;
    std::map<std::string, Part> parts_;
    std::map<pugi::xml_node, Object> objects_;
    std::size_t component_count_ = 0;
};

}  // namespace
}  // namespace threemf

Document read_3mf(ModelSource& source, const Monitor& monitor) { return threemf::BuildReader(source, monitor).read(); }

}  // namespace lucida
