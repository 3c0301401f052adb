#include <complex>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <fmt/format.h>

#include "materials/shading.simd.hpp"
#include "renderer/chi_square.hpp"
#include "renderer/rendering.hpp"
#include "sampling/sobol.simd.hpp"

using namespace lucida;
using Catch::Matchers::WithinAbs;
using Catch::Matchers::WithinRel;

namespace {

Vector3f at_cosine(float cosine, float azimuth = 0.7F) {
    const float sine = std::sqrt(1 - square(cosine));
    return {sine * std::cos(azimuth), sine * std::sin(azimuth), cosine};
}

/// A material on the plane z = 0, whose front is +Z.
class Swatch {
public:
    explicit Swatch(std::string_view material)
        : scene_(compile(fmt::format("objects: [{{type: quad, material: {}}}]", material))),
          shading_(scene_->materials, std::nullopt) {}

    /// The result lasts until the next call.
    const Bsdf& seen_from(const Vector3f& to_viewer) {
        const ShapePoints points(scene_->geometry, {{0.25F, 0.25F, 0}, 1, 0, 0}, 0, false);
        shading_.run({scene_->materials.shaders[0],
                      {},
                      points,
                      surface_at(points, {to_viewer.as<Float>()}),
                      to_viewer.as<Float>()});
        return shading_.bsdf();
    }

    const Bsdf& reversed(const Vector3f& first_viewer, const Vector3f& to_viewer) {
        seen_from(first_viewer);
        const ShapePoints points(scene_->geometry, {{0.25F, 0.25F, 0}, 1, 0, 0}, 0, false);
        const Vec3 first = first_viewer.as<Float>();
        return shading_.reversed({scene_->materials.shaders[0], {}, points, surface_at(points, {first}), first},
                                 to_viewer.as<Float>());
    }

    /// The index of refraction on the side of a direction.
    float ior_at(float z) const { return z < 0 ? scene_->materials.media.back().ior : 1; }

    /// The share of the light that is scattered, with refraction's change of radiance left out.
    double albedo(const Vector3f& to_viewer, std::size_t samples = 400'000) {
        const Bsdf& bsdf = seen_from(to_viewer);
        const float crossing = square(ior_at(-to_viewer.z) / ior_at(to_viewer.z));
        double total = 0;
        for (std::size_t done = 0; done < samples; done += lanes) {
            // A lattice, whose steps are the powers of the inverse of the root of x⁴ = x + 1.
            const auto coordinate = [&](std::uint32_t step) { return unit_float(UInt::counting_from(done) * step); };
            const BsdfSample sample =
                bsdf.sample({coordinate(0xd1b54a33U), coordinate(0xabc98389U)}, coordinate(0x8cb92ba7U));
            const auto& [value, pdf] = sample.scattering;
            total += sum_of_lanes(only_where(pdf > 0, value.x / pdf * select(sample.transmitted, crossing, 1)));
        }
        return total / static_cast<double>(samples);
    }

private:
    std::shared_ptr<const Scene> scene_;
    Shading shading_;
};

auto spread_materials() {
    return Catch::Generators::values<std::string>({
        "{type: diffuse, color: [0.9, 0.5, 0.1]}",
        "{type: metal, color: [0.9, 0.5, 0.1], roughness: 0.25}",
        "{type: metal, color: 1, roughness: 0.6}",
        "{type: metal, color: 0.3, roughness: 1}",
        "{type: blinn_phong, diffuse: 0, specular: 1, exponent: 200}",
        "{type: blinn_phong, diffuse: [0.7, 0.2, 0.1], specular: 0.6, exponent: 8}",
        "{type: metal, measured: gold, roughness: 0.5, anisotropy: 0.8, anisotropy_rotation: 30}",
        "{type: glass, roughness: 0.5, color: 0.8}",
        "{type: glass, roughness: 0.95, ior: 2.2}",
        "{type: glass, roughness: 0.4, thin: true}",
        "{type: translucent}",
        "{type: diffuse, color: [0.9, 0.5, 0.1], roughness: 0.8}",
        "{type: diffuse, color: 1, roughness: 1, multiscatter: false}",
        "{type: diffuse, color: 0.6, roughness: 0.7, model: burley}",
        "{type: sheen, model: microflakes, roughness: 0.4}",
        "{type: sheen, model: velvet, roughness: 0.7}",
        "{type: sheen, model: burley}",
        "{type: metal, color: 0.4, edge_ior: 1.7, roughness: 0.6, distribution: ggx_separable}",
        "{type: metal, edge_tint: 0.3, roughness: 0.6, distribution: beckmann, anisotropy: 0.5}",
        "{type: glass, roughness: 0.6, distribution: beckmann, reflection_color: 0.5}",
        "{type: glass, roughness: 0.5, reflects: false}",
        "{type: principled, exact_fresnel: true, specular: 2, diffuse_roughness: 0.5, multiscatter: false}",
        "{type: principled, roughness: 0.35}",
        "{type: principled, roughness: 0.5, anisotropy: 0.8, anisotropy_rotation: 20}",
        "{type: principled, metallic: 1, roughness: 0.6, anisotropy: 0.7, sheen: 1}",
        "{type: principled, transmission: 1, roughness: 0.5, coat: 1, coat_roughness: 0.3}",
        "{type: principled, transmission: 1, roughness: 0.6, thin: true, sheen: 1}",
        std::string("{type: principled, metallic: 0.3, transmission: 0.5, roughness: 0.6, coat: 0.8, coat_roughness: "
                    "0.3, sheen: "
                    "0.7, alpha: 0.8}"),
        std::string("{type: mix, factor: 0.3, first: {type: metal}, second: {type: principled, translucency: 0.4, "
                    "anisotropy: 0.6, "
                    "roughness: 0.6}}"),
    });
}

}  // namespace

