#include "import/gltf/materials.hpp"

namespace lucida::gltf {
namespace {

/// Of the index 1.5, seen straight on.
constexpr double usual_reflectance = 0.04;

}  // namespace

NodeId Materials::add(const Field& index, bool has_colors) {
    NodeId& material = materials_[{index.whole(no_index), has_colors}];
    if (material == NodeId{}) material = translate(index ? asset_["materials"].at(index) : index, has_colors);
    return material;
}

NodeId Materials::translate(const Field& given, bool has_colors) {
    const Field extensions = given["extensions"];
    const Field glossy = extensions["KHR_materials_pbrSpecularGlossiness"];
    const Field pbr = glossy ? glossy : given["pbrMetallicRoughness"];
    const Field paint = pbr[glossy ? "diffuseTexture" : "baseColorTexture"];
    const std::vector<double> rgba = pbr[glossy ? "diffuseFactor" : "baseColorFactor"].numbers({1, 1, 1, 1});
    const auto painted = [&](const Value& factor, std::string_view channel) {
        const Value value = textured(factor, paint, channel);
        return has_colors ? builder_.multiply(value, builder_.vertex_color(channel)) : value;
    };
    const Value base_color = painted(Vector3d{rgba[0], rgba[1], rgba[2]}, "color");
    const bool is_opaque = given["alphaMode"].text("OPAQUE") == "OPAQUE";
    const Value coverage = is_opaque ? Value(1.0) : alpha(given, painted(rgba[3], "alpha"));

    if (extensions["KHR_materials_unlit"]) {
        Node unlit = make_node(Kind::material, "emitter", asset_.where());
        set_in_range(unlit.set("two_sided", true), "radiance", base_color);
        return builder_.add_with_alpha(std::move(unlit), coverage);
    }

    Node material = make_node(Kind::material, "principled", asset_.where());
    set_in_range(material, "base_color", base_color);
    if (glossy) {
        set_specular_and_glossiness(material, pbr);
    } else {
        set_metal_and_roughness(material, pbr);
        set_layers(material, extensions);
        set_transmission(material, extensions);
    }
    set_normal(material, "normal", given["normalTexture"]);
    set_in_range(material, "emission", color(given, "emissive", 0));
    set_in_range(material, "emission_strength",
                 extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1));
    return builder_.add_with_alpha(std::move(material), coverage);
}

Value Materials::alpha(const Field& given, const Value& coverage) {
    const Field mode = given["alphaMode"];
    if (mode.text() == "BLEND") return coverage;
    if (mode.text() != "MASK") mode.fail("must be OPAQUE, MASK or BLEND");
    const double cutoff = given["alphaCutoff"].number(0.5);
    if (const auto* constant = std::get_if<double>(&coverage)) return *constant < cutoff ? 0.0 : 1.0;
    return builder_.math("subtract", {1.0, builder_.math("less_than", {coverage, cutoff})});
}

void Materials::set_metal_and_roughness(Node& material, const Field& pbr) {
    const Field both = pbr["metallicRoughnessTexture"];
    set_in_range(material, "metallic", textured(pbr["metallicFactor"].number(1), both, "blue"));
    set_in_range(material, "roughness", textured(pbr["roughnessFactor"].number(1), both, "green"));
}

/// The specular colour is the reflectance of a dielectric.
void Materials::set_specular_and_glossiness(Node& material, const Field& pbr) {
    const Field both = pbr["specularGlossinessTexture"];
    material.set("metallic", 0.0).set("ior", 1.5);
    set_in_range(material, "specular_color",
                 textured(pbr["specularFactor"].vector(1) / usual_reflectance, both, "color"));
    const Value gloss = textured(pbr["glossinessFactor"].number(1), both, "alpha");
    const auto* constant = std::get_if<double>(&gloss);
    set_in_range(material, "roughness", constant ? Value(1 - *constant) : builder_.math("subtract", {1.0, gloss}));
}

