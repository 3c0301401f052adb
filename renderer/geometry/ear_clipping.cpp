#include "geometry/ear_clipping.hpp"

#include <algorithm>
#include <set>

namespace lucida {
namespace {

/// In double precision, products of these are exact unless the coordinates differ hugely in size.
Vector2d step(const Vector2f& from, const Vector2f& to) { return {double{to.x} - from.x, double{to.y} - from.y}; }
double dot(const Vector2d& a, const Vector2d& b) { return a.x * b.x + a.y * b.y; }

/// Positive if the way from a through b to c turns left.
double turn(const Vector2f& a, const Vector2f& b, const Vector2f& c) {
    const Vector2d in = step(a, b);
    const Vector2d out = step(b, c);
    return in.x * out.y - in.y * out.x;
}

/// In the order of clipping. The last two are reached only if edges cross.
enum class Shape : std::uint8_t { repeat_or_spike, convex, blocked, reflex_or_straight };

/// Every corner waits in a queue. Clipping one changes only whether its two neighbours are ears, so the number of ear
/// tests is linear whatever the input.
class EarClipper {
public:
    explicit EarClipper(std::span<const Vector2f> polygon) : points_(polygon), corners_(polygon.size()) {
        const auto count = static_cast<std::uint32_t>(polygon.size());
        for (std::uint32_t corner = 0; corner < count; ++corner) {
            corners_[corner] = {(corner + count - 1) % count, (corner + 1) % count};
            enqueue(corner);
            by_x_.push_back({polygon[corner], corner});
        }
        by_y_ = by_x_;
        std::ranges::sort(by_x_, {}, &Obstacle::x);
        std::ranges::sort(by_y_, {}, &Obstacle::y);
    }

    std::array<std::uint32_t, 3> clip() {
        while (queue_.begin()->shape == Shape::convex && is_blocked(queue_.begin()->corner)) {
            Rank& rank = corners_[queue_.begin()->corner].rank;
            queue_.erase(rank);
            rank.shape = Shape::blocked;
            queue_.insert(rank);
        }
        const std::uint32_t tip = queue_.begin()->corner;
        const auto [previous, next, rank] = corners_[tip];
        for (const std::uint32_t corner : {previous, tip, next}) queue_.erase(corners_[corner].rank);
        corners_[previous].next = next;
        corners_[next].previous = previous;
        enqueue(previous);
        enqueue(next);
        return {previous, tip, next};
    }

private:
    struct Rank {
        Shape shape;
        /// Short cuts come first: they give plump triangles and quick tests.
        double squared_cut;
        std::uint32_t corner;

        friend auto operator<=>(const Rank&, const Rank&) = default;
    };
    struct Corner {
        std::uint32_t previous, next;
        Rank rank;
    };
    struct Obstacle {
        Vector2f point;
        std::uint32_t corner;

        float x() const { return point.x; }
        float y() const { return point.y; }
    };

    static std::span<const Obstacle> strip(const std::vector<Obstacle>& sorted, auto coordinate,
                                           std::initializer_list<float> ends) {
        return {std::ranges::lower_bound(sorted, std::min(ends), {}, coordinate),
                std::ranges::upper_bound(sorted, std::max(ends), {}, coordinate)};
    }

    std::array<Vector2f, 3> ear_at(std::uint32_t tip) const {
        return {points_[corners_[tip].previous], points_[tip], points_[corners_[tip].next]};
    }

    void enqueue(std::uint32_t corner) {
        const auto [a, b, c] = ear_at(corner);
        const double bend = turn(a, b, c);
        Shape shape = bend > 0 ? Shape::convex : Shape::reflex_or_straight;
        if (bend == 0 && dot(step(a, b), step(b, c)) <= 0) shape = Shape::repeat_or_spike;
        corners_[corner].rank = {shape, dot(step(a, c), step(a, c)), corner};
        queue_.insert(corners_[corner].rank);
    }

    /// If the outline enters an ear, a corner that is not convex lies in it. Copies of the ear's own corners belong to
    /// another side of a bridge.
    bool is_blocked(std::uint32_t tip) const {
        const auto [a, b, c] = ear_at(tip);
        const auto column = strip(by_x_, &Obstacle::x, {a.x, b.x, c.x});
        const auto row = strip(by_y_, &Obstacle::y, {a.y, b.y, c.y});
        return std::ranges::any_of(column.size() < row.size() ? column : row, [&](const Obstacle& other) {
            const Vector2f& p = other.point;
            return turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && p != a && p != b && p != c &&
                   corners_[other.corner].rank.shape == Shape::reflex_or_straight;
        });
    }

    std::span<const Vector2f> points_;
    std::vector<Corner> corners_;
    std::vector<Obstacle> by_x_;
    std::vector<Obstacle> by_y_;
    std::set<Rank> queue_;
};

}  // namespace

std::vector<std::array<std::uint32_t, 3>> clip_ears(std::span<const Vector2f> polygon) {
    EarClipper clipper(polygon);
    std::vector<std::array<std::uint32_t, 3>> triangles(polygon.size() - 2);
    std::ranges::generate(triangles, [&] { return clipper.clip(); });
    return triangles;
}

}  // namespace lucida
