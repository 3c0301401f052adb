#pragma once

#include "core/document.hpp"
#include "math/motion.hpp"

namespace lucida {

/// An object, then what it is an instance of, and so on down to a shape. Throws InputError if it has no end.
std::vector<const Node*> chain_from(const Node& object, const Document& document);

/// The number of an instance's `transforms`, or else 1.
std::size_t copies_in(const Node& object);

/// A mesh that still names a file at a commit is an instance of the object with this name, which no user can give.
std::string name_of_contents(std::string_view file);

/// One of the shapes that an object draws. Its transform would take five times the memory, so that is worked out only
/// when it is needed.
struct ObjectCopy {
    const Document* document;
    const Node* object;
    /// Counts the copies in the innermost instance first.
    std::size_t index;

    Motion motion() const;
};

}  // namespace lucida
