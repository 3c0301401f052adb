#pragma once

#include "geometry/shape.hpp"
#include "scene/placed_objects.hpp"

namespace lucida {

/// Which material each primitive has.
class MaterialAssignment {
public:
    /// Shape i is objects[i]. Returns the materials that they use, each once, with the default one if any needs it.
    std::vector<const Node*> assign(std::span<const PlacedObject> objects, const Document& document);
    /// Call it when the objects' meshes are triangulated.
    void assign_faces(std::span<const PlacedObject> objects, std::span<const Shape> shapes);

    /// An index into the materials.
    std::uint32_t material_of(std::uint32_t shape, std::size_t primitive) const {
        const Entry& entry = entries_[shape];
        return slots_[entry.first_slot + (entry.face_slots ? entry.face_slots[primitive] : 0)];
    }

    /// All that the shape may have.
    std::span<const std::uint32_t> materials_of(std::size_t shape) const {
        return {&slots_[entries_[shape].first_slot], entries_[shape].slot_count};
    }

private:
    struct Entry {
        std::uint32_t first_slot;
        std::uint32_t slot_count;
        /// Null if all faces have the first.
        const std::uint32_t* face_slots;
    };

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> slots_;
};

}  // namespace lucida
