#pragma once

#include "core/document.hpp"

namespace lucida {

/// Whether an object that names a file changes the shapes in it, by operations or by drawing them as points.
bool reshapes_model(const Node& user);

/// Whether the parameter is one by which it may do so.
bool is_reshaping(std::string_view parameter);

/// The model with objects of its own, which have those of the user's settings. All arrays are shared.
Document model_variant(const Document& model, const Node& user);

}  // namespace lucida