void Materials::set_layers(Node& material, const Field& extensions) {
    // An index of zero stands for an infinite one.
    const double ior = extensions["KHR_materials_ior"]["ior"].number(1.5);
    set_in_range(material, "ior", ior == 0 ? largest_number : ior);
    if (const Field specular = extensions["KHR_materials_specular"]) {
        set_in_range(material, "specular", number(specular, "specular", 1, "alpha"));
        set_in_range(material, "specular_color", color(specular, "specularColor", 1));
    }
    if (const Field coat = extensions["KHR_materials_clearcoat"]) {
        set_in_range(material, "coat", number(coat, "clearcoat", 0, "red"));
        set_in_range(material, "coat_roughness", number(coat, "clearcoatRoughness", 0, "green"));
        set_normal(material, "coat_normal", coat["clearcoatNormalTexture"]);
    }
    if (const Field sheen = extensions["KHR_materials_sheen"]) {
        set_in_range(material.set("sheen", 1.0), "sheen_color", color(sheen, "sheenColor", 0));
        set_in_range(material, "sheen_roughness", number(sheen, "sheenRoughness", 0, "alpha"));
    }
    if (const Field anisotropy = extensions["KHR_materials_anisotropy"]) set_anisotropy(material, anisotropy);
}

void Materials::set_transmission(Node& material, const Field& extensions) {
    if (const Field diffuse = extensions["KHR_materials_diffuse_transmission"]) {
        set_in_range(material, "translucency", number(diffuse, "diffuseTransmission", 0, "alpha"));
    }
    const Field transmission = extensions["KHR_materials_transmission"];
    if (!transmission) return;
    set_in_range(material, "transmission", number(transmission, "transmission", 0, "red"));
    const Field volume = extensions["KHR_materials_volume"];
    const bool is_thin = volume["thicknessFactor"].number(0) == 0;
    material.set("thin", is_thin);
    if (is_thin || !volume["attenuationDistance"]) return;
    set_in_range(material, "attenuation_color", volume["attenuationColor"].vector(1));
    set_in_range(material, "attenuation_distance", volume["attenuationDistance"].number());
}

/// The texture's red and green are a direction in tangent space, and its blue is a strength.
void Materials::set_anisotropy(Node& material, const Field& anisotropy) {
    const Field texture = anisotropy["anisotropyTexture"];
    const Value strength = textured(anisotropy["anisotropyStrength"].number(0), texture, "blue");
    if (is_constant(strength, 0)) return;
    // glTF widens GGX's alpha along the tangent alone. Ours keeps the product of the two, and makes their ratio
    // 1 - 0.9 anisotropy.
    const Value given = builder_.multiply(material.value("roughness"), material.value("roughness"));
    const NodeId along = builder_.math("mix", {given, 1.0, builder_.multiply(strength, strength)});
    // A product of zero would make a mirror of a smooth surface with grooves.
    const NodeId across = builder_.math("maximum", {given, builder_.multiply(along, 0.01)});
    material.set("roughness", builder_.math("power", {builder_.multiply(along, across), 0.25}));
    const NodeId ratio = builder_.math("divide", {across, along});
    material.set("anisotropy", builder_.math("multiply_add", {ratio, -1 / 0.9, 1 / 0.9}));

    Value rotation = std::fmod(anisotropy["anisotropyRotation"].number(0) / radians(1), 360.0);
    if (texture) {
        const auto centred = [&](std::string_view channel) {
            return builder_.math("subtract", {textured(1.0, texture, channel), 0.5});
        };
        const NodeId angle = builder_.math("atan2", {centred("green"), centred("red")});
        rotation = builder_.math("multiply_add", {angle, 1 / radians(1), rotation});
    }
    set_in_range(material, "anisotropy_rotation", rotation);
}

void Materials::set_normal(Node& material, std::string_view parameter, const Field& reference) {
    if (!reference) return;
    material.set(parameter, builder_.normal_map(textures_.image_texture(reference), reference["scale"].number(1)));
}

Value Materials::textured(const Value& factor, const Field& reference, std::string_view channel) {
    if (!reference || is_constant(factor, 0)) return factor;
    Node texture = textures_.image_texture(reference);
    texture.set("channel", std::string(channel))
        .set("color_space", std::string(channel == "color" ? "srgb" : "linear"));
    return builder_.multiply(factor, builder_.add(std::move(texture)));
}

Value Materials::number(const Field& owner, const std::string& name, double fallback, std::string_view channel) {
    return textured(owner[name + "Factor"].number(fallback), owner[name + "Texture"], channel);
}

Value Materials::color(const Field& owner, const std::string& name, double fallback) {
    return textured(owner[name + "Factor"].vector(fallback), owner[name + "Texture"], "color");
}

}  // namespace lucida::gltf
