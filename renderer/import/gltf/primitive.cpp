#include "import/gltf/primitive.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "import/gltf/draco_mesh.hpp"

namespace lucida::gltf {
namespace {

enum Mode : std::uint8_t { triangles = 4, triangle_strip = 5, triangle_fan = 6 };

std::vector<std::uint32_t> as_triangles(std::vector<std::uint32_t> corners, std::size_t mode) {
    if (mode == triangles) return corners;
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == triangle_fan) {
            indices.insert(indices.end(), {corners[i + 1], corners[i + 2], corners[0]});
        } else {
            indices.insert(indices.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        }
    }
    return indices;
}

Array<float> with_alpha(const Table<float>& rgb) {
    std::vector<float> rgba(4 * rgb.count(), 1);
    for (std::size_t i = 0; i < rgb.count(); ++i) std::copy_n(&rgb.numbers[3 * i], 3, &rgba[4 * i]);
    return Array(std::move(rgba));
}

class PrimitiveReader {
public:
    PrimitiveReader(Asset& asset, const Field& primitive, const Pose& pose, SharedArrays& shared)
        : asset_(asset), primitive_(primitive), attributes_(primitive["attributes"]), pose_(pose), shared_(shared) {
        if (compression_) draco_.emplace(asset, compression_);
    }

    Mesh read(std::size_t mode) {
        if (!pose_.joints.empty()) blend_joints();
        Mesh mesh{.positions = attribute("POSITION", 3, 3)};
        const std::size_t count = mesh.positions.size() / 3;
        const auto add = [&](MeshAttribute& target, const std::string& name, std::size_t least,
                             std::size_t components) {
            if (!attributes_[name]) return;
            target.values = attribute(name, least, components);
            if (target.values.size() != count * components) attributes_[name].fail("has another count than POSITION");
        };
        add(mesh.normals, "NORMAL", 3, 3);
        if (attributes_["NORMAL"]) add(mesh.tangents, "TANGENT", 4, 4);
        add(mesh.colors, "COLOR_0", 3, 4);
        for (int set = 0; MeshAttribute* uvs : {&mesh.uvs, &mesh.uvs1, &mesh.uvs2, &mesh.uvs3}) {
            add(*uvs, fmt::format("TEXCOORD_{}", set++), 2, 2);
        }
        mesh.indices = Array(draco_ ? draco_->indices() : as_triangles(corners(count), mode));
        if (mesh.indices.size() % 3 != 0) primitive_.fail("has a number of corners that is no multiple of 3");
        if (!mesh.indices.empty() && std::ranges::max(mesh.indices) >= count) {
            primitive_.fail(fmt::format("has the index {}, but {} vertices", std::ranges::max(mesh.indices), count));
        }
        return mesh;
    }

private:
    std::vector<std::uint32_t> corners(std::size_t vertex_count) {
        if (primitive_["indices"]) return read_indices(asset_, primitive_["indices"]);
        std::vector<std::uint32_t> in_order(vertex_count);
        std::iota(in_order.begin(), in_order.end(), 0);
        return in_order;
    }

    Table<float> stored(const std::string& name, std::size_t least, std::size_t most) {
        const Field id = compression_["attributes"][name];
        if (!draco_ || !id) return read_floats(asset_, attributes_[name], least, most);
        return draco_->attribute(id, asset_["accessors"].at(attributes_[name])["normalized"].flag(false), least, most);
    }

    /// Many primitives may index one large accessor.
    Array<float> attribute(const std::string& name, std::size_t least, std::size_t components) {
        const bool is_morphed = std::ranges::any_of(pose_.weights, [](double weight) { return weight != 0; });
        if (draco_ || is_morphed || !skin_.empty()) return posed(name, least, components);
        Array<float>& array = shared_[{name, attributes_[name].whole()}];
        if (array.empty()) array = posed(name, least, components);
        return array;
    }

    Array<float> posed(const std::string& name, std::size_t least, std::size_t components) {
        Table<float> table = stored(name, least, components);
        morph(name, table);
        if (!skin_.empty() && (name == "POSITION" || name == "NORMAL" || name == "TANGENT")) skin(name, table);
        // Exporters write NaN for the tangents and normals of faces without area.
        if (name != "POSITION") std::ranges::replace_if(table.numbers, [](float x) { return !std::isfinite(x); }, 0.0F);
        if (name.starts_with("TEXCOORD")) {
            for (std::size_t v = 1; v < table.numbers.size(); v += 2) table.numbers[v] = 1 - table.numbers[v];
        }
        return table.components < components ? with_alpha(table) : Array(std::move(table.numbers));
    }

