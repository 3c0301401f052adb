#pragma once

#include "core/document.hpp"
#include "geometry/shape.hpp"

namespace lucida {

/// Which material each primitive has.
class MaterialAssignment {
public:
    MaterialAssignment() = default;
    /// Shape i is that of objects[i].
    MaterialAssignment(std::span<const std::shared_ptr<const Node>> objects, std::span<const Shape> shapes,
                       std::span<const Node* const> materials);

    /// An index into the materials.
    std::uint32_t material_of(std::uint32_t shape, std::size_t primitive) const {
        const Entry& entry = entries_[shape];
        return slots_[entry.first_slot + (entry.face_slots ? entry.face_slots[primitive] : 0)];
    }

    /// All that the shape may have.
    std::span<const std::uint32_t> materials_of(std::uint32_t shape) const {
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

/// The materials that the objects use, each once, with the default one among them if any needs it.
std::vector<const Node*> used_materials(std::span<const std::shared_ptr<const Node>> objects, const Document& document);

}  // namespace lucida
