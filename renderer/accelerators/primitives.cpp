#include "accelerators/primitives.hpp"

#include "accelerators/group.hpp"
#include "geometry/bvh.hpp"

namespace lucida::textbook {
namespace {

/// Interpolates `count` evenly spaced steps of a frame, which `step(index)` gives.
auto at_time(float time, std::size_t count, const auto& step) {
    if (count == 1) return step(0);
    const double position = std::clamp<double>(time, 0, 1) * static_cast<double>(count - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(position), count - 2);
    return mix(step(first), step(first + 1), position - static_cast<double>(first));
}

class Triangles final : public Primitives {
public:
    explicit Triangles(std::span<const PlacedShape> shapes) {
        for (const PlacedShape& shape : shapes) {
            const Mesh& mesh = *shape.mesh;
            for (std::uint32_t triangle = 0; triangle < shape.primitive_count(); ++triangle)
                triangles_.push_back({static_cast<std::uint32_t>(meshes_.size()), triangle});
            meshes_.push_back({mesh.indices.data(), vertices_.size(), mesh.positions.size() / 3, mesh.step_count()});
            for (const Array<float>& positions : {mesh.positions, mesh.motion_positions}) {
                for (const float* p = positions.begin(); p != positions.end(); p += 3)
                    vertices_.push_back(shape.to_world.point({p[0], p[1], p[2]}).as<float>());
            }
        }
    }

    std::size_t size() const override { return triangles_.size(); }
    std::size_t bytes() const override { return bytes_of(triangles_) + bytes_of(meshes_) + bytes_of(vertices_); }

    Bounds bounds(std::uint32_t index) const override {
        const PrimitiveId id = triangles_[index];
        Bounds box;
        for (std::size_t step = 0; step < meshes_[id.shape].steps; ++step) {
            for (std::size_t corner = 0; corner < 3; ++corner) box.extend(vertex(id, corner, step).as<float>());
        }
        return box;
    }

    std::vector<Vector3d> corners(std::uint32_t index) const override {
        const PrimitiveId id = triangles_[index];
        if (meshes_[id.shape].steps > 1) return {};
        return {vertex(id, 0, 0), vertex(id, 1, 0), vertex(id, 2, 0)};
    }

    void intersect(std::uint32_t index, Query& query) const override {
        const PrimitiveId id = triangles_[index];
        if (id == query.excluded) return;
        const auto now = [&](std::size_t corner) {
            return at_time(query.time, meshes_[id.shape].steps,
                           [&](std::size_t step) { return vertex(id, corner, step); });
        };
        if (const auto hit = moller_trumbore(now(0), now(1), now(2), query.origin, query.direction))
            query.offer(hit->distance, Vector3d{hit->u, hit->v, 0}.as<float>(), id);
    }

private:
    struct PlacedMesh {
        const std::uint32_t* indices;
        std::size_t first_vertex, vertices_per_step, steps;
    };

    Vector3d vertex(PrimitiveId id, std::size_t corner, std::size_t step) const {
        const PlacedMesh& mesh = meshes_[id.shape];
        const std::uint32_t own = mesh.indices[3 * std::size_t{id.primitive} + corner];
        return vertices_[mesh.first_vertex + step * mesh.vertices_per_step + own].as<double>();
    }

    std::vector<PrimitiveId> triangles_;
    std::vector<PlacedMesh> meshes_;
    /// In the world.
    std::vector<Vector3f> vertices_;
};

class Spheres final : public Primitives {
public:
    explicit Spheres(const SphereSet& set) : set_(set) {}

    std::size_t size() const override { return set_.spheres.size(); }
    std::size_t bytes() const override { return 0; }
    Bounds bounds(std::uint32_t index) const override { return set_.bounds[index]; }

    void intersect(std::uint32_t index, Query& query) const override {
        if (query.excluded) return;
        const auto hit =
            intersect_sphere<float>(set_, index, {query.origin.as<float>(), infinity, query.direction.as<float>()});
        if (hit.found) query.offer(hit.distance, hit.point, {index, 0});
    }

private:
    const SphereSet& set_;
};

/// A ray goes into each one's own space, and through the structure of what it is a copy of.
class Instances final : public Primitives {
public:
    Instances(const Bvh::Input& input, std::vector<std::shared_ptr<const Group>> prototypes)
        : input_(input), prototypes_(std::move(prototypes)), steps_(input.transforms.size() / input.originals.size()) {}

    std::size_t size() const override { return input_.originals.size(); }
    std::size_t bytes() const override { return 0; }

    Bounds bounds(std::uint32_t index) const override {
        const Bounds& own = prototypes_[input_.originals[index]]->bounds();
        Bounds box;
        for (std::size_t step = 0; step < steps_; ++step) {
            for (int corner = 0; corner < 8; ++corner) {
                const Vector3d point = to_world(index, step).point(corner_of(own, corner).as<double>());
                const Vector3d rounding = abs(point) * (2.0 * unit_roundoff);
                box.extend(Bounds{(point - rounding).as<float>(), (point + rounding).as<float>()});
            }
        }
        return box;
    }

    void intersect(std::uint32_t index, Query& query) const override {
        const Transform map = at_time(query.time, steps_, [&](std::size_t step) { return to_world(index, step); });
        const Transform to_own = map.inverse();
        Query own = query;
        own.origin = to_own.vector(query.origin - map.origin);
        own.direction = to_own.vector(query.direction);
        own.nearest = {};
        if (own.excluded) own.excluded->shape = own.excluded->shape == index ? 0 : no_index;
        prototypes_[input_.originals[index]]->trace(own);
        if (own.has_hit()) query.offer(max(own.reach, 0.0), own.local, {index, own.nearest.primitive});
    }

private:
    Transform to_world(std::uint32_t index, std::size_t step) const {
        return input_.transforms[index * steps_ + step].as<double>();
    }

    const Bvh::Input& input_;
    std::vector<std::shared_ptr<const Group>> prototypes_;
    std::size_t steps_;
};

}  // namespace

std::unique_ptr<Primitives> primitives_of(const Bvh& bvh, std::vector<std::shared_ptr<const Group>> prototypes) {
    if (bvh.content() == Bvh::Content::triangles) return std::make_unique<Triangles>(bvh.input().shapes);
    if (bvh.content() == Bvh::Content::spheres) return std::make_unique<Spheres>(bvh.spheres());
    return std::make_unique<Instances>(bvh.input(), std::move(prototypes));
}

}  // namespace lucida::textbook
