#include "import/3mf/part.hpp"

#include <charconv>

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>

#include "import/models/readers.hpp"

namespace lucida::threemf {
namespace {

void check_extensions(const Element& root) {
    for (const std::string& prefix : OIIO::Strutil::splits(root.text("requiredextensions"))) {
        const std::string_view name = root.node.attribute(("xmlns:" + prefix).c_str()).value();
        if (name.ends_with("/material/2015/02") || name.ends_with("/production/2015/06")) continue;
        throw InputError(*root.where, "the file requires an extension that is not supported: " +
                                          in_quotes(name.empty() ? prefix : name));
    }
}

/// Each is #RRGGBB, or #RRGGBBAA with an alpha that says how it mixes with other inks.
Array<float> colors_of(std::span<const Element> entries, std::string_view attribute) {
    std::vector<float> srgb;
    for (const Element& entry : entries) {
        const std::string_view text = entry.text(attribute);
        std::uint32_t color = 0;
        const bool is_color = (text.size() == 7 || text.size() == 9) && text.front() == '#' &&
                              std::from_chars(&text[1], &text[1] + 6, color, 16).ptr == &text[1] + 6;
        if (!is_color) entry.fail(attribute, "must be a colour such as #FF8000");
        for (const int shift : {16, 8, 0}) srgb.push_back(static_cast<float>(color >> shift & 0xff));
    }
    return linear_colors(srgb, 255);
}

Array<float> numbers_of(std::span<const Element> entries, std::initializer_list<std::string_view> attributes) {
    std::vector<float> numbers;
    numbers.reserve(entries.size() * attributes.size() + Array<float>::padding);
    for (const Element& entry : entries) {
        for (const std::string_view attribute : attributes)
            numbers.push_back(static_cast<float>(entry.number(attribute)));
    }
    return Array(std::move(numbers));
}

std::string wrap_of(std::string_view style) {
    return style == "mirror" ? "mirror" : style == "clamp" || style == "none" ? "clamp" : "repeat";
}

/// Gathers the values of the corners of one mesh from several groups. The first value is for corners without one.
class CornerValues {
public:
    explicit CornerValues(std::size_t components) : components_(components), values_(components) {}

    void add(const float* value) {
        if (!value) return indices_.push_back(0);
        const auto [entry, is_new] = known_.try_emplace(value, values_.size() / components_);
        if (is_new) values_.insert(values_.end(), value, value + components_);
        indices_.push_back(entry->second);
    }

    MeshAttribute finish() && {
        if (known_.empty()) return {};
        return {Array(std::move(values_)), Array(std::move(indices_))};
    }

private:
    std::size_t components_;
    std::vector<float> values_;
    std::vector<std::uint32_t> indices_;
    std::unordered_map<const float*, std::uint32_t> known_;
};

}  // namespace

/// Gives the triangles of one object their colours, UVs and materials.
class Part::Painter {
public:
    Painter(Part& part, const Element& object) : part_(part), object_(object) {}

    /// A triangle without `p1` is painted as its object is.
    void add(const Element& triangle) {
        const bool is_own = !triangle.text("p1").empty();
        const Element& owner = is_own && !triangle.text("pid").empty() ? triangle : object_;
        const Group* group = owner.text("pid").empty() ? nullptr : part_.group(owner);
        const Element& chooser = is_own ? triangle : object_;
        const std::uint32_t first = chooser.index(is_own ? "p1" : "pindex", 0);
        for (const std::string_view corner : {"p1", "p2", "p3"}) {
            const std::string_view attribute = is_own ? corner : "pindex";
            const std::size_t start =
                chooser.index(attribute, first) * std::size_t{group && group->is_texture ? 2U : 4U};
            if (group && start >= group->values.size()) chooser.fail(attribute, "is out of range");
            colors_.add(group && !group->is_texture ? &group->values[start] : nullptr);
            uvs_.add(group && group->is_texture ? &group->values[start] : nullptr);
        }
        const auto [slot, is_new] = slots_.try_emplace(group, materials_.size());
        if (is_new) materials_.push_back(group ? group->material : part_.builder_.plain_material(false));
        face_materials_.push_back(slot->second);
    }

