#pragma once

#include "core/document.hpp"

namespace lucida {

/// Whether most of the light of a model's emitters falls on the model, as in a room. A part that merely glows, such as
/// a headlight, would leave the rest in the dark.
bool is_lit_by_its_lamps(const Document& model);

}  // namespace lucida
