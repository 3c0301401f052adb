#pragma once

#include "integrators/bidirectional/light_side.hpp"
#include "integrators/bidirectional/weights.simd.hpp"
#include "integrators/path_state.simd.hpp"

namespace lucida {

/// Light that has reached a surface after at least one bounce.
template <class F>
struct Photon {
    Vector3<F> position;
    Vector3<F> to_light;
    Vector3<F> power;
    /// At its own surface.
    Vector3<F> normal;
    /// 1 if that surface is partly see-through, else 0.
    F is_see_through;
    /// How far it has come since the last surface.
    F distance;
    RivalsOf<F> rivals;
    History<F> history;
};

/// Finds the photons that reach a point. Their radii go in steps, and each step has a grid of its own in one hash
/// table.
class PhotonMap {
public:
    /// Bounds the memory, at about 110 MB.
    static constexpr std::size_t capacity = std::size_t{1} << 20;

    struct Found {
        std::uint32_t photon;
        float radius;
        /// How many it stands for.
        float count;
    };

    std::vector<Photon<float>>& photons() { return photons_; }
    const std::vector<Photon<float>>& photons() const { return photons_; }
    /// Call it when the photons have changed. Works on the threads of the caller's arena.
    void build(const MergeRadius& radius, const Monitor& monitor);
    /// Appends those within whose radius the point is, in an order that depends on the photons alone.
    /// Where they are crowded, it looks at only some.
    void find(const Vector3f& point, std::uint32_t random, std::vector<Found>& found) const;

private:
    struct Entry {
        Vector3f position;
        std::uint32_t photon;
    };
    struct Cell {
        std::int64_t x, y, z;
        int level;
    };

    float radius_of(int level) const;
    Cell cell_of(const Vector3f& point, int level) const;
    std::uint32_t bucket_of(const Cell& cell) const;

    std::vector<Photon<float>> photons_;
    MergeRadius radius_;
    /// In the order of their buckets. An entry's `photon` has its level in the bits above the capacity's.
    std::vector<Entry> entries_;
    /// Where each bucket starts, and where the last one ends. The count of buckets is a power of two.
    std::vector<std::uint32_t> starts_;
};

}  // namespace lucida
