#include "scene/material_assignment.hpp"

#include <unordered_set>

#include <fmt/format.h>

#include "materials/shader.hpp"

namespace lucida {
namespace {

const Node& default_material() {
    static const MaterialType type = diffuse_material();
    static const Node node(type);
    return node;
}

bool has_own_materials(const Node& object) {
    return !object.is_set("material") && object.is_set("materials") && !object.get<Array<NodeId>>("materials").empty();
}

std::vector<NodeId> material_slots(const Node& object) {
    if (object.is_set("material")) return {object.get<NodeId>("material")};
    if (!has_own_materials(object)) return {default_material().id()};
    const auto& own = object.get<Array<NodeId>>("materials");
    return {own.begin(), own.end()};
}

}  // namespace

MaterialAssignment::MaterialAssignment(std::span<const std::shared_ptr<const Node>> objects,
                                       std::span<const Shape> shapes, std::span<const Node* const> materials) {
    std::unordered_map<NodeId, std::uint32_t> indices;
    for (const Node* material : materials) indices.try_emplace(material->id(), indices.size());
    std::unordered_map<const Mesh*, std::uint32_t> highest_slots;

    for (std::size_t i = 0; i < objects.size(); ++i) {
        const std::vector<NodeId> slots = material_slots(*objects[i]);
        Entry& entry = entries_.emplace_back(static_cast<std::uint32_t>(slots_.size()),
                                             static_cast<std::uint32_t>(slots.size()), nullptr);
        for (const NodeId id : slots) slots_.push_back(indices.at(id));
        if (!has_own_materials(*objects[i]) || shapes[i].mesh->face_materials.empty()) continue;

        const Mesh& mesh = *shapes[i].mesh;
        const auto [highest, is_new] = highest_slots.try_emplace(&mesh);
        if (is_new) highest->second = std::ranges::max(mesh.face_materials);
        if (highest->second >= slots.size()) {
            objects[i]->fail("face_materials",
                             fmt::format("face_materials has the index {}, but there are only {} materials",
                                         highest->second, slots.size()));
        }
        entry.face_slots = mesh.face_materials.data();
    }
}

std::vector<const Node*> used_materials(std::span<const std::shared_ptr<const Node>> objects,
                                        const Document& document) {
    std::vector<const Node*> materials;
    std::unordered_set<NodeId> seen;
    for (const auto& object : objects) {
        const std::string_view parameter = has_own_materials(*object) ? "materials" : "material";
        for (const NodeId id : material_slots(*object)) {
            if (!seen.insert(id).second) continue;
            materials.push_back(id == default_material().id() ? &default_material()
                                                              : &document.referenced(*object, parameter, id));
        }
    }
    return materials;
}

}  // namespace lucida
