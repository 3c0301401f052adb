#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>

#include "import/scene_file.hpp"
#include "renderer/import/gltf_text.hpp"
#include "renderer/rendering.hpp"

namespace lucida {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinRel;

const std::string unlit = R"("extensions": {"KHR_materials_unlit": {}})";

/// The unit square, which fills the file's camera. Texture 0 is red and green above blue and white.
struct Swatch : Glb {
    Swatch() { add_view("P3 2 2 255 255 0 0 0 255 0 0 0 255 255 255 255\n"); }

    std::string with(std::string_view material, std::string_view attributes = {}, std::string_view light = {}) const {
        return write(fmt::format(
            R"({}, "materials": [{{{}}}], "images": [{}], "samplers": [{{"magFilter": 9728}}],
            "textures": [{{"source": 0, "sampler": 0}}], "extensions": {{"KHR_lights_punctual": {{"lights": [{}]}}}},
            "cameras": [{{"type": "orthographic", "orthographic": {{"xmag": 0.5, "ymag": 0.5}}}}])",
            one_primitive(fmt::format(R"("mode": 6, "material": 0, "attributes": {{"POSITION": 0, "TEXCOORD_0": 1{}}})",
                                      attributes),
                          fmt::format(R"({{"mesh": 0}}, {{"camera": 0, "translation": [0.5, 0.5, 100]{}}})",
                                      light.empty() ? "" : R"(, "extensions": {"KHR_lights_punctual": {"light": 0}})")),
            material, image, light));
    }

    /// Two by two pixels, in the dark.
    static Picture picture_of(const std::string& path) {
        Monitor monitor;
        Document scene = load_scene(path, monitor);
        scene.put(Node(*default_type(Kind::environment)));
        override_value(scene, "film.size", "[2, 2]");
        override_value(scene, "film.filter", "box");
        return render(compile(scene));
    }

    std::string image = R"({"bufferView": 2})";
};

TEST_CASE_METHOD(Swatch, "a glTF texture lies as its UVs and KHR_texture_transform say", "[gltf]") {
    // Each row has the colours at UV (0.25, 0.25) and (0.75, 0.25).
    const auto [transform, left, right] = GENERATE(table<std::string, Vector3d, Vector3d>({
        {"", {1, 0, 0}, {0, 1, 0}},
        {R"("offset": [0.5, 0.5])", {1, 1, 1}, {0, 0, 1}},
        {R"("offset": [0, 0.625], "scale": [1, 0.25])", {0, 0, 1}, {1, 1, 1}},
        {R"("rotation": 1.5707963)", {0, 0, 1}, {1, 0, 0}},
    }));
    const Picture picture = picture_of(with(unlit + R"(, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0,
        "extensions": {"KHR_texture_transform": {)" +
                                            transform + "}}}}"));
    CAPTURE(transform);
    CHECK(length(pixel(picture, 0, 0) - left) < 1e-3);
    CHECK(length(pixel(picture, 1, 0) - right) < 1e-3);
}

TEST_CASE_METHOD(Swatch, "factor, texture and vertex colour multiply, and the alpha mode decides what is there",
                 "[gltf]") {
    add<float>("VEC4", {0.5, 1, 1, 0.5, 0.5, 1, 1, 0.5, 0.5, 1, 1, 0.5, 0.5, 1, 1, 0.5});
    const auto [mode, share] = GENERATE(table<std::string, double>(
        {{R"("OPAQUE")", 1}, {R"("BLEND")", 0.25}, {R"("MASK")", 0}, {R"("MASK", "alphaCutoff": 0.2)", 1}}));
    const Picture picture = picture_of(with(unlit + R"(, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0},
        "baseColorFactor": [0.5, 0.5, 1, 0.5]}, "alphaMode": )" +
                                                mode,
                                            R"(, "COLOR_0": 2)"));
    CAPTURE(mode);
    CHECK(length(pixel(picture, 1, 1) - Vector3d{0.25, 0.5, 1} * share) < 0.03);
}

TEST_CASE_METHOD(Swatch, "a model with its own lights is exposed for them, and keeps its emission", "[gltf]") {
    const std::string light =
        GENERATE(R"({"type": "point", "intensity": 3})", R"({"type": "directional", "intensity": 1e5})");
    const Picture picture = picture_of(with(R"("emissiveFactor": [0, 0, 0.25],
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0, 0, 1], "metallicFactor": 0},
        "extensions": {"KHR_materials_specular": {"specularFactor": 0}})",
                                            {}, light));
    CHECK_THAT(mean(picture).x, WithinRel(0.5, 0.01));
    CHECK_THAT(mean(picture).z, WithinRel(0.25, 0.01));
}