TEST_CASE("Each BSDF is sampled by its pdf", "[bsdf]") {
    const std::string material = GENERATE(
        spread_materials(), "{type: principled, roughness: 0.6, normal: {type: normal_map, color: [0.9, 0.4, 0.7]}}",
        "{type: glass, roughness: 0.7, normal: {type: normal_map, color: [0.3, 0.7, 0.8]}}",
        "{type: principled, normal_rule: cycles_3, normal: {type: normal_map, color: [0.9, 0.4, 0.7]}}",
        "{type: principled, reciprocal: false, medium: false, roughness: 0.7, transmission: 0.5, sheen: 1}");
    const Vector3f to_viewer = at_cosine(GENERATE(0.95F, 0.4F, -0.15F));
    CAPTURE(material, to_viewer.z);
    Swatch swatch(material);
    const Bsdf& bsdf = swatch.seen_from(to_viewer);
    DirectionTest{.sample = [&](const Vec2& random, Float choice) -> DirectionTest::Sample {
                      const BsdfSample sample = bsdf.sample(random, choice);
                      return {sample.to_light, only_where(!sample.is_sharp, sample.scattering.pdf)};
                  },
                  .pdf = [&](const Vec3& to_light) { return bsdf.evaluate(to_light).pdf; },
                  .axis = {-to_viewer.x, -to_viewer.y, to_viewer.z}}
        .check();
}

TEST_CASE("Each BSDF is reciprocal and gains no energy", "[bsdf]") {
    const std::string material = GENERATE(spread_materials());
    CAPTURE(material);
    Swatch swatch(material);
    const auto value = [&](const Vector3f& from, const Vector3f& to) {
        return first_lane(swatch.seen_from(from).evaluate(to.as<Float>()).value).x / std::abs(to.z) /
               square(swatch.ior_at(from.z));
    };
    std::mt19937 engine(2);
    std::uniform_real_distribution<float> random(0.05F, 1);
    for (int pair = 0; pair < 100; ++pair) {
        const Vector3f a = at_cosine(random(engine) * (pair % 4 < 3 ? 1 : -1), 7 * random(engine));
        const Vector3f b = at_cosine(random(engine) * (pair % 2 == 0 ? 1 : -1), 7 * random(engine));
        CHECK_THAT(value(a, b), WithinRel(value(b, a), 1e-3F) || WithinAbs(0, 1e-20));
    }
    for (const float cosine : {1.0F, 0.3F, 0.02F}) CHECK(swatch.albedo(at_cosine(cosine)) < 1.002);
}

