// The surface on which a formula is zero. Interval arithmetic finds the cells of a grid that it may pass through, which
// Embree holds. Within each, a ray takes a few steps and looks for a change of sign.
#include <fmt/format.h>

#include "geometry/implicit/formula.hpp"
#include "geometry/procedural.hpp"
#include "geometry/shapes/shapes.hpp"

namespace lucida {
namespace {

constexpr double steps_per_cell = 4;
constexpr std::size_t most_cells = 20'000'000;
constexpr double widest_search = 1e9;

using Box = std::array<Interval, 3>;

bool may_cross(const Formula& formula, const Box& box) {
    return formula(Vector3<Interval>{box[0], box[1], box[2]}).may_be(0);
}

/// Moves one wall of the box inwards, by bisection, past all that cannot hold the surface.
Box shaved(const Formula& formula, Box box, std::size_t axis, double Interval::* wall, double Interval::* opposite) {
    double step = box[axis].*opposite - box[axis].*wall;
    for (int halving = 0; halving < 64; ++halving) {
        step /= 2;
        Box slab = box;
        slab[axis].*opposite = box[axis].*wall + step;
        if (!may_cross(formula, slab)) box[axis].*wall += step;
    }
    return box;
}

Box given_or_widest_box(const Node& object) {
    const Interval widest(-widest_search, widest_search);
    Box box{widest, widest, widest};
    if (!object.is_set("bounds")) return box;
    const auto& corners = object.get<Array<float>>("bounds");
    if (corners.size() != 6)
        object.fail("bounds", "bounds must be two opposite corners, such as [[-1, -1, -1], [1, 1, 1]]");
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (corners[axis] == corners[3 + axis])
            object.fail("bounds", "the corners of the bounds must differ along each axis");
        box[axis] = Interval::around({corners[axis], corners[3 + axis]});
    }
    return box;
}

/// A little more than the surface needs, so that no face of it lies in a wall.
Bounds find_bounds(const Node& object, const Formula& formula) {
    Box box = given_or_widest_box(object);
    for (std::size_t round = 0; round < 9; ++round) {
        box = shaved(formula, box, round % 3, &Interval::lower, &Interval::upper);
        box = shaved(formula, box, round % 3, &Interval::upper, &Interval::lower);
    }
    const Vector3d lower{box[0].lower, box[1].lower, box[2].lower}, upper{box[0].upper, box[1].upper, box[2].upper};
    const double reach = max_component(max(abs(lower), abs(upper)));
    if (!object.is_set("bounds") && reach > widest_search / 2 && may_cross(formula, box))
        object.fail("formula", "the formula does not show where its surface ends, so give bounds");
    const Vector3d margin = Vector3d::all(1e-4 * max_component(upper - lower) + 4 * unit_roundoff * reach);
    return {(lower - margin).as<float>(), (upper + margin).as<float>()};
}

class ImplicitSurface final : public Procedural {
public:
    ImplicitSurface(const Node& object, const Monitor& monitor)
        : formula_(object.get<std::string>("formula")),
          bounds_(find_bounds(object, formula_)),
          size_(max_component(bounds_.diagonal())),
          cell_size_(size_ / static_cast<double>(object.get<std::int64_t>("resolution"))) {
        if (size_ > 0) add_cells(bounds_, monitor);
        if (cells_.empty())
            object.fail("formula", object.is_set("bounds") ? "the formula is nowhere zero within the bounds"
                                                           : "the formula is nowhere zero");
    }

    Bounds bounds() const override { return bounds_; }

    LocalPoint<float> point_at(std::uint32_t /*primitive*/, const Vector3f& local) const override {
        const auto rise = [&](const Vector3d& axis) {
            const Vector3d step = axis * (1e-7 * size_);
            return formula_(local.as<double>() + step) - formula_(local.as<double>() - step);
        };
        const Vector3d gradient{rise({1, 0, 0}), rise({0, 1, 0}), rise({0, 0, 1})};
        const Vector3d normal = std::isnormal(length(gradient)) ? normalize(gradient) : Vector3d{0, 1, 0};
        return painted({local, normal.as<float>(), static_cast<float>(4 * unit_roundoff * size_),
                        spherical_map(local - bounds_.center())});
    }

    std::size_t part_count() const override { return cells_.size(); }
    Bounds bounds_of(std::size_t part) const override { return cells_[part]; }

