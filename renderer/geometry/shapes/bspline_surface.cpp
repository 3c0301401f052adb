// B-spline surfaces, non-uniform and rational ones too. All their patches are cut along one grid, which leaves no
// cracks.
#include <algorithm>

#include <fmt/format.h>

#include "geometry/shapes/shapes.hpp"
#include "geometry/shapes/tessellation.hpp"

namespace lucida {
namespace {

/// A control point times its weight, and the weight.
struct Homogeneous {
    Vector3d point;
    double weight;
};

/// The B-splines along u or v.
class Direction {
public:
    Direction(const Node& object, char axis) : segments_(static_cast<double>(object.get<std::int64_t>("segments"))) {
        const auto along = [&](std::string_view name) {
            return static_cast<std::size_t>(axis == 'u' ? object.get<Size2>(name).x : object.get<Size2>(name).y);
        };
        count_ = along("size");
        degree_ = along("degree");
        is_closed_ = object.get<std::string>("closed").find(axis) != std::string::npos;
        if (count_ <= degree_) {
            object.fail("size", fmt::format("there are {} control points along {}, but degree {} needs at least {}",
                                            count_, axis, degree_, degree_ + 1));
        }
        const std::size_t end = is_closed_ ? count_ + degree_ : count_;
        for (std::size_t i = 0; i <= end + degree_; ++i)
            knots_.push_back(static_cast<double>(is_closed_ ? i : std::clamp(i, degree_, end)));
        const std::string name = fmt::format("knots_{}", axis);
        if (object.is_set(name)) take_knots(object, name);
        for (std::size_t span = degree_; span < end; ++span) {
            if (knots_[span] < knots_[span + 1]) spans_.push_back(span);
        }
        if (spans_.empty()) object.fail(name, "the knots leave no interval to draw");
    }

    double steps() const { return static_cast<double>(spans_.size()) * segments_; }

    /// De Boor's algorithm over the control points that `control(index)` gives.
    Homogeneous at(double step, const auto& control) const {
        const double place = is_closed_ && step == steps() ? 0 : step / segments_;
        const std::size_t which = std::min(static_cast<std::size_t>(place), spans_.size() - 1);
        const std::size_t first = spans_[which] - degree_;
        const double t =
            std::lerp(knots_[spans_[which]], knots_[spans_[which] + 1], place - static_cast<double>(which));
        std::array<Homogeneous, highest_degree + 1> points;
        for (std::size_t i = 0; i <= degree_; ++i) points[i] = control((first + i) % count_);
        for (std::size_t round = 1; round <= degree_; ++round) {
            for (std::size_t i = degree_; i >= round; --i) {
                const double share =
                    (t - knots_[first + i]) / (knots_[first + i + degree_ + 1 - round] - knots_[first + i]);
                points[i] = {points[i - 1].point * (1 - share) + points[i].point * share,
                             std::lerp(points[i - 1].weight, points[i].weight, share)};
            }
        }
        return points[degree_];
    }

private:
    void take_knots(const Node& object, std::string_view name) {
        const auto& given = object.get<Array<float>>(name);
        if (is_closed_) object.fail(name, "a closed direction has even knots, so leave them out");
        if (given.size() != knots_.size()) {
            object.fail(name, fmt::format("there are {} {}, but {} control points of degree {} need {}", given.size(),
                                          name, count_, degree_, knots_.size()));
        }
        if (!std::ranges::is_sorted(given)) object.fail(name, "no knot may be below the one before it");
        knots_.assign(given.begin(), given.end());
    }

    double segments_;
    std::size_t count_, degree_;
    bool is_closed_;
    std::vector<double> knots_;
    /// The first knot of each interval that is drawn.
    std::vector<std::size_t> spans_;
};

PlacedShape make_surface(const Node& object, const Monitor& monitor) {
    const auto& positions = object.get<Array<float>>("positions");
    const auto& size = object.get<Size2>("size");
    if (static_cast<std::size_t>(size.x * size.y) != positions.size() / 3) {
        object.fail("positions", fmt::format("there are {} positions, but a size of {} by {} needs {} control points",
                                             positions.size() / 3, size.x, size.y, size.x * size.y));
    }
    const Array<float> weights = one_for_each(object, "weights", positions.size() / 3, "positions");
    const Direction along_u(object, 'u'), along_v(object, 'v');
    check_room(object, "segments", 2 * along_u.steps() * along_v.steps());

    const auto surface = [&](double u, double v) {
        const auto [point, weight] = along_v.at(v, [&](std::size_t row) {
            return along_u.at(u, [&](std::size_t column) {
                const std::size_t index = row * static_cast<std::size_t>(size.x) + column;
                const double own = weights.empty() ? 1 : weights[index];
                return Homogeneous{triple_at(positions, index).as<double>() * own, own};
            });
        });
        return point / weight;
    };
    Tessellation tessellation;
    tessellation.add(surface, static_cast<std::uint32_t>(along_u.steps()), static_cast<std::uint32_t>(along_v.steps()),
                     monitor);
    return as_shape(std::move(tessellation).finish());
}

}  // namespace

ShapeType bspline_surface_shape() {
    using namespace parameter;
    Parameter weights = floats("weights", 1, "One for each control point, for a rational surface (NURBS).");
    weights.minimum = positive.minimum;
    return {
        {Kind::object, "bspline_surface", "A B-spline surface, with UVs from 0 to 1. Its front side faces u × v.",
         Parameters{
             required(floats("positions", 3, "The control points, in rows along u.")),
             required(without_default(size("size", {}, {2, 1'000'000}, "How many there are along u and along v."))),
             weights,
             floats("knots_u", 1, "Size + degree + 1 numbers. Left out: even ones, with which it reaches its corners."),
             floats("knots_v", 1, "The same along v."),
             choices("closed", {"u", "v"}, "The directions in which it joins itself smoothly.")} +
             surface_parameters()},
        nullptr,
        make_surface};
}

}  // namespace lucida
