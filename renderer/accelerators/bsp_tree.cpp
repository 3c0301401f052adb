// A binary space partition: planes in any direction, which cut the triangles that they cross into pieces
// (Fuchs, Kedem and Naylor 1980).
#include <algorithm>

#include "accelerators/plane_tree.hpp"

namespace lucida::textbook {
namespace {

constexpr std::size_t sample_size = 48;
/// How many polygons offer their planes for each cut.
constexpr std::size_t polygons_tried = 3;
/// A cut must save at least a tenth of the tests.
constexpr double highest_cost = 0.9;
/// Empty space is cut off where that leaves no more of a box's area than this.
constexpr double most_area_left = 0.7;
constexpr std::array<Vector3d, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

struct BspCell {
    struct Plane {
        double height(const Vector3d& point) const { return dot(normal, point) - offset; }
        double rate(const Vector3d& direction) const { return dot(normal, direction); }

        Vector3d normal;
        double offset;
    };

    /// What is left of a primitive in this cell.
    struct Piece {
        Vector3d center() const {
            return std::accumulate(corners.begin(), corners.end(), Vector3d::all(0)) /
                   static_cast<double>(corners.size());
        }

        std::uint32_t primitive;
        /// If not, the corners are those of its box, which is never cut.
        bool is_polygon;
        std::vector<Vector3d> corners;
    };

    struct Sides {
        bool back = false, front = false;
    };

    /// What lies in the plane goes to the back.
    Sides sides_of(const Piece& piece, const Plane& plane) const {
        Sides sides;
        for (const Vector3d& corner : piece.corners) {
            const double height = plane.height(corner);
            sides = {sides.back || height < -tolerance, sides.front || height > tolerance};
        }
        return {sides.back || !sides.front, sides.front};
    }

    /// Across each axis at the median, along some polygons, and upright on their edges.
    std::vector<Plane> candidates(std::vector<const Piece*> sample) const {
        std::vector<Plane> planes;
        const auto add = [&](const Vector3d& normal, const Vector3d& point) {
            if (std::isnormal(squared_length(normal)))
                planes.push_back({normalize(normal), dot(normalize(normal), point)});
        };
        for (const Vector3d& axis : axes) {
            const auto median = sample.begin() + std::ssize(sample) / 2;
            std::ranges::nth_element(sample, median, {}, [&](const Piece* one) { return dot(one->center(), axis); });
            add(axis, std::ranges::min((*median)->corners, {}, [&](const Vector3d& one) { return dot(one, axis); }));
        }
        for (const Piece* piece : sample_of(members, polygons_tried)) {
            if (!piece->is_polygon) continue;
            const std::vector<Vector3d>& corners = piece->corners;
            const Vector3d normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
            add(normal, corners[0]);
            for (std::size_t i = 0; i < 3; ++i)
                add(cross(normal, corners[(i + 1) % corners.size()] - corners[i]), corners[i]);
        }
        return planes;
    }

    /// A plane across an axis that has much of the box in front of it, and no piece.
    std::optional<Plane> edge_of_empty_space() const {
        Bounds filled;
        for (const Piece& piece : members) {
            for (const Vector3d& corner : piece.corners) filled.extend(corner.as<float>());
        }
        std::optional<Plane> best;
        double least_area = most_area_left * area_of(box);
        for (int axis = 0; axis < 3; ++axis) {
            for (const float side : {-1.0F, 1.0F}) {
                const float face = std::nextafter((side < 0 ? filled.lower : filled.upper)[axis], side * infinity);
                const double area = area_of(halves_of(box, axis, face)[side < 0 ? 1 : 0]);
                if (area < least_area)
                    std::tie(least_area, best) = std::pair(area, Plane{axes[axis] * side, face * side});
            }
        }
        return best;
    }

    /// The cells' areas are not known, so a ray is taken to visit a side as often as its share of the pieces says.
    std::optional<Plane> choose_plane() const {
        if (const auto edge = edge_of_empty_space()) return edge;
        const auto sample = sample_of(members, sample_size);
        std::optional<Plane> best;
        double lowest_cost = highest_cost * square(static_cast<double>(sample.size()));
        for (const Plane& plane : candidates(sample)) {
            double back = 0, front = 0;
            for (const Piece* piece : sample) {
                const Sides sides = sides_of(*piece, plane);
                back += sides.back ? 1 : 0;
                front += sides.front ? 1 : 0;
            }
            const double cost = square(back) + square(front);
            if (cost < lowest_cost) std::tie(lowest_cost, best) = std::pair(cost, plane);
        }
        return best;
    }

    /// Sutherland and Hodgman's clipping. `side` is 1 for the front and -1 for the back.
    static Piece clipped(const Piece& piece, const Plane& plane, double side) {
        if (!piece.is_polygon) return piece;
        Piece part{piece.primitive, true};
        Vector3d previous = piece.corners.back();
        for (const Vector3d& corner : piece.corners) {
            const double from = side * plane.height(previous), to = side * plane.height(corner);
            if (from * to < 0) part.corners.push_back(mix(previous, corner, from / (from - to)));
            if (to >= 0) part.corners.push_back(corner);
            previous = corner;
        }
        return part;
    }

    std::pair<BspCell, BspCell> cut(const Plane& plane) const {
        BspCell back{box, tolerance}, front{box, tolerance};
        for (int axis = 0; axis < 3; ++axis) {
            if (abs(plane.normal[axis]) != 1) continue;
            const auto halves = halves_of(box, axis, static_cast<float>(plane.offset * plane.normal[axis]));
            back.box = halves[plane.normal[axis] > 0 ? 0 : 1];
            front.box = halves[plane.normal[axis] > 0 ? 1 : 0];
        }
        for (const Piece& piece : members) {
            const Sides sides = sides_of(piece, plane);
            if (sides.back) back.members.push_back(sides.front ? clipped(piece, plane, -1) : piece);
            if (sides.front) front.members.push_back(sides.back ? clipped(piece, plane, 1) : piece);
        }
        return {std::move(back), std::move(front)};
    }

    /// Around the cell. Only the planes across an axis shrink it.
    Bounds box;
    /// A corner that is so near to a plane lies in it. It is well within a ray's margin.
    double tolerance;
    std::vector<Piece> members;
};

}  // namespace

std::unique_ptr<Structure> make_bsp_tree(const Contents& contents) {
    BspCell root{contents.bounds, 1e-12 * magnitude_of(contents.bounds)};
    for (const std::uint32_t primitive : contents.all()) {
        contents.monitor.throw_if_cancelled();
        BspCell::Piece piece{primitive, false, contents.primitives.corners(primitive)};
        piece.is_polygon = !piece.corners.empty();
        for (int bits = 0; bits < 8 && !piece.is_polygon; ++bits)
            piece.corners.push_back(corner_of(contents.boxes[primitive], bits).as<double>());
        root.members.push_back(std::move(piece));
    }
    return std::make_unique<PlaneTree<BspCell>>(contents, std::move(root));
}

}  // namespace lucida::textbook
