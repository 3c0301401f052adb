// A uniform grid, through which a ray steps from cell to cell (Amanatides and Woo 1987).
#include <algorithm>

#include "accelerators/structure.hpp"

namespace lucida::textbook {
namespace {

constexpr double cells_per_primitive = 4;
/// From one size of cell that is tried to the next.
constexpr double shrinking = 1.2;
/// In cells. A primitive is listed in the cells that it comes so near to, which covers a ray that runs along a wall.
constexpr double overlap = 1e-4;

using Cell = std::array<int, 3>;

class Grid final : public Structure {
public:
    explicit Grid(const Contents& contents) : bounds_(contents.bounds) {
        // The cells are the smallest cubes of which there are not too many, with not too many references.
        const auto primitives = static_cast<double>(contents.boxes.size());
        double side = max(max_component(extent()), 1e-30);
        while (cell_count(side / shrinking) <= cells_per_primitive * primitives && side > 1e-30) side /= shrinking;
        for (set_side(side); reference_count(contents) > most_copies * primitives;) set_side(side_ * shrinking);

        starts_.resize(static_cast<std::size_t>(cell_count(side_)) + 1);
        for_each_reference(contents, [&](std::size_t cell, std::uint32_t /*primitive*/) { ++starts_[cell]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        references_.resize(starts_.back());
        for_each_reference(
            contents, [&](std::size_t cell, std::uint32_t primitive) { references_[--starts_[cell]] = primitive; });
    }

    void traverse(Traversal& ray) const override {
        const Interval inside = ray.clip(bounds_);
        if (inside.empty()) return;
        Cell cell = cell_at(ray.origin() + ray.direction() * inside.entry, 0);
        const auto step = [&](int axis) { return ray.inverse_direction()[axis] > 0 ? 1 : -1; };
        const auto exit_along = [&](int axis) -> double {
            const int next = cell[axis] + step(axis);
            if (next < 0 || next == counts_[axis] || ray.direction()[axis] == 0) return infinity;
            const double wall = bounds_.lower[axis] + side_ * std::max(cell[axis], next);
            return (wall - ray.origin()[axis]) * ray.inverse_direction()[axis];
        };

        for (std::array exits{exit_along(0), exit_along(1), exit_along(2)};;) {
            ray.count_node();
            const std::size_t index = index_of(cell);
            ray.test(references_, starts_[index], starts_[index + 1] - starts_[index]);
            const auto axis = static_cast<int>(std::ranges::min_element(exits) - exits.begin());
            if (!(exits[axis] <= min(inside.exit, ray.reach()))) return;
            cell[axis] += step(axis);
            exits[axis] = exit_along(axis);
        }
    }

    std::size_t bytes() const override { return bytes_of(starts_) + bytes_of(references_); }

private:
    Vector3d extent() const { return bounds_.upper.as<double>() - bounds_.lower.as<double>(); }
    double cells_along(int axis, double side) const { return max(std::ceil(extent()[axis] / side), 1.0); }
    double cell_count(double side) const { return cells_along(0, side) * cells_along(1, side) * cells_along(2, side); }
    void set_side(double side) {
        side_ = side;
        for (int axis = 0; axis < 3; ++axis) counts_[axis] = static_cast<int>(cells_along(axis, side));
    }

    Cell cell_at(const Vector3d& point, double shift) const {
        const auto along = [&](int axis) {
            return static_cast<int>(
                std::clamp((point[axis] - bounds_.lower[axis]) / side_ + shift, 0.0, counts_[axis] - 1.0));
        };
        return {along(0), along(1), along(2)};
    }
    std::size_t index_of(const Cell& cell) const {
        return (std::size_t{1} * cell[2] * counts_[1] + cell[1]) * counts_[0] + cell[0];
    }
    std::pair<Cell, Cell> cells_of(const Bounds& box) const {
        return {cell_at(box.lower.as<double>(), -overlap), cell_at(box.upper.as<double>(), overlap)};
    }

    double reference_count(const Contents& contents) const {
        contents.monitor.throw_if_cancelled();
        double count = 0;
        for (const Bounds& box : contents.boxes) {
            const auto [first, last] = cells_of(box);
            count += (last[0] - first[0] + 1.0) * (last[1] - first[1] + 1) * (last[2] - first[2] + 1);
        }
        return count;
    }

    void for_each_reference(const Contents& contents, const auto& use) const {
        for (std::uint32_t primitive = 0; primitive < contents.boxes.size(); ++primitive) {
            contents.monitor.throw_if_cancelled();
            const auto [first, last] = cells_of(contents.boxes[primitive]);
            for (int z = first[2]; z <= last[2]; ++z) {
                for (int y = first[1]; y <= last[1]; ++y) {
                    for (int x = first[0]; x <= last[0]; ++x) use(index_of({x, y, z}), primitive);
                }
            }
        }
    }

    Bounds bounds_;
    double side_ = 0;
    Cell counts_{};
    /// Where each cell's references start, and then where the last one's end.
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> references_;
};

}  // namespace

std::unique_ptr<Structure> make_grid(const Contents& contents) { return std::make_unique<Grid>(contents); }

}  // namespace lucida::textbook
