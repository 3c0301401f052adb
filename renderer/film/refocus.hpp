// Makes the picture of a thin lens from the views of a light field.
#pragma once

#include <optional>

#include "core/error.hpp"
#include "image/picture.hpp"

namespace lucida {

/// What is left out is as the light field's camera had it.
struct Focusing {
    std::optional<double> focus_distance;
    std::optional<double> aperture_radius;
};

/// The result has the size of one view. Throws InputError if the metadata of `field`, which comes from `where`, is not
/// that of a whole light field, or if the lens does not fit it.
Picture refocus(const Picture& field, const Focusing& focusing, const Location& where);

}  // namespace lucida
