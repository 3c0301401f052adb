#include "import/yaml/transform.hpp"

#include <array>

#include "import/yaml/values.hpp"

namespace lucida::yaml {
namespace {

Transform read_scale(const Element& factor) {
    return Transform::scaling(factor.is(Shape::list) ? read_vector(factor, "scale")
                                                     : Vector3d::all(read_number(factor, "scale")));
}

Transform read_rotation(const Element& rotation) {
    constexpr std::array<std::string_view, 2> keys{"axis", "angle"};
    if (!rotation.is(Shape::map)) rotation.fail_as_not("rotate", "a map such as {axis: [0, 1, 0], angle: 30}");
    rotation.allow_only(keys, "rotate parameter");
    const std::optional<Element> axis = rotation.find("axis");
    const std::optional<Element> angle = rotation.find("angle");
    if (!axis || !angle) rotation.fail("rotate needs both an axis and an angle");

    const Vector3d direction = read_vector(*axis, "axis");
    if (!std::isnormal(squared_length(direction))) axis->fail("axis has no direction");
    return Transform::rotation(direction, radians(read_number(*angle, "angle")));
}

/// Row by row, with the translation in the last column.
Transform read_matrix(const Element& rows) {
    std::vector<double> m;
    if (rows.is(Shape::list)) {
        for_each_in_rows(rows, "matrix", 4, [&](const Element& item) { m.push_back(read_number(item, "matrix")); });
    }
    if (m.size() != 12 && m.size() != 16) rows.fail_as_not("matrix", "three or four rows of four numbers");
    if (m.size() == 16 && (m[12] != 0 || m[13] != 0 || m[14] != 0 || m[15] != 1)) {
        rows.fail("the last row of matrix must be 0, 0, 0, 1; the translation goes in the last column");
    }
    return {{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, {m[3], m[7], m[11]}};
}

Transform read_step(const Element& step) {
    constexpr std::array<std::string_view, 4> actions{"scale", "rotate", "translate", "matrix"};
    if (!step.is(Shape::map)) step.fail_as_not("a transform step", "a map such as {scale: 2}");
    step.allow_only(actions, "transform step");
    if (step.size() != 1) {
        step.fail(
            "a transform step does one thing; list the steps in order, as in [{scale: 2}, {translate: [1, 0, 0]}]");
    }
    const auto [action, argument] = step.entry(0);
    if (action.text() == "scale") return read_scale(argument);
    if (action.text() == "rotate") return read_rotation(argument);
    if (action.text() == "translate") return Transform::translation(read_vector(argument, "translate"));
    return read_matrix(argument);
}

}  // namespace

Transform read_transform(const Element& element, std::string_view name) {
    if (element.is(Shape::map)) return read_step(element);
    if (!element.is(Shape::list)) element.fail_as_not(name, "a list of steps");
    Transform whole = Transform::identity();
    for (const Element step : element.items()) whole = read_step(step) * whole;
    return whole;
}

}  // namespace lucida::yaml
