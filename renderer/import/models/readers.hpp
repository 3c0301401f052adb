// A reader turns a model file into objects with arrays, the materials and textures that they use, and any
// lights and camera.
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
Document read_stl(ModelSource& source, const Monitor& monitor);
Document read_3mf(ModelSource& source, const Monitor& monitor);
Document read_gltf(ModelSource& source, const Monitor& monitor);

/// Takes an extension in lower case, with its dot.
bool is_assimp_format(const std::string& extension);
Document read_with_assimp(ModelSource& source, const Monitor& monitor);

[[noreturn]] void fail_as_faceless(const Location& where);

/// The object that holds a mesh's arrays. Refuses a mesh without faces.
Node mesh_object(const Mesh& mesh, const Location& where);

}  // namespace lucida
