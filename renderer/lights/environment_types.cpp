#include "lights/light_types.hpp"
#include "textures/sphere_baker.hpp"

namespace lucida {
namespace {

void add_environment(const Node& node, Lights& lights, const ImageLibrary& images, const Lights& previous) {
    const bool has_map = has_image(node) || node.is_set("texture");
    const Vector3f color = node.is_set("color") ? node.get_vector3f("color") : Vector3f::all(has_map ? 1 : 0);
    Environment environment{color * node.get_float("strength")};
    if (has_map) {
        const std::shared_ptr<const Image>& image = images.image_of(node);
        const auto& old = previous.environment.map;
        environment.map = old && old->image == image ? old : std::make_shared<const EnvironmentMap>(image);
    }

    const auto& map = node.get<Transform>("transform");
    const Transform turn{normalize(map.x), normalize(map.y), normalize(map.z), {0, 0, 0}};
    const double skew = length(Vector3d{dot(turn.x, turn.y), dot(turn.y, turn.z), dot(turn.z, turn.x)});
    const double stretch =
        length(Vector3d{length(map.y), length(map.z), length(map.x)} / length(map.x) - Vector3d::all(1));
    if (!(skew + stretch < 1e-3)) node.fail("transform", "its transform may only turn or mirror it");
    environment.to_world = turn.as<float>();
    if (!environment.is_black()) lights.environment = environment;
}

void add_sky(const Node& node, Lights& lights, const ImageLibrary& /*images*/, const Lights& previous) {
    const double elevation = radians(node.get<double>("sun_elevation"));
    const Sky sky{static_cast<float>(elevation), node.get_float("haze"), node.get_vector3f("ground_color")};
    const Transform turn = Transform::rotation({0, -1, 0}, radians(node.get<double>("sun_azimuth")));
    const Environment environment{
        Vector3f::all(node.get_float("strength")),
        previous.sky == sky ? previous.environment.map
                            : std::make_shared<const EnvironmentMap>(std::make_shared<const Image>(sky.image())),
        turn.as<float>()};
    if (environment.is_black()) return;
    lights.environment = environment;
    lights.sky = sky;
    if (!node.get<bool>("sun")) return;
    lights.add_sun(turn.vector({0, std::sin(elevation), -std::cos(elevation)}), node.get<double>("sun_angle"),
                   sky.sun_irradiance().as<double>() * node.get<double>("strength"), 0);
}

}  // namespace

std::span<const EnvironmentType> environment_types() {
    using namespace parameter;
    static const std::vector<EnvironmentType> types{
        {{Kind::environment, "environment",
          "Light from infinitely far away: one colour, or a latitude-longitude image with +Y at its top, -Z at its "
          "centre and +X to the right of that.",
          Parameters{without_default(
              color("color", 0, not_negative, "The radiance; with an image, a tint. Left out: black, or no tint."))} +
              image_parameters() + SphereBaker::parameters() +
              Parameters{number("strength", 1, not_negative, "Multiplies the radiance."),
                         transform("transform", "Turns the image."),
                         without_default(textured(
                             color("background", 0, not_negative,
                                   "A backdrop that only the camera sees. Left out: the environment itself.")))}},
         add_environment},
        {{Kind::environment,
          "sky",
          "A clear sky with its sun, computed from the scattering of light in the air.",
          {number("sun_elevation", 35, {-18, 90}, "In degrees above the horizon."),
           number("sun_azimuth", 135, {}, "In degrees from -Z towards +X."),
           boolean("sun", true, "Whether the sun's own light is there."),
           number("sun_angle", 0.53, {0, 90}, "The sun's diameter in degrees. A larger one gives softer shadows."),
           number("haze", 1, {0, 50}, "1 is a clear day."),
           color("ground_color", 0.3, unit_range, "Of the plain below the horizon."),
           number("strength", 0.02, not_negative,
                  "1 is as bright as the real sky, for a camera with physical_exposure.")}},
         add_sky},
    };
    return types;
}

}  // namespace lucida
