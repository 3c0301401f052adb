#include "import/models/mtl_material.hpp"

#include <algorithm>
#include <sstream>

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>
#include <tiny_obj_loader.h>

namespace lucida {
namespace {

/// Nearly every file has these, and they mean nothing under real lighting.
constexpr auto unremarkable_keywords = std::to_array<std::string_view>({"ka", "map_ka", "kt", "sharpness"});

constexpr auto physical_keywords =
    std::to_array<std::string_view>({"Pr", "Pm", "Ps", "Pc", "map_Pr", "map_Pm", "map_Ps"});

tinyobj::material_t parse(const MtlEntry& entry) {
    std::istringstream text(entry.text);
    std::map<std::string, int> names;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&names, &materials, &text, nullptr, nullptr);
    return std::move(materials.back());
}

/// A colour or a number, and the image that may take its place.
struct Paint {
    std::string_view keyword;
    Vector3d color;
    const std::string& image;
    const tinyobj::texture_option_t& options;

    bool shows() const { return !image.empty() || max_component(color) > 0; }
};

class MaterialMaker {
public:
    MaterialMaker(MaterialBuilder& builder, const MtlEntry& entry, const MtlSurface& surface, ModelSource& source)
        : builder_(builder), entry_(entry), surface_(surface), source_(source), mtl_(parse(entry)) {}

    NodeId add() {
        for (const auto& [keyword, where] : entry_.unknown) {
            if (std::ranges::count(unremarkable_keywords, OIIO::Strutil::lower(keyword)) != 0) continue;
            source_.warn(where, in_quotes(keyword) + " is ignored");
        }
        Node material = choose_material();
        if (material.type().name != "emitter") add_relief(material);
        const Value alpha = material.type().name == "glass" ? Value(1.0) : opacity();
        return builder_.add_with_alpha(std::move(material), alpha);
    }

private:
    Node choose_material() {
        if (emission_.shows()) {
            const bool is_glow = !emission_.image.empty() || max_component(emission_.color) <= 1;
            const bool is_painted = !diffuse_.image.empty() || (is_glow && diffuse_.shows());
            return is_painted ? principled() : emitter();
        }
        if (is_glass()) return glass();
        if (std::ranges::any_of(physical_keywords, [&](std::string_view keyword) { return has(keyword); })) {
            return principled();
        }
        if (!specular_.shows() || (has("illum") && mtl_.illum < 2)) return diffuse();
        if (mtl_.illum == 3 || mtl_.illum == 5 || mtl_.illum == 8) return metal();
        return entry_.is_from_blender ? principled() : blinn_phong();
    }

    /// Maya writes illum 4 for every material, so something else must then speak for glass. A mask speaks against
    /// it. Blender writes illum 9 for a surface with an alpha.
    bool is_glass() const {
        if (has("map_d")) return false;
        if (mtl_.illum == 4) return mtl_.dissolve < 1 || mtl_.ior > 1;
        return mtl_.illum == 6 || mtl_.illum == 7;
    }

    Node emitter() {
        Node material = make_material("emitter");
        paint(material, "radiance", emission_);
        return material;
    }

    /// Programs disagree on whether a grey Tf is what passes or what is stopped, so only a tint counts.
    Node glass() {
        Node material = make_material("glass");
        if (mtl_.ior > 1) set(material, "ior", mtl_.ior, "Ni");
        if (has("Pr")) set(material, "roughness", mtl_.roughness, "Pr");
        const Vector3d filter = color_of(mtl_.transmittance);
        if (filter != Vector3d::all(filter.x)) set(material, "color", filter, "Tf");
        return material;
    }

    Node diffuse() {
        Node material = make_material("diffuse");
        paint_diffuse(material, "color");
        return material;
    }

    /// A classic mirror has its colour in Ks. Blender puts it in Kd.
    Node metal() {
        Node material = make_material("metal");
        const bool is_in_kd = !diffuse_.image.empty() || max_component(diffuse_.color) > max_component(specular_.color);
        paint(material, "color", is_in_kd ? diffuse_ : specular_);
        material.set("roughness", has("Ns") ? roughness_of_exponent(mtl_.shininess) : 0.0);
        return material;
    }

    Node blinn_phong() {
        Node material = make_material("blinn_phong");
        material.set("ambient", 0.0);
        paint_diffuse(material, "diffuse");
        paint(material, "specular", specular_);
        if (has("Ns")) set(material, "exponent", mtl_.shininess, "Ns");
        return material;
    }

    Node principled() {
        Node material = make_material("principled");
        paint_diffuse(material, "base_color");
        if (emission_.shows()) paint(material.set("emission_strength", 1.0), "emission", emission_);
        if (has("Ns")) material.set("roughness", roughness_of_exponent(mtl_.shininess));
        paint(material, "roughness",
              {"Pr", Vector3d::all(mtl_.roughness), mtl_.roughness_texname, mtl_.roughness_texopt});
        paint(material, "metallic", {"Pm", Vector3d::all(mtl_.metallic), mtl_.metallic_texname, mtl_.metallic_texopt});
        paint(material, "sheen", {"Ps", Vector3d::all(mtl_.sheen), mtl_.sheen_texname, mtl_.sheen_texopt});
        if (entry_.is_from_blender && has("Tf")) set(material, "transmission", mtl_.transmittance[0], "Tf");
        if (has("Pc")) set(material, "coat", mtl_.clearcoat_thickness, "Pc");
        if (has("Pcr")) set(material, "coat_roughness", mtl_.clearcoat_roughness, "Pcr");
        if (has("aniso")) set(material, "anisotropy", mtl_.anisotropy, "aniso");
        if (has("anisor")) set(material, "anisotropy_rotation", 360 * mtl_.anisotropy_rotation, "anisor");
        if (mtl_.ior > 1) set(material, "ior", mtl_.ior, "Ni");
        return material;
    }

