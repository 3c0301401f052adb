#pragma once

#include <set>
#include <span>

#include "core/document.hpp"
#include "geometry/mesh.hpp"
#include "import/models/model_source.hpp"

namespace lucida {

/// One material of an MTL file.
struct MtlEntry {
    Location where;
    /// Blender writes the inputs of its principled material under the classic names.
    bool is_from_blender = false;
    /// Its statements, checked and in the one spelling that tinyobjloader reads correctly.
    std::string text;
    /// The keyword of each statement, in that spelling, and where it is.
    std::map<std::string, Location, std::less<>> keywords;
    /// The same for the statements that were left out.
    std::map<std::string, Location> unknown;
};

/// A `usemtl` statement. The name is empty for faces that come before any.
struct MaterialUse {
    std::string_view name;
    Location where;
};

/// The MTL files of one OBJ file.
class MtlLibraries {
public:
    explicit MtlLibraries(ModelSource& source) : source_(source) {}

    /// Takes the argument of `mtllib`: one file, or several. One that is missing is a warning.
    void read_libraries(std::string_view names, const Location& named_at);

    /// Adds a material for each use, with its textures. Gives none if all would be the default one.
    Array<NodeId> add_to(Document& model, std::span<const MaterialUse> uses, const Mesh& mesh);

private:
    void read_library(const std::filesystem::path& path);

    ModelSource& source_;
    std::set<std::filesystem::path> files_;
    bool misses_a_file_ = false;
    std::map<std::string, MtlEntry, std::less<>> entries_;
};

}  // namespace lucida
