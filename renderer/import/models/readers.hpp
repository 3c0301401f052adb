// A reader turns a model file into objects with arrays, and the materials and textures that they use.
// Its nodes have no names, so they clash with nothing in a scene. All of these throw InputError or Cancelled.
#pragma once

#include "core/document.hpp"
#include "geometry/mesh.hpp"
#include "import/models/model_source.hpp"

namespace lucida {

/// The file's extension, in any letter case, picks the reader.
Document read_model(ModelSource& source, const Monitor& monitor);

Document read_obj(ModelSource& source, const Monitor& monitor);
Document read_ply(ModelSource& source, const Monitor& monitor);

/// The object that holds a mesh's arrays. Refuses a mesh without faces.
Node mesh_object(const Mesh& mesh, const Location& where);

}  // namespace lucida