TEST_CASE("White materials lose no energy", "[bsdf]") {
    const std::string material =
        GENERATE("{type: diffuse, color: 1}", "{type: glass, ior: 1.5}", "{type: metal, color: 1}",
                 "{type: metal, color: 1, roughness: 0.11}", "{type: metal, color: 1, roughness: 0.37}",
                 "{type: metal, color: 1, roughness: 0.72}", "{type: metal, color: 1, roughness: 1}");
    Swatch swatch(material);
    for (const float cosine : {1.0F, 0.6F, 0.2F, 0.03F, -0.5F}) {
        CAPTURE(material, cosine);
        CHECK_THAT(swatch.albedo(at_cosine(cosine)), WithinAbs(1, 0.004));
    }
}

TEST_CASE("White glass, layers and mapped normals lose no energy", "[bsdf]") {
    const std::string material = GENERATE(
        "{type: glass, roughness: 0.2}", "{type: glass, roughness: 0.55, ior: 1.33}",
        "{type: glass, roughness: 1, ior: 2.4}", "{type: glass, roughness: 0.7, ior: 1.03}",
        "{type: glass, thin: true}", "{type: glass, thin: true, roughness: 0.6}", "{type: translucent, color: 1}",
        "{type: diffuse, color: 1, roughness: 1}", "{type: metal, color: 1, roughness: 0.8, reciprocal: false}",
        "{type: glass, roughness: 0.7, reciprocal: false}", "{type: glass, roughness: 0.5, medium: false}",
        "{type: principled, base_color: 1, exact_fresnel: true, specular: 1.6, diffuse_roughness: 0.1, coat: 0.5}",
        "{type: principled, base_color: 1, exact_fresnel: true, reciprocal: false, sheen: 1, sheen_model: microflakes}",
        "{type: transparent}", "{type: metal, color: 1, roughness: 0.45, anisotropy: 1}",
        "{type: metal, color: 1, roughness: 0.9, anisotropy: 0.5, anisotropy_rotation: 70}",
        "{type: principled, base_color: 1, roughness: 0}", "{type: principled, base_color: 1, roughness: 0.45, ior: 2}",
        "{type: principled, base_color: 1, roughness: 0.8, metallic: 0.4, transmission: 0.5, alpha: 0.7}",
        "{type: principled, base_color: 1, coat: 1, coat_roughness: 0.2}",
        "{type: principled, base_color: 1, sheen: 1, sheen_roughness: 0.3, specular: 0, translucency: 0.3}",
        "{type: principled, base_color: 1, normal: {type: normal_map, color: [0.95, 0.5, 0.6]}}",
        "{type: metal, color: 1, roughness: 0.5, normal: {type: normal_map, color: [0.1, 0.2, 0.6]}}");
    Swatch swatch(material);
    for (const float cosine : {1.0F, 0.6F, 0.2F, 0.03F, -0.5F, -0.9F}) {
        CAPTURE(material, cosine);
        CHECK_THAT(swatch.albedo(at_cosine(cosine)), WithinAbs(1, 0.01));
    }
}