    void morph(const std::string& name, Table<float>& table) {
        const std::vector<Field> targets = primitive_["targets"].items();
        for (std::size_t target = 0; target < std::min(targets.size(), pose_.weights.size()); ++target) {
            const Field index = targets[target][name];
            const auto weight = static_cast<float>(pose_.weights[target]);
            if (weight == 0 || !index) continue;
            const Table<float> shift = read_floats(asset_, index, 2, table.components);
            if (shift.count() != table.count()) index.fail("has another count than the attribute that it changes");
            for (std::size_t i = 0; i < shift.numbers.size(); ++i) {
                table.numbers[i / shift.components * table.components + i % shift.components] +=
                    weight * shift.numbers[i];
            }
        }
    }

    /// Gives each vertex the weighted mean of its joints' transforms.
    void blend_joints() {
        std::vector<double> totals;
        for (int set = 0; attributes_[fmt::format("JOINTS_{}", set)]; ++set) {
            const Table<float> joints = stored(fmt::format("JOINTS_{}", set), 4, 4);
            const Table<float> weights = stored(fmt::format("WEIGHTS_{}", set), 4, 4);
            if (set == 0) skin_.resize(joints.count());
            totals.resize(skin_.size());
            if (joints.count() != skin_.size() || weights.count() != skin_.size()) fail_skin();
            for (std::size_t i = 0; i < joints.numbers.size(); ++i) {
                const double weight = weights.numbers[i];
                const double joint = joints.numbers[i];
                if (weight == 0) continue;
                const bool is_joint = joint >= 0 && joint < static_cast<double>(pose_.joints.size());
                if (!is_joint) fail_skin();
                const Transform& pull = pose_.joints[static_cast<std::size_t>(joint)];
                Transform& mean = skin_[i / 4];
                const double share = weight / (totals[i / 4] += weight);
                mean = {mix(mean.x, pull.x, share), mix(mean.y, pull.y, share), mix(mean.z, pull.z, share),
                        mix(mean.origin, pull.origin, share)};
            }
        }
        for (std::size_t vertex = 0; vertex < skin_.size(); ++vertex) {
            if (totals[vertex] == 0) skin_[vertex] = pose_.joints.front();
        }
    }

    void skin(const std::string& name, Table<float>& table) const {
        if (table.count() != skin_.size()) fail_skin();
        const Transform* map = skin_.data();
        for (std::size_t i = 0; i < table.numbers.size(); i += table.components, ++map) {
            const Vector3d given{table.numbers[i], table.numbers[i + 1], table.numbers[i + 2]};
            const Vector3d moved = name == "POSITION"
                                       ? map->point(given)
                                       : normalize((name == "NORMAL" ? map->cofactors() : *map).vector(given));
            for (int axis = 0; axis < 3; ++axis) table.numbers[i + axis] = static_cast<float>(moved[axis]);
        }
    }

    [[noreturn]] void fail_skin() const { attributes_.fail("has joints or weights that do not fit its skin"); }

    Asset& asset_;
    const Field& primitive_;
    Field attributes_;
    Field compression_ = primitive_["extensions"]["KHR_draco_mesh_compression"];
    const Pose& pose_;
    SharedArrays& shared_;
    std::optional<DracoMesh> draco_;
    /// One for each vertex, if the primitive is skinned.
    std::vector<Transform> skin_;
};

}  // namespace

Mesh read_primitive(Asset& asset, const Field& primitive, const Pose& pose, SharedArrays& shared) {
    const std::size_t mode = primitive["mode"].whole(triangles);
    if (mode > triangle_fan) primitive["mode"].fail("must be from 0 to 6");
    if (mode < triangles) asset.warn("points and lines are left out");
    if (mode < triangles || !primitive["attributes"]["POSITION"]) return {};
    return PrimitiveReader(asset, primitive, pose, shared).read(mode);
}

}  // namespace lucida::gltf
