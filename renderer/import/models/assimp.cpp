// The formats that have no reader of their own.
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "import/models/assimp_materials.hpp"
#include "import/models/placements.hpp"
#include "import/models/readers.hpp"

namespace lucida {
namespace {

/// Assimp's other readers are little used, and some drop objects without a word.
constexpr auto checked_formats = std::to_array<std::string_view>({".fbx", ".dae", ".3ds", ".off", ".x"});

/// The first `components` numbers of each value. Empty if `values` is null.
template <class Vector>
Array<float> numbers_of(const Vector* values, unsigned count, unsigned components) {
    std::vector<float> numbers;
    for (const Vector& value : std::span(values, values ? count : 0)) {
        // Assimp marks what a vertex lacks with NaN.
        for (unsigned i = 0; i < components; ++i) numbers.push_back(std::isnan(value[i]) ? 0 : value[i]);
    }
    return Array(std::move(numbers));
}

Mesh mesh_of(const aiMesh& given, ModelSource& source) {
    std::vector<std::uint32_t> indices;
    std::vector<std::uint32_t> sizes;
    for (const aiFace& face : std::span(given.mFaces, given.mNumFaces)) {
        if (face.mNumIndices < 3) continue;
        indices.insert(indices.end(), face.mIndices, face.mIndices + face.mNumIndices);
        sizes.push_back(face.mNumIndices);
    }
    if (sizes.size() < given.mNumFaces) source.warn(source.where(), "points and lines are left out");

    Mesh mesh{.positions = numbers_of(given.mVertices, given.mNumVertices, 3)};
    if (indices.size() != 3 * sizes.size()) mesh.face_sizes = Array(std::move(sizes));
    mesh.indices = Array(std::move(indices));
    mesh.normals.values = numbers_of(given.mNormals, given.mNumVertices, 3);
    mesh.colors.values = linear_colors(numbers_of(given.mColors[0], given.mNumVertices, 3), 1);
    for (std::size_t set = 0; MeshAttribute* uvs : {&mesh.uvs, &mesh.uvs1, &mesh.uvs2, &mesh.uvs3}) {
        uvs->values = numbers_of(given.mTextureCoords[set++], given.mNumVertices, 2);
    }
    return mesh;
}

Transform transform_of(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

const aiScene& import_scene(Assimp::Importer& importer, const ModelSource& source) {
    // Assimp would scale an FBX's UVs about the middle of the image, so its textures keep their transforms.
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_GenUVCoords | aiProcess_GlobalScale |
                           (source.extension() == ".fbx" ? 0U : unsigned{aiProcess_TransformUVCoords});
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const std::string contents = source.is_in_memory() ? source.contents() : "";
    const aiScene* scene = source.is_in_memory() ? importer.ReadFileFromMemory(contents.data(), contents.size(), steps,
                                                                               source.extension().c_str() + 1)
                                                 : importer.ReadFile(source.path().string(), steps);
    if (!scene || !scene->mRootNode) {
        throw InputError(source.where(), "cannot read the model: " + in_quotes(importer.GetErrorString()));
    }
    return *scene;
}

}  // namespace

bool is_assimp_format(const std::string& extension) {
    return extension.size() > 1 && Assimp::Importer().IsExtensionSupported(extension.c_str());
}

Document read_with_assimp(ModelSource& source, const Monitor& monitor) {
    Assimp::Importer importer;
    const aiScene& scene = import_scene(importer, source);
    if (scene.HasLights() || scene.HasCameras()) {
        source.warn(source.where(), "lights and cameras are read only from glTF, and are left out");
    }
    if (std::ranges::count(checked_formats, source.extension()) == 0) {
        source.warn(source.where(),
                    "Assimp may leave out parts of a file in this format; if it does, convert it to glTF");
    }

    Document model;
    AssimpMaterials materials(scene, model, source);
    Placements placements;
    std::vector<std::optional<std::size_t>> parts;
    for (const aiMesh* given : std::span(scene.mMeshes, scene.mNumMeshes)) {
        monitor.throw_if_cancelled();
        const Mesh mesh = mesh_of(*given, source);
        parts.emplace_back();
        if (mesh.indices.empty()) continue;
        Node object = mesh_object(mesh, source.where());
        if (source.wants_materials())
            object.set("materials", Array<NodeId>({materials.add(given->mMaterialIndex, mesh)}));
        parts.back() = placements.add_mesh(std::move(object));
    }

    std::vector<std::pair<const aiNode*, Transform>> nodes{{scene.mRootNode, Transform::identity()}};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const aiNode& node = *nodes[i].first;
        const Transform to_world = nodes[i].second * transform_of(node.mTransformation);
        for (const unsigned mesh : std::span(node.mMeshes, node.mNumMeshes)) {
            if (const auto part = parts.at(mesh)) placements.place(*part, to_world);
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) nodes.emplace_back(child, to_world);
    }
    std::move(placements).add_to(model, source.where());
    return model;
}

}  // namespace lucida