TEST_CASE_METHOD(Swatch, "glTF's extensions reach the principled material", "[gltf]") {
    const LoadedModel model(with(R"("pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0, "texCoord": 1}},
        "extensions": {"KHR_materials_ior": {"ior": 1.25}, "KHR_materials_emissive_strength": {"emissiveStrength": 8},
            "KHR_materials_transmission": {"transmissionFactor": 0.5},
            "KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 3},
            "KHR_materials_clearcoat": {"clearcoatFactor": 0.75}, "KHR_materials_sheen": {"sheenRoughnessFactor": 0.125}})"));
    const Node& material = model.material();
    for (const auto& [name, value] : std::map<std::string, double>{{"ior", 1.25},
                                                                   {"emission_strength", 8},
                                                                   {"transmission", 0.5},
                                                                   {"attenuation_distance", 3},
                                                                   {"coat", 0.75},
                                                                   {"coat_roughness", 0},
                                                                   {"sheen_roughness", 0.125}}) {
        CHECK(material.get<double>(name) == value);
    }
    CHECK_FALSE(material.get<bool>("thin"));
    CHECK(model.follow(material, "metallic").get<std::string>("channel") == "blue");
    CHECK(model.follow(material, "roughness").get<std::string>("channel") == "green");
    CHECK(model.follow(material, "roughness").get<std::int64_t>("uv_set") == 1);
}

TEST_CASE_METHOD(Swatch, "KHR_materials_anisotropy stretches a highlight as its specification says", "[gltf]") {
    image = fmt::format(R"({{"bufferView": {}}})", add_view("P3 1 1 255 218 218 255\n"));
    const auto [keys, degrees] = GENERATE(table<std::string, double>({
        {"", 0},
        {R"(, "anisotropyRotation": 0.5236)", 30},
        {R"(, "anisotropyRotation": 0.2618, "anisotropyTexture": {"index": 0})", 60},
    }));
    const std::string path = with(R"("pbrMetallicRoughness": {"roughnessFactor": 0.3},
        "extensions": {"KHR_materials_anisotropy": {"anisotropyStrength": 0.35)" +
                                  keys + "}}");
    const double across = 0.3 * 0.3;
    const double along = mix(across, 1.0, 0.35 * 0.35);
    const double tilt = radians(16.0);
    for (const double from_grain : {0.0, 90.0}) {
        Monitor monitor;
        Document scene = load_scene(path, monitor);
        const double azimuth = radians(degrees + from_grain);
        const Vector3d to_sun{std::sin(tilt) * std::cos(azimuth), std::sin(tilt) * std::sin(azimuth), std::cos(tilt)};
        scene.put(Node(*default_type(Kind::environment)));
        scene.put(Node(find_type(Kind::light, "sun")).set("direction", -to_sun).set("irradiance", 1.0));
        override_value(scene, "film.size", "[1, 1]");
        override_value(scene, "film.filter", "box");
        // Seen from straight above, a white metal has the radiance D / 4, since next to nothing is masked.
        const double alpha = from_grain == 0 ? along : across;
        const double ggx = 1 / (std::numbers::pi * along * across *
                                square(square(std::sin(tilt / 2) / alpha) + square(std::cos(tilt / 2))));
        CAPTURE(keys, from_grain);
        CHECK_THAT(mean(render(compile(scene))).x, WithinRel(ggx / 4, 0.05));
    }
}

TEST_CASE_METHOD(Swatch, "a specular-glossiness material without diffuse is a tinted mirror", "[gltf]") {
    Monitor monitor;
    Document scene = load_scene(with(R"("extensions": {"KHR_materials_pbrSpecularGlossiness":
        {"diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.9, 0.5, 0.1]}})"),
                                monitor);
    scene.put(Node(*default_type(Kind::environment)).set("color", 1.0));
    override_value(scene, "film.size", "[2, 2]");
    override_value(scene, "film.filter", "box");
    CHECK(length(mean(render(compile(scene))) - Vector3d{0.9, 0.5, 0.1}) < 0.01);
}

TEST_CASE_METHOD(Swatch, "a missing or broken image is an error that names it and the glTF", "[gltf]") {
    folder.write("broken.png", "nonsense");
    const auto [given, message] = GENERATE(table<std::string, std::string>({
        {R"({"uri": "gone.png"})", "m.glb: the image 'gone.png' is missing"},
        {R"({"uri": "broken.png"})", "broken.png'"},
        {R"({"bufferView": 0, "name": "wood"})", "m.glb: images[0] 'wood': cannot read the image data"},
    }));
    image = given;
    CHECK_THROWS_WITH(picture_of(with(R"("normalTexture": {"index": 0})")),
                      ContainsSubstring(message) && ContainsSubstring("m.glb: "));
}

}  // namespace
}  // namespace lucida
