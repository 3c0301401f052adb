#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <fmt/format.h>

#include "materials/shading.simd.hpp"
#include "renderer/chi_square.hpp"
#include "renderer/rendering.hpp"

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
        const Vec3 normal{0, 0, std::copysign(1.0F, to_viewer.z)};
        const Surface surface{.position = Vec3::all(0),
                              .normal = normal,
                              .shading_normal = normal,
                              .front = to_viewer.z > 0,
                              .error = 0,
                              .lift = Vec3::all(0),
                              .sink = Vec3::all(0),
                              .uv = {0.5F, 0.5F}};
        shading_.run(scene_->materials.shaders[0], {}, surface, to_viewer.as<Float>());
        return shading_.bsdf();
    }

private:
    std::shared_ptr<const Scene> scene_;
    Shading shading_;
};

/// The share of the light that is scattered, with refraction's change of radiance left out.
double albedo(const Bsdf& bsdf) {
    constexpr int samples = 400'000;
    std::mt19937 engine(1);
    double total = 0;
    for (std::size_t done = 0; done < samples; done += lanes) {
        const BsdfSample sample = bsdf.sample({random_floats(engine), random_floats(engine)}, random_floats(engine));
        const auto& [value, pdf] = sample.scattering;
        total += sum_of_lanes(only_where(pdf > 0, value.x / pdf * square(sample.relative_ior)));
    }
    return total / samples;
}

auto spread_materials() {
    return Catch::Generators::values<std::string>({
        "{type: diffuse, color: [0.9, 0.5, 0.1]}",
        "{type: metal, color: [0.9, 0.5, 0.1], roughness: 0.25}",
        "{type: metal, color: 1, roughness: 0.6}",
        "{type: metal, color: 0.3, roughness: 1}",
        "{type: blinn_phong, diffuse: 0, specular: 1, exponent: 200}",
        "{type: blinn_phong, diffuse: [0.7, 0.2, 0.1], specular: 0.6, exponent: 8}",
    });
}

}  // namespace

TEST_CASE("Each BSDF is sampled by its pdf", "[bsdf]") {
    const std::string material = GENERATE(spread_materials());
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
        return first_lane(swatch.seen_from(from).evaluate(to.as<Float>()).value).x / std::abs(to.z);
    };
    std::mt19937 engine(2);
    std::uniform_real_distribution<float> random(0.05F, 1);
    for (int pair = 0; pair < 100; ++pair) {
        const Vector3f a = at_cosine(random(engine), 7 * random(engine));
        const Vector3f b = at_cosine(random(engine), 7 * random(engine));
        CHECK_THAT(value(a, b), WithinRel(value(b, a), 1e-3F) || WithinAbs(0, 1e-20));
    }
    for (const float cosine : {1.0F, 0.3F, 0.02F}) CHECK(albedo(swatch.seen_from(at_cosine(cosine))) < 1.002);
}

TEST_CASE("White materials lose no energy", "[bsdf]") {
    const std::string material =
        GENERATE("{type: diffuse, color: 1}", "{type: glass, ior: 1.5}", "{type: metal, color: 1}",
                 "{type: metal, color: 1, roughness: 0.11}", "{type: metal, color: 1, roughness: 0.37}",
                 "{type: metal, color: 1, roughness: 0.72}", "{type: metal, color: 1, roughness: 1}");
    Swatch swatch(material);
    for (const float cosine : {1.0F, 0.6F, 0.2F, 0.03F, -0.5F}) {
        CAPTURE(material, cosine);
        CHECK_THAT(albedo(swatch.seen_from(at_cosine(cosine))), WithinAbs(1, 0.004));
    }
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