    std::optional<Crossing> intersect(std::size_t part, const Ray<float>& ray) const override {
        const Line line{ray.origin.as<double>(), ray.direction.as<double>()};
        // Neighbouring cells get the same distance for the wall between them, so no change of sign is lost.
        const auto [entry, exit] = line.within(cells_[part]);
        if (!(entry < exit)) return std::nullopt;
        const int steps =
            1 + static_cast<int>(min((exit - entry) * length(line.direction) / cell_size_, 2.0) * steps_per_cell);
        Sample before = signed_sample(line, entry);
        for (int step = 1; step <= steps && before.distance <= ray.reach; ++step) {
            const Sample after = signed_sample(line, step == steps ? exit : entry + (exit - entry) * step / steps);
            if ((before.value < 0 && after.value >= 0) || (before.value >= 0 && after.value < 0)) {
                const Sample root = close_in(line, before, after);
                // The sign also changes at a pole, where the values grow far more than they differ at a jump.
                if (abs(root.value) <= 16 * max(abs(before.value), abs(after.value)) && root.distance <= ray.reach)
                    return Crossing{static_cast<float>(root.distance), 0, line.at(root.distance).as<float>()};
            }
            before = after;
        }
        return std::nullopt;
    }

private:
    struct Line {
        Vector3d origin, direction;

        Vector3d at(double distance) const { return origin + direction * distance; }
        Interval within(const Bounds& box) const {
            Interval span(0, infinity);
            for (int axis = 0; axis < 3; ++axis) {
                const double lower = (box.lower[axis] - origin[axis]) / direction[axis];
                const double upper = (box.upper[axis] - origin[axis]) / direction[axis];
                // A line in a wall gives NaN, and is inside.
                if (!std::isnan(lower) && !std::isnan(upper))
                    span = {max(span.lower, min(lower, upper)), min(span.upper, max(lower, upper))};
            }
            return span;
        }
    };
    struct Sample {
        double distance, value;
    };

    void add_cells(const Bounds& box, const Monitor& monitor) {
        const auto& [lower, upper] = box;
        const auto padded = [&](int axis) { return Interval(lower[axis] - 1e-9 * size_, upper[axis] + 1e-9 * size_); };
        if (!may_cross(formula_, {padded(0), padded(1), padded(2)})) return;
        monitor.throw_if_cancelled();
        const Vector3f size = box.diagonal();
        const auto axis =
            std::ranges::max({&Vector3f::x, &Vector3f::y, &Vector3f::z}, {}, [&](auto member) { return size.*member; });
        const double count = std::round(size.*axis / cell_size_);
        const auto middle = static_cast<float>(lower.*axis + size.*axis * std::floor(count / 2) / max(count, 1.0));
        if (middle <= lower.*axis || middle >= upper.*axis) {
            if (cells_.size() == most_cells)
                throw std::invalid_argument(
                    fmt::format("the surface may cross more than {} cells, so lower the resolution", most_cells));
            return cells_.push_back(box);
        }
        Bounds first = box, second = box;
        first.upper.*axis = second.lower.*axis = middle;
        add_cells(first, monitor);
        add_cells(second, monitor);
    }

    Sample sample(const Line& line, double distance) const { return {distance, formula_(line.at(distance))}; }

    /// Where two solids touch, the formula is zero on a plane that is often a wall between cells.
    Sample signed_sample(const Line& line, double distance) const {
        const Sample exact = sample(line, distance);
        return exact.value != 0 ? exact : sample(line, distance + 1e-9 * size_ / length(line.direction));
    }

    /// Regula falsi in the Illinois form. Where that is slow, as at a multiple root, bisection takes over.
    Sample close_in(const Line& line, Sample kept, Sample latest) const {
        const double tolerance = 1e-9 * size_ / length(line.direction);
        for (int round = 0; round < 48 && latest.value != 0 && abs(latest.distance - kept.distance) > tolerance;
             ++round) {
            const double share = latest.value / (latest.value - kept.value);
            const Sample next =
                sample(line, mix(latest.distance, kept.distance, round < 16 && std::isfinite(share) ? share : 0.5));
            kept = (next.value < 0) == (latest.value < 0) ? Sample{kept.distance, kept.value / 2} : latest;
            latest = next;
        }
        return latest;
    }

    Formula formula_;
    Bounds bounds_;
    double size_, cell_size_;
    std::vector<Bounds> cells_;
};

PlacedShape make_implicit(const Node& object, const Monitor& monitor) {
    try {
        return {{ShapeKind::implicit}, Transform::identity(), std::make_shared<const ImplicitSurface>(object, monitor)};
    } catch (const std::invalid_argument& error) {
        object.fail("formula", error.what());
    }
}

}  // namespace

ShapeType implicit_shape() {
    using namespace parameter;
    return {{Kind::object,
             "implicit",
             "The surface on which a formula is zero. Its front side faces where that is positive.",
             {required(text(
                  "formula",
                  "Of x, y and z, such as x^2 + y^2 + z^2 = 1 or union(sphere(x, y, z, 1), torus(x, y, z, 1, 0.2)).")),
              floats("bounds", 3, "Two opposite corners of the box to draw. Left out: one around the whole surface."),
              integer("resolution", 64, {1, 1024},
                      "The cells along its longest side. Rays may miss what is thinner than a quarter of a cell.")}},
            nullptr,
            make_implicit};
}

}  // namespace lucida
