#include <algorithm>
#include <numeric>

#include <draco/io/ply_reader.h>
#include <fmt/format.h>

#include "import/models/material_builder.hpp"
#include "import/models/ply_check.hpp"
#include "import/models/ply_header.hpp"
#include "import/models/readers.hpp"

namespace lucida {
namespace {

using draco::PlyElement;
using draco::PlyProperty;
using Names = std::initializer_list<const char*>;

draco::PlyReader parse(std::string given, const ModelSource& source, const Monitor& monitor) {
    const std::string contents = checked_ply(std::move(given), source.where());
    monitor.throw_if_cancelled();
    draco::DecoderBuffer buffer;
    buffer.Init(contents.data(), contents.size());
    draco::PlyReader ply;
    if (!ply.Read(&buffer).ok()) throw InputError(source.where(), "the data holds text that is not a plain number");
    monitor.throw_if_cancelled();
    return ply;
}

/// Calls `use` with a pointer to the property's values, in their own type.
void with_values(const PlyProperty& property, const auto& use) {
    const void* values = property.GetDataEntryAddress(0);
    switch (property.data_type()) {
        case draco::DT_INT8: return use(static_cast<const std::int8_t*>(values));
        case draco::DT_UINT8: return use(static_cast<const std::uint8_t*>(values));
        case draco::DT_INT16: return use(static_cast<const std::int16_t*>(values));
        case draco::DT_UINT16: return use(static_cast<const std::uint16_t*>(values));
        case draco::DT_INT32: return use(static_cast<const std::int32_t*>(values));
        case draco::DT_UINT32: return use(static_cast<const std::uint32_t*>(values));
        case draco::DT_FLOAT32: return use(static_cast<const float*>(values));
        default: return use(static_cast<const double*>(values));
    }
}

template <class T>
std::vector<T> with_room_for(std::size_t size) {
    std::vector<T> elements;
    elements.reserve(size + Array<T>::padding);
    return elements;
}

/// Takes a mesh out of the parsed elements. Errors count vertices and faces from 0, as the file's indices do.
class MeshMaker {
public:
    MeshMaker(const PlyElement& vertices, const PlyElement& faces, ModelSource& source)
        : vertices_(vertices), faces_(faces), source_(source) {}

    /// Of the vertices alone.
    Node make_points() const {
        Node points = make_node(Kind::object, "points", source_.where());
        points.set("positions", positions(), source_.where());
        if (const auto colors = colors_of(vertices_, "vertex"); !colors.empty()) points.set("colors", colors);
        if (const auto radii = vertex_values({"radius"}); !radii.empty()) points.set("radii", radii, source_.where());
        return points;
    }

    Mesh make() {
        Mesh mesh;
        mesh.positions = positions();
        mesh.normals.values = vertex_values({"nx", "ny", "nz"});
        for (const Names names :
             {Names{"s", "t"}, {"u", "v"}, {"texture_u", "texture_v"}, {"texture_s", "texture_t"}}) {
            if (mesh.uvs.values.empty()) mesh.uvs.values = vertex_values(names);
        }

        const PlyProperty* corners = face_list({"vertex_indices", "vertex_index"});
        if (!corners) fail("the faces need the list vertex_indices");
        const std::size_t corner_count = choose_faces(*corners);
        if (corner_count != 3 * kept_faces_.size()) mesh.face_sizes = face_sizes(*corners);
        mesh.indices = indices(*corners, corner_count);
        if (const PlyProperty* uvs = face_list({"texcoord"})) mesh.uvs = corner_uvs(*uvs, *corners, corner_count);

        mesh.colors.values = colors_of(vertices_, "vertex");
        if (mesh.colors.values.empty()) mesh.colors = face_colors(*corners);
        return mesh;
    }

private:
    [[noreturn]] void fail(std::string_view cause) const { throw InputError(source_.where(), cause); }

