#include "import/models/studio.hpp"

#include <algorithm>

#include "engine/catalog.hpp"

namespace lucida {
namespace {

/// The picture is square, so the model also fits any wider size that the user asks for.
constexpr Size2 picture_size{800, 800};
constexpr double field_of_view = 30;
/// The share of the picture's width or height that the model takes.
constexpr double fill = 0.88;

struct View {
    Vector3d right, up, back;

    static View from(const Vector3d& direction) {
        const Vector3d back = normalize(direction);
        const Vector3d right = normalize(cross({0, 1, 0}, back));
        return {right, cross(back, right), back};
    }
    Vector3d to_world(const Vector3d& v) const { return right * v.x + up * v.y + back * v.z; }
};

/// For each direction, how far along it the faces of the model reach.
template <std::size_t N>
std::array<double, N> reach_along(const std::array<Vector3d, N>& directions, const Document& model) {
    std::array<double, N> reach;
    reach.fill(-infinity);
    for (const auto& object : model.all(Kind::object)) {
        const auto& transform = object->get<Transform>("transform");
        const float* positions = object->get<Array<float>>("positions").data();
        for (const std::size_t index : object->get<Array<std::uint32_t>>("indices")) {
            const Vector3d point =
                transform.point({positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]});
            for (std::size_t i = 0; i < N; ++i) reach[i] = max(reach[i], dot(directions[i], point));
        }
    }
    return reach;
}

/// Each side of the view is a plane that is slid until it touches the model. Opposite sides meet at the nearest place
/// for the camera.
Node framing_camera(const Document& model, const View& view) {
    const double slope = fill * std::tan(radians(field_of_view / 2));
    const auto side = [&](double x, double y) { return view.to_world({x, y, slope}); };
    const auto [right, left, top, bottom, front, rear] =
        reach_along(std::array{side(1, 0), side(-1, 0), side(0, 1), side(0, -1), view.back, -view.back}, model);

    // The second distance keeps the camera off a corner that points at it.
    Vector3d eye{(right - left) / 2, (top - bottom) / 2, max(right + left, top + bottom) / (2 * slope)};
    eye.z = max(eye.z, front + (front + rear) / 10);
    const double middle = (front - rear) / 2;
    const bool is_a_point = eye.z - middle <= 1e-12 * length(eye);
    if (is_a_point) eye.z = middle + 1 + length(eye);

    Node camera(*default_type(Kind::camera));
    camera.set("position", view.to_world(eye));
    camera.set("look_at", view.to_world({eye.x, eye.y, middle}));
    camera.set("fov", field_of_view);
    return camera;
}

/// An even fill, a key from the upper left and a weaker light from behind, which sets the outline off.
void add_studio_light(Document& scene, const View& view) {
    const auto add_sun = [&](const Vector3d& from, double irradiance) {
        Node sun(find_type(Kind::light, "sun"));
        scene.put(sun.set("direction", -normalize(view.to_world(from))).set("irradiance", irradiance));
    };
    scene.put(Node(*default_type(Kind::environment)).set("color", 0.14));
    add_sun({-0.7, 0.7, 0.8}, 2.5);
    add_sun({1, 0.4, -0.3}, 1.0);
}

bool gives_light(const Document& model) {
    return model.first(Kind::light) || model.first(Kind::environment) ||
           std::ranges::any_of(model.all(Kind::material), [](const auto& m) { return m->type().name == "emitter"; });
}

}  // namespace

Document in_studio(const Document& model) {
    Document scene = empty_document();
    scene.put(Node(*scene.first(Kind::film)).set("size", picture_size));

    // A model with lamps in it is most often a room that is open to the front.
    const bool is_lit = gives_light(model);
    const View view = View::from(is_lit ? Vector3d{0, 0, 1} : Vector3d{0.55, 0.4, 1});
    if (!model.first(Kind::camera)) scene.put(framing_camera(model, view));
    if (!is_lit) add_studio_light(scene, view);

    for (std::size_t kind = 0; kind < kind_names.size(); ++kind) {
        for (const auto& node : model.all(static_cast<Kind>(kind))) scene.put(node);
    }
    return scene;
}

}  // namespace lucida