    Node finish(Mesh mesh) && {
        mesh.colors = std::move(colors_).finish();
        mesh.uvs = std::move(uvs_).finish();
        if (materials_.size() > 1) mesh.face_materials = Array(std::move(face_materials_));
        return mesh_object(mesh, part_.source_.where()).set("materials", Array(std::move(materials_)));
    }

private:
    Part& part_;
    const Element& object_;
    CornerValues colors_{4}, uvs_{2};
    std::map<const Group*, std::uint32_t> slots_;
    std::vector<NodeId> materials_;
    std::vector<std::uint32_t> face_materials_;
};

Part::Part(Package& package, std::string_view name, ModelSource& source, Document& model)
    : package_(package),
      source_(source),
      builder_(model),
      where_(package.place_of(name)),
      xml_(package.read_xml(name)) {
    check_extensions(root());
    for (const Element& element : root().child("resources").children()) {
        if (!element.text("id").empty()) resources_.emplace(element.index("id"), element);
    }
}

Element Part::resource(const Element& user, std::string_view attribute) const {
    const auto found = resources_.find(user.index(attribute));
    if (found == resources_.end()) user.fail(attribute, "points to nothing");
    return found->second;
}

std::optional<Node> Part::mesh_of(const Element& object) {
    const Array<float> positions =
        numbers_of(object.child("mesh").child("vertices").children("vertex"), {"x", "y", "z"});
    std::vector<std::uint32_t> indices;
    Painter painter(*this, object);
    for (const Element& triangle : object.child("mesh").child("triangles").children("triangle")) {
        for (const std::string_view corner : {"v1", "v2", "v3"}) {
            if (indices.emplace_back(triangle.index(corner)) >= positions.size() / 3)
                triangle.fail(corner, "is out of range");
        }
        if (source_.wants_materials()) painter.add(triangle);
    }
    if (indices.empty()) return std::nullopt;
    const Mesh mesh{.positions = positions, .indices = Array(std::move(indices))};
    return source_.wants_materials() ? std::move(painter).finish(mesh) : mesh_object(mesh, source_.where());
}

const Part::Group* Part::group(const Element& user) {
    const auto [entry, is_new] = groups_.try_emplace(user.index("pid"));
    Group& found = entry->second;
    if (!is_new) return found.material == NodeId{} ? nullptr : &found;

    const Element given = resource(user, "pid");
    if (given.name() == "basematerials") {
        found = {colors_of(given.children("base"), "displaycolor"), false, builder_.plain_material(true)};
    } else if (given.name() == "colorgroup") {
        found = {colors_of(given.children("color"), "color"), false, builder_.plain_material(true)};
    } else if (given.name() == "texture2dgroup") {
        found = {numbers_of(given.children("tex2coord"), {"u", "v"}), true,
                 textured_material(resource(given, "texid"))};
    } else {
        source_.warn(source_.where(), fmt::format("faces that {} paint are the default grey", in_quotes(given.name())));
        return nullptr;
    }
    return &found;
}

NodeId Part::textured_material(const Element& texture) {
    NodeId& material = textured_materials_[texture.node];
    if (material != NodeId{}) return material;
    const std::string contents = package_.read(texture.text("path"));
    const std::span bytes = std::as_bytes(std::span(contents));
    Node image = make_node(Kind::texture, "image", package_.place_of(texture.text("path")));
    image.set("data", Array(std::vector(bytes.begin(), bytes.end())));
    image.set("wrap_u", wrap_of(texture.text("tilestyleu"))).set("wrap_v", wrap_of(texture.text("tilestylev")));
    if (texture.text("filter") == "nearest") image.set("filter", std::string("nearest"));
    return material = builder_.add(make_node(Kind::material, "diffuse").set("color", builder_.add(std::move(image))));
}

}  // namespace lucida::threemf
