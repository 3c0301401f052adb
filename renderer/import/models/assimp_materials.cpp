#include "import/models/assimp_materials.hpp"

#include <assimp/commonMetaData.h>
#include <fmt/format.h>

namespace lucida {
namespace {

/// Assimp's keys are macros that stand for three arguments.
std::optional<double> number_of(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    ai_real number = 0;
    if (material.Get(key, type, index, number) != AI_SUCCESS || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<Vector3d> color_of(const aiMaterial& material, const char* key, unsigned type, unsigned index) {
    aiColor3D color;
    if (material.Get(key, type, index, color) != AI_SUCCESS) return std::nullopt;
    return Vector3d{color.r, color.g, color.b};
}

std::string wrap_of(aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap ? "repeat" : mode == aiTextureMapMode_Mirror ? "mirror" : "clamp";
}

/// FBX and Collada have no inputs for metal and roughness, so Blender writes them as reflection and shininess.
bool is_from_blender(const aiScene& scene) {
    aiString program;
    return scene.mMetaData && scene.mMetaData->Get(AI_METADATA_SOURCE_GENERATOR, program) &&
           std::string_view(program.C_Str()).starts_with("Blender");
}

/// Blender writes the inverse of the scale, and the opposite angle in radians.
void set_fbx_transform(Node& texture, const aiUVTransform& given, bool is_blenders, const Location& where) {
    const auto scale = [&](double factor) { return is_blenders && factor != 0 ? 1 / factor : factor; };
    texture.set("scale", Vector2d{scale(given.mScaling.x), scale(given.mScaling.y)}, where)
        .set("offset", Vector2d{given.mTranslation.x, given.mTranslation.y}, where)
        .set("rotation", std::fmod(is_blenders ? -given.mRotation / radians(1) : given.mRotation, 360.0), where);
}

Array<float> linear_pixels(const aiTexture& texture) {
    std::vector<float> srgb;
    for (const aiTexel& texel : std::span(texture.pcData, std::size_t{texture.mWidth} * texture.mHeight)) {
        for (const unsigned char value : {texel.r, texel.g, texel.b}) srgb.push_back(value);
    }
    return linear_colors(srgb, 255);
}

}  // namespace

NodeId AssimpMaterials::add(unsigned index, const Mesh& mesh) {
    NodeId& material = materials_[{index, !mesh.colors.values.empty()}];
    if (material == NodeId{}) {
        material = index < scene_.mNumMaterials ? translate(*scene_.mMaterials[index], mesh)
                                                : builder_.plain_material(!mesh.colors.values.empty());
    }
    return material;
}

NodeId AssimpMaterials::translate(const aiMaterial& given, const Mesh& mesh) {
    Node material = make_node(Kind::material, "principled", source_.where());
    const Vector3d diffuse = color_of(given, AI_MATKEY_COLOR_DIFFUSE).value_or(Vector3d::all(0.8));
    Value color = input(given, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE},
                        color_of(given, AI_MATKEY_BASE_COLOR).value_or(diffuse));
    if (!mesh.colors.values.empty() && !std::holds_alternative<NodeId>(color)) {
        color = builder_.multiply(color, builder_.vertex_color("color"));
    }
    set_in_range(material, "base_color", color);

    const double exponent = number_of(given, AI_MATKEY_SHININESS).value_or(250);
    const double roughness = number_of(given, AI_MATKEY_ROUGHNESS_FACTOR).value_or(roughness_of_exponent(exponent));
    const bool is_blenders = is_from_blender(scene_);
    set_in_range(material, "roughness",
                 input(given, {is_blenders ? aiTextureType_SHININESS : aiTextureType_DIFFUSE_ROUGHNESS}, roughness));
    const double metallic =
        (is_blenders ? number_of(given, AI_MATKEY_REFLECTIVITY) : number_of(given, AI_MATKEY_METALLIC_FACTOR))
            .value_or(0);
    set_in_range(material, "metallic", input(given, {aiTextureType_METALNESS}, metallic));
    const Vector3d emission = color_of(given, AI_MATKEY_COLOR_EMISSIVE).value_or(Vector3d::all(0));
    set_in_range(material, "emission", input(given, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}, emission));
    material.set("emission_strength", 1.0);

    if (const auto relief = image(given, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT})) {
        material.set("normal", builder_.normal_or_bump_map(*relief, 1, usual_bump_distance(mesh.positions)));
    }
    if (const auto mask = image(given, {aiTextureType_OPACITY})) {
        return builder_.add_with_alpha(std::move(material), builder_.opacity_map(*mask));
    }
    // Exporters disagree on which end of the scale is opaque, and none means a surface that cannot be seen.
    const double opacity = number_of(given, AI_MATKEY_OPACITY).value_or(1);
    return builder_.add_with_alpha(std::move(material), opacity > 0 ? opacity : 1.0);
}

Value AssimpMaterials::input(const aiMaterial& given, std::initializer_list<aiTextureType> types,
                             const Value& constant) {
    const std::optional<Node> texture = image(given, types);
    return texture ? Value(builder_.add(*texture)) : constant;
}

std::optional<Node> AssimpMaterials::image(const aiMaterial& given, std::initializer_list<aiTextureType> types) {
    for (const aiTextureType type : types) {
        aiString name;
        unsigned uv_set = 0;
        std::array<aiTextureMapMode, 3> wraps{};
        if (given.GetTexture(type, 0, &name, nullptr, &uv_set, nullptr, nullptr, wraps.data()) != AI_SUCCESS) continue;
        if (name.length == 0) continue;

        const aiTexture* inside = scene_.GetEmbeddedTexture(name.C_Str());
        Node texture =
            inside ? embedded(*inside, name.C_Str()).duplicate() : make_node(Kind::texture, "image", source_.where());
        if (!inside) texture.set("image", source_.require("image", name.C_Str(), source_.where()).string());
        texture.set("wrap_u", wrap_of(wraps[0])).set("wrap_v", wrap_of(wraps[1]));
        if (aiUVTransform transform;
            source_.extension() == ".fbx" && given.Get(AI_MATKEY_UVTRANSFORM(type, 0), transform) == AI_SUCCESS)
            set_fbx_transform(texture, transform, is_from_blender(scene_), source_.where());
        return texture.set("uv_set", std::int64_t{uv_set < 4 ? uv_set : 0});
    }
    return std::nullopt;
}

const Node& AssimpMaterials::embedded(const aiTexture& texture, std::string_view name) {
    if (const auto known = embedded_.find(&texture); known != embedded_.end()) return known->second;
    const auto where = Location::of_file(fmt::format("{}: image {}", *source_.where().file, in_quotes(name)));
    Node node = make_node(Kind::texture, "image", where);
    // A height of zero marks the contents of a file.
    if (texture.mHeight == 0) {
        const auto* bytes = reinterpret_cast<const std::byte*>(texture.pcData);
        node.set("data", Array(std::vector(bytes, bytes + texture.mWidth)));
    } else {
        node.set("pixels", linear_pixels(texture)).set("size", Size2{texture.mWidth, texture.mHeight}, where);
    }
    return embedded_.emplace(&texture, std::move(node)).first->second;
}

}  // namespace lucida
