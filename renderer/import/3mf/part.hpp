#pragma once

#include "import/3mf/package.hpp"
#include "import/models/material_builder.hpp"

namespace lucida::threemf {

/// One XML file of a package, with the objects, colours and textures in it. Everything throws InputError.
class Part {
public:
    /// Refuses a part that needs an extension that we lack. Materials are added to `model`.
    Part(Package& package, std::string_view name, ModelSource& source, Document& model);
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    ~Part() = default;

    Element root() const { return {xml_.document_element(), &where_}; }
    /// What an attribute of `user` points to.
    Element resource(const Element& user, std::string_view attribute) const;
    /// The mesh of an object, with its materials. Nothing if it has no triangles.
    std::optional<Node> mesh_of(const Element& object);

private:
    /// What triangles are painted with: colours, or places on a texture.
    struct Group {
        /// Four numbers for each colour, or two for each place.
        Array<float> values;
        bool is_texture = false;
        NodeId material{};
    };
    class Painter;

    /// Null for a sort of group that is not read.
    const Group* group(const Element& user);
    NodeId textured_material(const Element& texture);

    Package& package_;
    ModelSource& source_;
    MaterialBuilder builder_;
    Location where_;
    pugi::xml_document xml_;
    std::map<std::uint32_t, Element> resources_;
    std::map<std::uint32_t, Group> groups_;
    std::map<pugi::xml_node, NodeId> textured_materials_;
};

}  // namespace lucida::threemf
