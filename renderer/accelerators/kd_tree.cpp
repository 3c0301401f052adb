// A k-d tree: planes across the axes, chosen by the surface area heuristic (MacDonald and Booth 1990).
#include <algorithm>

#include "accelerators/plane_tree.hpp"

namespace lucida::textbook {
namespace {

constexpr std::size_t sample_size = 64;
/// In tests of a primitive.
constexpr double cost_of_step = 1;
/// A ray that crosses only an empty cell is done at once.
constexpr double discount_for_empty_side = 0.8;

struct KdCell {
    struct Plane {
        double height(const Vector3d& point) const { return point[axis] - position; }
        double rate(const Vector3d& direction) const { return direction[axis]; }

        int axis;
        float position;
    };
    struct Member {
        std::uint32_t primitive;
        Bounds box;
    };

    /// The face of a primitive's box that leaves a ray the fewest tests to expect, if that is fewer than with no cut.
    std::optional<Plane> choose_plane() const {
        const auto sample = sample_of(members, sample_size);
        const auto count = static_cast<double>(members.size());
        const double weight = count / static_cast<double>(sample.size()) / area_of(box);
        std::optional<Plane> best;
        double lowest_cost = count;
        std::vector<float> starts(sample.size()), ends(sample.size());
        for (int axis = 0; axis < 3; ++axis) {
            std::ranges::transform(sample, starts.begin(), [&](const Member* one) { return one->box.lower[axis]; });
            std::ranges::transform(sample, ends.begin(), [&](const Member* one) { return one->box.upper[axis]; });
            std::ranges::sort(starts);
            std::ranges::sort(ends);
            // The plane sweeps over both lists. It passes what ends at a place before what starts there.
            for (std::size_t started = 0, ended = 0; ended < ends.size();) {
                const bool is_start = started < starts.size() && starts[started] < ends[ended];
                const Plane plane{axis, is_start ? starts[started] : ends[ended++]};
                const auto back = static_cast<double>(is_start ? started++ : std::max(started, ended));
                const auto front = static_cast<double>(ends.size() - ended);
                if (plane.position <= box.lower[axis] || plane.position >= box.upper[axis]) continue;
                const auto [below, above] = halves_of(box, axis, plane.position);
                const double tests = weight * (back * area_of(below) + front * area_of(above));
                const double cost = cost_of_step + tests * (back * front == 0 ? discount_for_empty_side : 1);
                if (cost < lowest_cost) std::tie(lowest_cost, best) = std::pair(cost, plane);
            }
        }
        return best;
    }

    /// What lies in the plane goes to the back.
    std::pair<KdCell, KdCell> cut(const Plane& plane) const {
        const auto [below, above] = halves_of(box, plane.axis, plane.position);
        KdCell back{below}, front{above};
        for (const Member& member : members) {
            const bool is_in_front = member.box.upper[plane.axis] > plane.position;
            if (is_in_front) front.members.push_back(member);
            if (!is_in_front || member.box.lower[plane.axis] < plane.position) back.members.push_back(member);
        }
        return {std::move(back), std::move(front)};
    }

    Bounds box;
    std::vector<Member> members;
};

}  // namespace

std::unique_ptr<Structure> make_kd_tree(const Contents& contents) {
    KdCell root{contents.bounds};
    for (const std::uint32_t primitive : contents.all()) root.members.push_back({primitive, contents.boxes[primitive]});
    return std::make_unique<PlaneTree<KdCell>>(contents, std::move(root));
}

}  // namespace lucida::textbook