    float checked(double number, std::string_view element, std::size_t entry, std::string_view property) const {
        if (abs(number) <= largest_number) return static_cast<float>(number);
        // Programs write NaN for a normal or a UV that they could not find.
        if (std::isnan(number) && property != "x" && property != "y" && property != "z") return 0;
        fail(fmt::format("{} {}: {} must be a number from {} to {}, not {}", element, entry, property, -largest_number,
                         largest_number, number));
    }

    Array<float> vertex_values(Names names) const { return values_of(vertices_, "vertex", names); }

    Array<float> positions() const {
        Array<float> values = vertex_values({"x", "y", "z"});
        if (values.empty()) fail("the vertices need the properties x, y and z");
        return values;
    }

    /// Empty unless the element has all the properties.
    Array<float> values_of(const PlyElement& element, std::string_view title, Names names) const {
        for (const char* name : names) {
            const PlyProperty* property = element.GetPropertyByName(name);
            if (!property || property->is_list()) return {};
        }
        const std::size_t count = element.num_entries();
        auto result = with_room_for<float>(count * names.size());
        result.resize(count * names.size());
        for (std::size_t column = 0; const std::string_view name : names) {
            with_values(*element.GetPropertyByName(std::string(name)), [&](const auto* values) {
                for (std::size_t entry = 0; entry < count; ++entry) {
                    result[entry * names.size() + column] = checked(values[entry], title, entry, name);
                }
            });
            ++column;
        }
        return Array(std::move(result));
    }

    Array<float> colors_of(const PlyElement& element, std::string_view title) const {
        for (const Names names :
             {Names{"red", "green", "blue"}, {"diffuse_red", "diffuse_green", "diffuse_blue"}, {"r", "g", "b"}}) {
            const Array<float> colors = values_of(element, title, names);
            if (colors.empty()) continue;
            const draco::DataType type = element.GetPropertyByName(*names.begin())->data_type();
            const bool is_fraction = !draco::IsDataTypeIntegral(type) && std::ranges::max(colors) <= 2;
            return linear_colors(colors, is_fraction ? 1 : type == draco::DT_UINT16 ? 65535 : 255);
        }
        return {};
    }

    MeshAttribute face_colors(const PlyProperty& corners) const {
        const Array<float> colors = colors_of(faces_, "face");
        if (colors.empty()) return {};
        std::vector<std::uint32_t> faces;
        for (const int face : kept_faces_) faces.insert(faces.end(), corners.GetListEntryNumValues(face), face);
        return {colors, Array(std::move(faces))};
    }

    const PlyProperty* face_list(Names names) const {
        for (const char* name : names) {
            if (const PlyProperty* list = faces_.GetPropertyByName(name); list && list->is_list()) return list;
        }
        return nullptr;
    }

    /// Returns the number of their corners.
    std::size_t choose_faces(const PlyProperty& corners) {
        std::size_t corner_count = 0;
        kept_faces_.reserve(faces_.num_entries());
        for (int face = 0; face < faces_.num_entries(); ++face) {
            const std::int64_t size = corners.GetListEntryNumValues(face);
            if (size > most_face_corners) {
                fail(fmt::format("face {} has {} corners, and the limit is {}", face, size, most_face_corners));
            }
            if (size < 3) continue;
            kept_faces_.push_back(face);
            corner_count += size;
        }
        if (std::ssize(kept_faces_) < faces_.num_entries()) {
            source_.warn(source_.where(), "faces of fewer than three corners are left out");
        }
        return corner_count;
    }

    Array<std::uint32_t> face_sizes(const PlyProperty& corners) const {
        auto sizes = with_room_for<std::uint32_t>(kept_faces_.size());
        for (const int face : kept_faces_) sizes.push_back(corners.GetListEntryNumValues(face));
        return Array(std::move(sizes));
    }

