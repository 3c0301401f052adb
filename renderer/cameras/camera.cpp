#include "cameras/camera.hpp"

#include <fmt/format.h>

#include "image/light_units.hpp"
#include "math/motion.hpp"

namespace lucida {
namespace {

using namespace parameter;

constexpr double millimetre = 1e-3;

Type camera_type(std::string_view name, std::string_view help, const Parameters& own) {
    const auto later = [](std::string_view parameter, std::string_view what) {
        return without_default(vector(parameter, {}, what));
    };
    const Parameters pose{
        vector("position", {0, 0, 5}, "Where it is."),
        vector("look_at", {0, 0, 0}, "The point in the middle of the picture."),
        vector("up", {0, 1, 0},
               "The direction to the top of the picture. If the camera looks along it, -Z is at the top.")};
    const Parameters rest{
        number("clip_near", 0, not_negative, "What is nearer is not seen."),
        without_default(number("clip_far", 0, positive, "What is farther is not seen. Left out: no limit.")),
        number("shutter_time", 0.02, not_negative, "In seconds. Motion is blurred over it, for one frame at most."),
        without_default(number(
            "f_stop", 0, {0.1, 1000},
            "The focal length over the aperture's diameter, with lengths in metres. Left out: no depth of field.")),
        number("iso", 100, positive, "The film's speed."),
        boolean("physical_exposure", false,
                "Exposes the picture as a real camera would with that shutter_time, f_stop and iso."),
        later("end_position", "Its position one frame later."),
        later("end_look_at", "Its look_at one frame later."),
        later("end_up", "Its up one frame later.")};
    return {Kind::camera, name, help, pose + own + rest};
}

/// `prefix` is empty or "end_".
Transform pose_of(const Node& node, std::string_view prefix) {
    const auto given = [&](std::string_view name) {
        const std::string own = fmt::format("{}{}", prefix, name);
        return node.is_set(own) ? own : std::string(name);
    };
    const auto& position = node.get<Vector3d>(given("position"));
    const Vector3d view = node.get<Vector3d>(given("look_at")) - position;
    if (!std::isnormal(squared_length(view))) {
        node.fail(given("look_at"),
                  fmt::format("it has no direction, because {} is at its {}", given("look_at"), given("position")));
    }
    const auto& up = node.get<Vector3d>(given("up"));
    if (!std::isnormal(squared_length(up))) node.fail(given("up"), fmt::format("{} must not be zero", given("up")));
    return looking_along(position, normalize(view), normalize(up));
}

void refuse_both(const Node& node, std::string_view first, std::string_view second) {
    if (node.is_set(first) && node.is_set(second))
        node.fail(second, fmt::format("give either {} or {}, not both", first, second));
}

/// Sets the lens, and returns half the height of the view at distance 1.
double read_lens(const Node& node, double aspect, Camera& camera) {
    refuse_both(node, "fov", "focal_length");
    refuse_both(node, "aperture_radius", "f_stop");
    const double half_sensor = node.get<double>("sensor_size") * millimetre / (2 * max(aspect, 1.0));
    const double half_height = node.is_set("focal_length")
                                   ? half_sensor / (node.get<double>("focal_length") * millimetre)
                                   : std::tan(radians(node.get<double>("fov")) / 2);
    const double focus = node.is_set("focus_distance")
                             ? node.get<double>("focus_distance")
                             : length(node.get<Vector3d>("look_at") - node.get<Vector3d>("position"));
    camera.focus_distance = static_cast<float>(focus);
    camera.aperture_radius = node.get_float("aperture_radius");
    if (camera.projection == Projection::perspective && node.is_set("aperture_blades")) {
        camera.aperture_rotation = static_cast<float>(radians(node.get<double>("aperture_rotation")));
        camera.aperture_blades = static_cast<std::uint32_t>(node.get<std::int64_t>("aperture_blades"));
    }
    if (node.is_set("f_stop")) {
        const double focal_length = half_sensor / half_height;
        if (focus <= focal_length)
            node.fail("focus_distance", fmt::format("a lens of {:g} mm cannot focus as near as {:g} m",
                                                    focal_length / millimetre, focus));
        // The second factor gives the thin lens's circle of confusion, and yet focusing leaves the framing alone.
        camera.aperture_radius =
            static_cast<float>(focal_length / (2 * node.get<double>("f_stop")) * focus / (focus - focal_length));
    }
    return half_height;
}

/// By the saturation-based speed of ISO 12232: a luminance of 120 N² / (t S) nits gives 1.
double exposure_of(const Node& node) {
    if (!node.get<bool>("physical_exposure")) return 1;
    if (!node.is_set("f_stop")) node.fail("physical_exposure", "physical_exposure needs an f_stop");
    return lumens_per_watt * node.get<double>("shutter_time") * node.get<double>("iso") /
           (120 * square(node.get<double>("f_stop")));
}

}  // namespace

std::span<const Type> camera_types() {
    static const Parameter shift = pair(
        "shift", {0, 0}, "Moves the view right and up without turning it, in lengths of the picture's longer side.");
    static const Parameters framing{
        number("fov", 40, {1e-6, 179.9}, "The vertical field of view, in degrees."),
        without_default(number("focal_length", 0, {0.1, 1e6}, "Instead of fov, in millimetres.")),
        number("sensor_size", 36, {0.1, 1e4}, "The picture's longer side, in millimetres."), shift};
    static const Parameter focus = without_default(
        number("focus_distance", 0, positive, "Along the view axis. Left out: the distance to look_at."));
    static const std::vector<Type> types{
        camera_type(
            "perspective", "A pinhole, or a thin lens if it has an aperture.",
            framing +
                Parameters{number("aperture_radius", 0, not_negative,
                                  "The radius of the lens, instead of f_stop. 0 is a pinhole."),
                           without_default(integer("aperture_blades", 0, {3, 64},
                                                   "The corners of the aperture. Left out: it is round.")),
                           number("aperture_rotation", 0, {-360, 360}, "Turns them, in degrees. At 0, one points up."),
                           focus}),
        camera_type("orthographic", "Parallel rays.",
                    {number("height", 2, positive, "Of the view, in the world."), shift}),
        camera_type("panoramic", "A latitude-longitude picture, laid out like an environment image.",
                    {number("horizontal_fov", 360, {1e-3, 360}, "In degrees."),
                     number("vertical_fov", 180, {1e-3, 180}, "In degrees.")}),
        camera_type(
            "light_field", "A grid of pinhole views on one film, which can be refocused afterwards.",
            framing +
                Parameters{size("views", {7, 7}, {1, 256}, "Their columns and rows, which share the film's size."),
                           number("aperture_radius", 0.1, positive,
                                  "Half the side of the square that the pinholes fill, instead of f_stop."),
                           focus}),
    };
    return types;
}

Camera read_camera(const Node& node, double aspect, double frame_rate) {
    Camera camera{.projection = static_cast<Projection>(&node.type() - camera_types().data()),
                  .clip_near = node.get_float("clip_near"),
                  .clip_far = node.is_set("clip_far") ? node.get_float("clip_far") : infinity,
                  .shutter = static_cast<float>(min(node.get<double>("shutter_time") * frame_rate, 1.0)),
                  .exposure = static_cast<float>(exposure_of(node))};
    if (camera.clip_far <= camera.clip_near) node.fail("clip_far", "clip_far must be above clip_near");
    const Transform start = pose_of(node, "");
    const Motion motion = Motion::between(start, pose_of(node, "end_"));
    for (std::size_t step = 0; step <= motion.later.size(); ++step)
        camera.to_world.push_back(motion.at(step).as<float>());

    const auto as_floats = [](const Vector2d& pair) {
        return Vector2f{static_cast<float>(pair.x), static_cast<float>(pair.y)};
    };
    if (camera.projection == Projection::panoramic) {
        camera.half_size =
            as_floats(Vector2d{node.get<double>("horizontal_fov"), node.get<double>("vertical_fov")} * radians(0.5));
        return camera;
    }
    if (camera.projection == Projection::light_field) {
        const auto [columns, rows] = node.get<Size2>("views");
        camera.views = {static_cast<float>(columns), static_cast<float>(rows)};
        aspect *= static_cast<double>(rows) / static_cast<double>(columns);
    }
    const double half_height = camera.projection == Projection::orthographic ? node.get<double>("height") / 2
                                                                             : read_lens(node, aspect, camera);
    camera.half_size = as_floats({half_height * aspect, half_height});
    camera.center = as_floats(node.get<Vector2d>("shift") * (2 * half_height * max(aspect, 1.0)));
    return camera;
}

}  // namespace lucida
