#include "cameras/camera.hpp"

namespace lucida {
namespace {

/// The direction to the right of the picture. A camera that looks along its own `up` has -Z at the top, or else +Y.
Vector3d right_of(const Vector3d& forward, const Vector3d& up) {
    for (const Vector3d& top : {up, Vector3d{0, 0, -1}}) {
        const Vector3d right = cross(forward, top);
        if (length(right) > 1e-9) return normalize(right);
    }
    return normalize(cross(forward, {0, 1, 0}));
}

}  // namespace

const Type& perspective_camera_type() {
    using namespace parameter;
    static const Type type{
        Kind::camera,
        "perspective",
        "A pinhole, or a thin lens if it has an aperture.",
        {vector("position", {0, 0, 5}, "Where it is."),
         vector("look_at", {0, 0, 0}, "The point in the middle of the picture."),
         vector("up", {0, 1, 0},
                "The direction to the top of the picture. If the camera looks along it, -Z is at the top."),
         number("fov", 40, {1e-6, 179.9}, "The vertical field of view, in degrees."),
         number("aperture_radius", 0, not_negative, "The radius of the lens. 0 is a pinhole."),
         without_default(
             number("focus_distance", 0, {1e-12}, "Along the view axis. Left out: the distance to look_at."))}};
    return type;
}

Camera read_camera(const Node& node, double aspect) {
    const auto& position = node.get<Vector3d>("position");
    const Vector3d view = node.get<Vector3d>("look_at") - position;
    if (!std::isnormal(squared_length(view)))
        node.fail("look_at", "it has no direction, because look_at is at its position");
    const auto& up = node.get<Vector3d>("up");
    if (!std::isnormal(squared_length(up))) node.fail("up", "up must not be zero");

    const Vector3d forward = normalize(view);
    const Vector3d right = right_of(forward, normalize(up));
    const double half_height = std::tan(radians(node.get<double>("fov")) / 2);
    return {Transform{right, cross(right, forward), -forward, position}.as<float>(),
            {static_cast<float>(half_height * aspect), static_cast<float>(half_height)},
            node.get_float("aperture_radius"),
            node.is_set("focus_distance") ? node.get_float("focus_distance") : static_cast<float>(length(view))};
}

}  // namespace lucida