    Value opacity() {
        if (!mtl_.alpha_texname.empty()) {
            Node mask = texture(mtl_.alpha_texname, mtl_.alpha_texopt, "map_d");
            return mask.is_set("channel") ? builder_.add(std::move(mask)) : builder_.opacity_map(std::move(mask));
        }
        if (mtl_.dissolve > 0) return min(double{mtl_.dissolve}, 1.0);
        if (has("d")) {
            warn("d", "'d 0' makes this material invisible");
            return 0.0;
        }
        warn("Tr", "'Tr 1' is taken as opaque, which is what some programs mean by it");
        return 1.0;
    }

    void add_relief(Node& material) {
        if (!mtl_.normal_texname.empty()) {
            const Node image = texture(mtl_.normal_texname, mtl_.normal_texopt, "norm");
            material.set("normal", builder_.normal_map(image, mtl_.normal_texopt.bump_multiplier));
        } else if (!mtl_.bump_texname.empty()) {
            const Node image = texture(mtl_.bump_texname, mtl_.bump_texopt, has("bump") ? "bump" : "map_Bump");
            material.set("normal",
                         builder_.normal_or_bump_map(image, mtl_.bump_texopt.bump_multiplier, surface_.bump_distance));
        }
    }

    void paint_diffuse(Node& material, std::string_view parameter) {
        paint(material, parameter, diffuse_);
        if (!surface_.has_colors || !diffuse_.image.empty()) return;
        const Value tint = has("Kd") ? material.value(parameter) : Value(1.0);
        material.set(parameter, builder_.multiply(tint, builder_.vertex_color("color")));
    }

    void paint(Node& material, std::string_view parameter, const Paint& paint) {
        if (has(paint.keyword)) set(material, parameter, paint.color, paint.keyword);
        if (paint.image.empty()) return;
        const std::string keyword = fmt::format("map_{}", paint.keyword);
        Value map = builder_.add(texture(paint.image, paint.options, keyword));
        if (paint.options.brightness != 0 || paint.options.contrast != 1) {
            map =
                builder_.math("multiply_add", {map, double{paint.options.contrast}, double{paint.options.brightness}});
        }
        material.set(parameter, map);
    }

    Node texture(const std::string& name, const tinyobj::texture_option_t& options, std::string_view keyword) {
        const Location& where = entry_.keywords.find(keyword)->second;
        Node image = make_node(Kind::texture, "image", where);
        image.set("image", source_.require("image", name, where).string());
        image.set("scale", Vector2d{options.scale[0], options.scale[1]});
        image.set("offset", Vector2d{options.origin_offset[0], options.origin_offset[1]});
        if (options.colorspace == "linear") image.set("color_space", options.colorspace);
        if (options.clamp) image.set("wrap_u", std::string("clamp")).set("wrap_v", std::string("clamp"));
        for (const std::string channel : {"red", "green", "blue"}) {
            if (options.imfchan == channel.front()) image.set("channel", channel);
        }
        return image;
    }

    void set(Node& material, std::string_view parameter, const Value& value, std::string_view keyword) {
        if (set_in_range(material, parameter, value)) return;
        warn(keyword, fmt::format("{} is out of range, and the nearest valid value is taken", keyword));
    }

    static Vector3d color_of(std::span<const float, 3> rgb) { return {rgb[0], rgb[1], rgb[2]}; }
    Node make_material(std::string_view type) const { return make_node(Kind::material, type, entry_.where); }
    bool has(std::string_view keyword) const { return entry_.keywords.contains(keyword); }
    void warn(std::string_view keyword, const std::string& message) {
        source_.warn(entry_.keywords.find(keyword)->second, message);
    }

    MaterialBuilder& builder_;
    const MtlEntry& entry_;
    const MtlSurface& surface_;
    ModelSource& source_;
    tinyobj::material_t mtl_;
    Paint diffuse_{"Kd", color_of(mtl_.diffuse), mtl_.diffuse_texname, mtl_.diffuse_texopt};
    Paint specular_{"Ks", color_of(mtl_.specular), mtl_.specular_texname, mtl_.specular_texopt};
    Paint emission_{"Ke", color_of(mtl_.emission), mtl_.emissive_texname, mtl_.emissive_texopt};
};

}  // namespace

NodeId add_mtl_material(MaterialBuilder& builder, const MtlEntry& entry, const MtlSurface& surface,
                        ModelSource& source) {
    return MaterialMaker(builder, entry, surface, source).add();
}

}  // namespace lucida
