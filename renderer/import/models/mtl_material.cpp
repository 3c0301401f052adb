#include "import/models/mtl_material.hpp"

#include <algorithm>
#include <sstream>

#include <OpenImageIO/strutil.h>
#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include "engine/catalog.hpp"

namespace lucida {
namespace {

/// Those that are used, and those that nearly every file has and that mean nothing under real lighting.
constexpr auto unremarkable_keywords =
    std::to_array<std::string_view>({"kd", "ks", "ke", "ns", "ni", "d", "tr", "illum", "map_kd", "map_ks", "map_ke",
                                     "ka", "map_ka", "tf", "kt", "sharpness"});

tinyobj::material_t parse(const MtlEntry& entry) {
    std::istringstream text(entry.text);
    std::map<std::string, int> names;
    std::vector<tinyobj::material_t> materials;
    tinyobj::LoadMtl(&names, &materials, &text, nullptr, nullptr);
    return std::move(materials.back());
}

/// A colour statement and the image that may take its place.
struct Paint {
    std::string_view keyword;
    Vector3d color;
    const std::string& image;
    const tinyobj::texture_option_t& options;

    bool shows() const { return !image.empty() || max_component(color) > 0; }
};

class MaterialMaker {
public:
    MaterialMaker(Document& model, const MtlEntry& entry, ModelSource& source)
        : model_(model), entry_(entry), source_(source), mtl_(parse(entry)) {}

    Node make() {
        for (const auto& [keyword, where] : entry_.keywords) {
            if (std::ranges::count(unremarkable_keywords, OIIO::Strutil::lower(keyword)) != 0) continue;
            source_.warn(where, in_quotes(keyword) + " is ignored");
        }
        if (emission_.shows()) return emitter();
        if (is_glass()) return glass();
        if (mtl_.dissolve < 1) warn(has("d") ? "d" : "Tr", "only glass is transparent, so this material is opaque");
        if (!specular_.shows() || (has("illum") && mtl_.illum < 2)) return diffuse();
        return mtl_.illum == 3 || mtl_.illum == 5 || mtl_.illum == 8 ? metal() : blinn_phong();
    }

private:
    /// Maya writes illum 4 for every material, so with 4 and 9 something else must speak for glass.
    bool is_glass() const {
        if (mtl_.illum == 4 || mtl_.illum == 9) return mtl_.dissolve < 1 || mtl_.ior > 1;
        return mtl_.illum == 6 || mtl_.illum == 7;
    }

    Node emitter() {
        if (!diffuse_.image.empty()) warn("map_Kd", "an emitter reflects nothing, so its map_Kd is ignored");
        Node material = make_node(Kind::material, "emitter");
        paint(material, "radiance", emission_);
        return material;
    }

    Node glass() {
        Node material = make_node(Kind::material, "glass");
        if (mtl_.ior > 1) material.set("ior", in_range(material, "ior", mtl_.ior, "Ni"));
        const Vector3d filter = color_of(mtl_.transmittance);
        if (filter != Vector3d::all(filter.x)) warn("Tf", "glass is clear, so its tint is ignored");
        return material;
    }

    Node diffuse() {
        Node material = make_node(Kind::material, "diffuse");
        paint(material, "color", diffuse_);
        return material;
    }

    /// A classic mirror has its colour in Ks. Blender puts it in Kd, and writes Ns = 1000 (1 - roughness)².
    Node metal() {
        Node material = make_node(Kind::material, "metal");
        const bool is_in_kd = !diffuse_.image.empty() || max_component(diffuse_.color) > max_component(specular_.color);
        paint(material, "color", is_in_kd ? diffuse_ : specular_);
        material.set("roughness", has("Ns") ? 1 - std::sqrt(std::clamp(mtl_.shininess / 1000.0, 0.0, 1.0)) : 0.0);
        return material;
    }

    Node blinn_phong() {
        Node material = make_node(Kind::material, "blinn_phong");
        material.set("ambient", 0.0);
        paint(material, "diffuse", diffuse_);
        paint(material, "specular", specular_);
        if (has("Ns")) material.set("exponent", in_range(material, "exponent", mtl_.shininess, "Ns"));
        return material;
    }

    void paint(Node& material, std::string_view parameter, const Paint& paint) {
        if (has(paint.keyword)) {
            const auto fit = [&](double number) { return in_range(material, parameter, number, paint.keyword); };
            material.set(parameter, Vector3d{fit(paint.color.x), fit(paint.color.y), fit(paint.color.z)});
        }
        if (paint.image.empty()) return;
        const std::string keyword = fmt::format("map_{}", paint.keyword);
        if (!material.type().parameter(parameter).textured) {
            warn(keyword, in_quotes(keyword) + " is ignored");
        } else if (const auto path = source_.find(paint.image, *entry_.where.file)) {
            material.set(parameter, model_.put(texture(*path, paint.options, keyword)));
        } else {
            warn(keyword, in_quotes(paint.image) + " is missing, so a plain colour takes its place");
        }
    }

    Node texture(const std::filesystem::path& path, const tinyobj::texture_option_t& options,
                 std::string_view keyword) {
        Node image = make_node(Kind::texture, "image");
        image.set("image", path.string(), entry_.keywords.find(keyword)->second);
        image.set("scale", Vector2d{options.scale[0], options.scale[1]});
        image.set("offset", Vector2d{options.origin_offset[0], options.origin_offset[1]});
        if (options.colorspace == "linear") image.set("color_space", options.colorspace);
        if (options.clamp) warn(keyword, "'-clamp on' is ignored: images repeat");
        if (options.brightness != 0 || options.contrast != 1) warn(keyword, "'-mm' is ignored");
        return image;
    }

    double in_range(const Node& material, std::string_view parameter, double number, std::string_view keyword) {
        const Parameter& schema = material.type().parameter(parameter);
        const double fitted = std::clamp(number, schema.minimum, schema.maximum);
        if (fitted != number) warn(keyword, fmt::format("{} is out of range, and is taken as {}", keyword, fitted));
        return fitted;
    }

    static Vector3d color_of(std::span<const float, 3> rgb) { return {rgb[0], rgb[1], rgb[2]}; }
    Node make_node(Kind kind, std::string_view type) const { return Node(find_type(kind, type), {}, entry_.where); }
    bool has(std::string_view keyword) const { return entry_.keywords.contains(keyword); }
    void warn(std::string_view keyword, const std::string& message) {
        source_.warn(entry_.keywords.find(keyword)->second, message);
    }

    Document& model_;
    const MtlEntry& entry_;
    ModelSource& source_;
    tinyobj::material_t mtl_;
    Paint diffuse_{"Kd", color_of(mtl_.diffuse), mtl_.diffuse_texname, mtl_.diffuse_texopt};
    Paint specular_{"Ks", color_of(mtl_.specular), mtl_.specular_texname, mtl_.specular_texopt};
    Paint emission_{"Ke", color_of(mtl_.emission), mtl_.emissive_texname, mtl_.emissive_texopt};
};

}  // namespace

NodeId add_mtl_material(Document& model, const MtlEntry& entry, ModelSource& source) {
    return model.put(MaterialMaker(model, entry, source).make());
}

}  // namespace lucida