    Array<std::uint32_t> indices(const PlyProperty& corners, std::size_t corner_count) const {
        auto result = with_room_for<std::uint32_t>(corner_count);
        const double vertex_count = vertices_.num_entries();
        with_values(corners, [&](const auto* values) {
            for (const int face : kept_faces_) {
                for (const double index :
                     std::span(values + corners.GetListEntryOffset(face), corners.GetListEntryNumValues(face))) {
                    const bool is_vertex =
                        index >= 0 && index < vertex_count && static_cast<std::uint32_t>(index) == index;
                    if (!is_vertex) {
                        fail(fmt::format("face {}: vertex index {} is out of range: there are {} vertices", face, index,
                                         vertex_count));
                    }
                    result.push_back(static_cast<std::uint32_t>(index));
                }
            }
        });
        return Array(std::move(result));
    }

    /// A face with an empty list has no texture.
    MeshAttribute corner_uvs(const PlyProperty& uvs, const PlyProperty& corners, std::size_t corner_count) const {
        auto result = with_room_for<float>(2 * corner_count);
        with_values(uvs, [&](const auto* values) {
            for (const int face : kept_faces_) {
                const std::int64_t given = uvs.GetListEntryNumValues(face);
                const std::int64_t needed = 2 * corners.GetListEntryNumValues(face);
                if (given != 0 && given != needed) {
                    fail(fmt::format("face {}: texcoord has {} numbers instead of {}", face, given, needed));
                }
                for (const double number : std::span(values + uvs.GetListEntryOffset(face), given)) {
                    result.push_back(checked(number, "face", face, "texcoord"));
                }
                result.resize(result.size() + needed - given);
            }
        });
        auto in_order = with_room_for<std::uint32_t>(corner_count);
        in_order.resize(corner_count);
        std::iota(in_order.begin(), in_order.end(), 0);
        return {Array(std::move(result)), Array(std::move(in_order))};
    }

    const PlyElement& vertices_;
    const PlyElement& faces_;
    ModelSource& source_;
    std::vector<int> kept_faces_;
};

/// Nothing if the default material will do.
std::optional<NodeId> add_material(Document& model, const Node& mesh, const PlyHeader& header, ModelSource& source) {
    MaterialBuilder builder(model);
    if (mesh.is_set("uvs") && header.textures.size() == 1) {
        Node texture = make_node(Kind::texture, "image", source.where());
        texture.set("image", source.require("image", header.textures.front(), source.where()).string());
        return builder.add(make_node(Kind::material, "diffuse").set("color", builder.add(std::move(texture))));
    }
    if (header.textures.size() > 1) source.warn(source.where(), "it has several textures, which are left out");
    return mesh.is_set("colors") ? std::optional(builder.plain_material(true)) : std::nullopt;
}

}  // namespace

Document read_ply(ModelSource& source, const Monitor& monitor) {
    std::string contents = source.contents();
    TextCursor text(contents, source.where());
    const PlyHeader header = read_ply_header(text);
    const draco::PlyReader ply = parse(std::move(contents), source, monitor);
    const PlyElement* vertices = ply.GetElementByName("vertex");
    const PlyElement* faces = ply.GetElementByName("face");
    if (ply.GetElementByName("tristrips")) throw InputError(source.where(), "triangle strips are not supported");

    if (!vertices || vertices->num_entries() == 0) throw InputError(source.where(), "the file has no vertices");
    Document model;
    if (!faces || faces->num_entries() == 0) {
        Node points = MeshMaker(*vertices, PlyElement("face", 0), source).make_points();
        if (points.is_set("colors") && source.wants_materials())
            points.set("material", MaterialBuilder(model).plain_material(true));
        model.put(std::move(points));
        return model;
    }
    Node object = mesh_object(MeshMaker(*vertices, *faces, source).make(), source.where());
    const auto material = source.wants_materials() ? add_material(model, object, header, source) : std::nullopt;
    if (material) object.set("materials", Array<NodeId>({*material}));
    model.put(std::move(object));
    return model;
}

}  // namespace lucida
