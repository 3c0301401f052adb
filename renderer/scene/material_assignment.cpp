#include "scene/material_assignment.hpp"

#include <utility>

#include <fmt/format.h>

#include "materials/material_types.hpp"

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

std::vector<const Node*> MaterialAssignment::assign(std::span<const PlacedObject> objects, const Document& document) {
    std::vector<const Node*> materials;
    std::unordered_map<NodeId, std::uint32_t> indices;
    entries_.reserve(objects.size());
    const Node* last_painter = nullptr;
    for (const PlacedObject& object : objects) {
        const Node& painter = *object.painter;
        if (std::exchange(last_painter, &painter) == &painter) {
            entries_.push_back(entries_.back());
            continue;
        }
        const std::vector<NodeId> slots = material_slots(painter);
        entries_.push_back(
            {static_cast<std::uint32_t>(slots_.size()), static_cast<std::uint32_t>(slots.size()), nullptr});
        for (const NodeId id : slots) {
            const auto [index, is_new] = indices.try_emplace(id, materials.size());
            slots_.push_back(index->second);
            if (!is_new) continue;
            const std::string_view parameter = has_own_materials(painter) ? "materials" : "material";
            materials.push_back(id == default_material().id() ? &default_material()
                                                              : &document.referenced(painter, parameter, id));
        }
    }
    return materials;
}

void MaterialAssignment::assign_faces(std::span<const PlacedObject> objects, std::span<const Shape> shapes) {
    std::unordered_map<const Mesh*, std::uint32_t> highest_slots;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        const Mesh* mesh = shapes[i].mesh.get();
        if (!mesh || mesh->face_materials.empty() || !has_own_materials(*objects[i].painter)) continue;
        const auto [highest, is_new] = highest_slots.try_emplace(mesh);
        if (is_new) highest->second = std::ranges::max(mesh->face_materials);
        if (highest->second >= entries_[i].slot_count) {
            objects[i].painter->fail("face_materials",
                                     fmt::format("face_materials has the index {}, but there are only {} materials",
                                                 highest->second, entries_[i].slot_count));
        }
        entries_[i].face_slots = mesh->face_materials.data();
    }
}

}  // namespace lucida
