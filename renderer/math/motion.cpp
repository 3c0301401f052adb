#include "math/motion.hpp"

namespace lucida {
namespace {

struct Turn {
    Vector3d axis{0, 1, 0};
    double angle = 0;
};

/// The rotation in a map's polar decomposition, by Higham's iteration. None if the map mirrors or flattens.
Turn turn_of(Transform map) {
    if (!std::isnormal(map.determinant()) || map.determinant() < 0) return {};
    for (int step = 0; step < 64; ++step) map = mix(map, map.cofactors() * (1 / map.determinant()), 0.5);

    // Adding the transpose leaves the axis times itself, which holds at half a turn too.
    const double cosine = (map.x.x + map.y.y + map.z.z - 1) / 2;
    const Vector3d twice_sine{map.y.z - map.z.y, map.z.x - map.x.z, map.x.y - map.y.x};
    const Transform transposed = map.transposed();
    Vector3d axis{0, 0, 0};
    for (const Vector3d& unit : {Vector3d{1, 0, 0}, Vector3d{0, 1, 0}, Vector3d{0, 0, 1}}) {
        const Vector3d column = map.vector(unit) + transposed.vector(unit) - unit * (2 * cosine);
        if (length(column) > length(axis)) axis = column;
    }
    if (length(axis) < 1e-12) return {};
    return {axis, std::atan2(dot(twice_sine, normalize(axis)) / 2, cosine)};
}

}  // namespace

Motion Motion::between(const Transform& first, const Transform& last) {
    Motion motion{first};
    if (first == last) return motion;
    const auto [axis, angle] = turn_of(last * first.inverse());
    const Transform unturned = Transform::rotation(axis, -angle) * last;
    for (std::size_t step = 1; step <= segments; ++step) {
        const double time = static_cast<double>(step) / segments;
        Transform& map =
            motion.later.emplace_back(Transform::rotation(axis, angle * time) * mix(first, unturned, time));
        map.origin = mix(first.origin, last.origin, time);
    }
    return motion;
}

Motion operator*(const Motion& outer, const Motion& inner) {
    Motion result{outer.start * inner.start};
    if (!outer.moves() && !inner.moves()) return result;
    for (std::size_t step = 1; step <= Motion::segments; ++step)
        result.later.push_back(outer.at(step) * inner.at(step));
    return result;
}

}  // namespace lucida