TEST_CASE("White metal and glass lose no energy under a coat or a sheen", "[bsdf]") {
    const std::string base = GENERATE("metallic: 1, roughness: 0.2", "metallic: 1, roughness: 0.9",
                                      "metallic: 1, roughness: 0.5, anisotropy: 0.9",
                                      "metallic: 1, normal: {type: normal_map, color: [0.8, 0.5, 0.8]}",
                                      "transmission: 1, roughness: 0", "transmission: 1, roughness: 0.13",
                                      "transmission: 1, roughness: 0.6, ior: 1.33", "transmission: 1, thin: true");
    const auto [layers, tolerance] = GENERATE(table<std::string, double>(
        {{"coat: 1", 0.008},
         {"sheen: 1", 0.008},
         {"sheen: 0.7, sheen_roughness: 0.2, coat: 1, coat_roughness: 0.3, exact_fresnel: true", 0.015}}));
    Swatch swatch(fmt::format("{{type: principled, base_color: 1, {}, {}}}", base, layers));
    // From behind, -0.76 is just inside the critical angle.
    for (const float cosine : {1.0F, 0.6F, 0.2F, 0.04F, -0.4F, -0.76F, -0.9F}) {
        CAPTURE(base, layers, cosine);
        CHECK_THAT(swatch.albedo(at_cosine(cosine), 40'000), WithinAbs(1, tolerance));
    }
}

TEST_CASE("A coat leaves a mirror and clear glass without haze", "[bsdf]") {
    const std::string base = GENERATE("metallic: 1", "transmission: 1");
    Swatch swatch(fmt::format("{{type: principled, roughness: 0, coat: 1, coat_roughness: 0, {}}}", base));
    for (const float cosine : {0.9F, 0.2F, -0.76F}) CHECK(!any(swatch.seen_from(at_cosine(cosine)).spreads()));
}

TEST_CASE("Anisotropic metal and plastic neither lose nor gain, along the tangent or across it", "[bsdf]") {
    const std::string material =
        GENERATE("metallic: 1, roughness: 0.5, anisotropy: 0.9", "metallic: 1, roughness: 0.25, anisotropy: 1.1",
                 "roughness: 0.4, anisotropy: 0.9");
    Swatch swatch(fmt::format("{{type: principled, base_color: 1, {}}}", material));
    for (const float cosine : {1.0F, 0.5F, 0.15F}) {
        for (const float azimuth : {0.0F, 0.7F, pi / 2}) {
            CAPTURE(material, cosine, azimuth);
            CHECK_THAT(swatch.albedo(at_cosine(cosine, azimuth), 40'000), WithinAbs(1, 0.01));
        }
    }
}

TEST_CASE("A nearly smooth coat gains nothing at the horizon", "[bsdf]") {
    CHECK_THAT(Swatch("{type: principled, base_color: 1, coat: 1}").albedo(at_cosine(0.01F)), WithinAbs(1, 0.005));
}

TEST_CASE("Lobes that scatter once have the albedos of their formulas", "[bsdf]") {
    const auto albedo = [](std::string_view material, float cosine) {
        return Swatch(material).albedo(at_cosine(cosine));
    };
    // With an alpha of 1, GGX's facets face all ways evenly, and the integrals can be done by hand.
    const double kept = 1 - std::numbers::ln2;
    CHECK_THAT(albedo("{type: metal, color: 1, roughness: 1, multiscatter: false}", 1), WithinAbs(kept, 1e-3));
    CHECK_THAT(albedo("{type: metal, color: 1, roughness: 1, multiscatter: false}", 0.5F),
               WithinAbs(1 - 0.5 * std::log(3), 1e-3));
    CHECK_THAT(albedo("{type: metal, color: 1, roughness: 1, distribution: ggx_separable}", 0.5F),
               WithinAbs(2 * kept / 1.5, 1e-3));
    CHECK_THAT(albedo("{type: diffuse, color: 1, model: burley}", 0.2F),
               WithinAbs((1 - 0.5 * std::pow(0.8, 5)) * 41 / 42, 1e-3));
    CHECK_THAT(albedo("{type: diffuse, color: 1, roughness: 1, multiscatter: false}", 1),
               WithinAbs(pi / (1.5 * pi - 2.0 / 3), 1e-3));
    CHECK_THAT(albedo("{type: glass, reflects: false}", 0.2F), WithinAbs(1, 1e-3));
    CHECK(albedo("{type: glass, reflects: false}", -0.5F) == 0);

    // Schlick's term at the angle whose cosine is 1/7, and Fresnel's at Brewster's angle.
    CHECK_THAT(albedo("{type: metal, color: 0.5, edge_tint: 0.4}", 1.0F / 7),
               WithinRel(0.4 * (0.5 + 0.5 * std::pow(6.0 / 7, 5)), 1e-4));
    CHECK_THAT(albedo("{type: metal, color: 0.04, edge_ior: 1.5}", 0.5547F),
               WithinRel(0.5 * square(1.25 / 3.25), 1e-3));
}

TEST_CASE("By Cycles' rules, a mirror is tilted no more than it must be, and bumps shade themselves", "[bsdf]") {
    const auto tilted = [](std::string_view type, std::string_view rule) {
        return fmt::format(
            "{{type: {}, color: 1, normal_rule: {}, normal: {{type: normal_map, color: [0.9, 0.5, 0.8]}}}}", type,
            rule);
    };
    Swatch mirror(tilted("metal", "cycles_4"));
    CHECK(length(first_lane(mirror.seen_from({0, 0, 1}).sample({0, 0}, 0).to_light) - at_cosine(0.01F, 0)) < 1e-4);

    // The normal is (0.8, 0, 0.6), and the light comes from (0.96, 0, 0.28).
    const auto shadowing = [&](std::string_view rule) {
        Swatch matte(tilted("diffuse", rule));
        return first_lane(matte.seen_from({0, 0, 1}).evaluate({0.96F, 0, 0.28F}).value).x * pi / 0.936;
    };
    const double lit = 0.28 / (0.6 * 0.936);
    CHECK_THAT(shadowing("cycles_4"), WithinRel(lit + lit * lit - lit * lit * lit, 1e-4));
    CHECK_THAT(shadowing("cycles_5"), WithinRel(2 / (1 + std::sqrt(1 + square(0.8 / 0.6 * 0.96 / 0.28) / 8)), 1e-4));
}

TEST_CASE("Beckmann's highlight falls off as a Gaussian of the slope", "[bsdf]") {
    Swatch swatch("{type: metal, color: 1, roughness: 0.5, distribution: beckmann}");
    const double alpha = 0.25, tilt = 0.2;
    const double density = std::exp(-square(std::tan(tilt) / alpha)) / (pi * square(alpha * square(std::cos(tilt))));
    const Vec3 to_light = at_cosine(static_cast<float>(std::cos(2 * tilt))).as<Float>();
    CHECK_THAT(first_lane(swatch.seen_from({0, 0, 1}).evaluate(to_light).value).x, WithinRel(density / 4, 1e-3));
}

TEST_CASE("A material that depends on its viewer is worked out again for the opposite way", "[bsdf]") {
    Swatch facing("{type: diffuse, color: {type: component, axis: z, value: {type: coordinates, source: to_viewer}}}");
    CHECK_THAT(first_lane(facing.reversed(at_cosine(0.9F), at_cosine(0.3F)).albedo()).x, WithinAbs(0.3, 1e-5));
    Swatch sided(
        "{type: translucent, color: {type: math, operation: multiply_add, a: {type: coordinates, source: side}, b: "
        "0.25, c: 0.5}}");
    CHECK_THAT(first_lane(sided.reversed(at_cosine(0.9F), at_cosine(-0.3F)).albedo()).x, WithinAbs(0.25, 1e-5));
    CHECK_THAT(first_lane(sided.reversed(at_cosine(0.9F), at_cosine(0.3F)).albedo()).x, WithinAbs(0.75, 1e-5));
}

TEST_CASE("A measured metal follows Fresnel's equations for a complex index", "[bsdf]") {
    const std::complex<double> ior{0.2, 3.5};
    Swatch swatch("{type: metal, ior: 0.2, extinction: 3.5}");
    for (const double cosine : {1.0, 0.6, 0.2, 0.05}) {
        const std::complex<double> inside = std::sqrt(1.0 - (1 - cosine * cosine) / (ior * ior));
        const double expected = (std::norm((cosine - ior * inside) / (cosine + ior * inside)) +
                                 std::norm((ior * cosine - inside) / (ior * cosine + inside))) /
                                2;
        CHECK_THAT(swatch.albedo(at_cosine(static_cast<float>(cosine))), WithinRel(expected, 1e-4));
    }
}

TEST_CASE("Anisotropy stretches the highlight along the tangent, which its rotation turns", "[bsdf]") {
    const auto along_x_over_y = [](int rotation) {
        Swatch swatch(
            fmt::format("{{type: metal, roughness: 0.3, anisotropy: 0.9, anisotropy_rotation: {}}}", rotation));
        const Bsdf& bsdf = swatch.seen_from({0, 0, 1});
        return first_lane(bsdf.evaluate(at_cosine(0.95F, 0).as<Float>()).value).x /
               first_lane(bsdf.evaluate(at_cosine(0.95F, pi / 2).as<Float>()).value).x;
    };
    CHECK(along_x_over_y(0) > 10);
    CHECK_THAT(along_x_over_y(45), WithinRel(1, 1e-3));
    CHECK(along_x_over_y(90) < 0.1);
}

TEST_CASE("A metal's highlight is GGX with alpha = roughness squared and Schlick's Fresnel", "[bsdf]") {
    // In the mirror direction at 60 degrees, D = 1 / (pi alpha²) and G = 1 / sqrt(1 + 3 alpha²).
    const double alpha = 0.2 * 0.2;
    const double fresnel = 0.5 + 0.5 / 32;
    const double expected = fresnel / (std::numbers::pi * alpha * alpha * std::sqrt(1 + 3 * alpha * alpha) * 4 * 0.5);
    Swatch swatch("{type: metal, color: 0.5, roughness: 0.2}");
    const Scattering peak = swatch.seen_from(at_cosine(0.5F, 0)).evaluate(at_cosine(0.5F, pi).as<Float>());
    CHECK_THAT(first_lane(peak.value).x, WithinRel(expected, 1e-4));
}

TEST_CASE("Glass follows Snell and Fresnel, and reflects all beyond the critical angle", "[bsdf]") {
    const float cosine = GENERATE(0.999F, 0.5547F, 0.1F, -0.9F, -0.76F, -0.74F);
    CAPTURE(cosine);
    const double ior = cosine > 0 ? 1.5 : 1 / 1.5;
    const double incident = std::acos(std::abs(cosine));
    const double refracted = std::asin(std::sin(incident) / ior);
    const double reflectance = std::isnan(refracted)
                                   ? 1
                                   : (square(std::sin(incident - refracted) / std::sin(incident + refracted)) +
                                      square(std::tan(incident - refracted) / std::tan(incident + refracted))) /
                                         2;

    Swatch swatch("{type: glass, ior: 1.5}");
    const Bsdf& bsdf = swatch.seen_from(at_cosine(cosine, 0));
    constexpr int samples = 100'000;
    std::mt19937 engine(3);
    int reflections = 0;
    for (std::size_t done = 0; done < samples; done += lanes) {
        reflections += std::popcount((!bsdf.sample({0, 0}, random_floats(engine)).transmitted).bits());
    }
    // Chi-square with one degree of freedom.
    CHECK(square(reflections - samples * reflectance) <= 16 * samples * reflectance * (1 - reflectance));

    const BsdfSample mirrored = bsdf.sample({0, 0}, 0);
    CHECK_THAT(first_lane(mirrored.scattering.value).x, WithinRel(reflectance, 1e-4));
    CHECK(length(first_lane(mirrored.to_light) - at_cosine(cosine, pi)) < 1e-5);
    if (reflectance == 1) return;
    const Vector3f through = at_cosine(-std::copysign(static_cast<float>(std::cos(refracted)), cosine), pi);
    CHECK(length(first_lane(bsdf.sample({0, 0}, just_below_one).to_light) - through) < 1e-4);
}
