#pragma once

#include <pugixml.hpp>

#include "import/models/model_source.hpp"

namespace lucida::threemf {

/// The ZIP archive that a 3MF file is. Everything throws InputError.
class Package {
public:
    explicit Package(const ModelSource& source);

    /// A part's name may start with a slash, and be in any letter case.
    std::string read(std::string_view part);
    pugi::xml_document read_xml(std::string_view part);
    Location place_of(std::string_view part) const;

private:
    Location where_;
    std::string contents_;
    std::unique_ptr<void, void (*)(void*)> zip_;
};

/// Without the prefix of its namespace, which each file chooses for itself.
std::string_view local_name(std::string_view name);

/// A view of an XML element, whose errors name it.
struct Element {
    pugi::xml_node node;
    const Location* where;

    std::string_view name() const { return local_name(node.name()); }
    /// Empty if there is no such attribute.
    std::string_view text(std::string_view attribute) const;
    double number(std::string_view attribute) const;
    std::uint32_t index(std::string_view attribute) const;
    std::uint32_t index(std::string_view attribute, std::uint32_t fallback) const;
    /// One that is absent has no attributes and no children.
    Element child(std::string_view child_name) const;
    /// An empty name stands for any.
    std::vector<Element> children(std::string_view child_name = {}) const;

    [[noreturn]] void fail(std::string_view attribute, std::string_view fault) const;
};

}  // namespace lucida::threemf
