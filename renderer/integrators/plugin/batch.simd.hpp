// Moves a plugin's arrays in and out of vectors, and checks what comes in.
#pragma once

#include "integrators/path_sampler.simd.hpp"

namespace lucida::plugin {

/// One array for each coordinate, channel or random number. As an output, it or any of them may be null.
using Planes = float* const*;

inline void require(bool condition, const char* otherwise) {
    if (!condition) throw std::invalid_argument(otherwise);
}

/// Some entries of a batch. The lanes that are not active repeat a valid one.
struct Entries {
    UInt index;
    Bool active;

    Entries only(Bool chosen) const { return {index, active && chosen}; }

    Vec3 load(Planes planes) const {
        return {gather(planes[0], index), gather(planes[1], index), gather(planes[2], index)};
    }
    Randoms load_randoms(Planes planes) const {
        const auto number = [&](int plane) {
            const Float value = gather(planes[plane], index);
            require(all(value >= 0 && value < 1), "a random number is not from 0 to below 1");
            return value;
        };
        return {{number(0), number(1)}, number(2), number(3)};
    }
    Float load_time(const float* moments, const Scene& scene) const {
        const Float moment = gather(moments, index);
        require(all(moment >= 0 && moment <= 1), "a moment is not from 0 to 1");
        return moment * scene.camera.shutter;
    }
    Vec3 load_point(Planes planes) const {
        const Vec3 point = load(planes);
        require(all(sum(abs(point)) < 1e15F), "a point is not a number, or too far away");
        return point;
    }
    Vec3 load_direction(Planes planes) const {
        const Vec3 direction = load(planes);
        const Float size = sum(abs(direction));
        require(all(size > 1e-30F && size < 1e30F), "a direction is zero, infinite or not a number");
        return normalize(direction / size);
    }

    template <class Number, class Vector>
    void store(Number* array, const Vector& values) const {
        if (!array) return;
        const auto places = index.per_lane();
        const auto numbers = values.per_lane();
        for (std::uint64_t rest = active.bits(); rest != 0; rest &= rest - 1)
            array[places[std::countr_zero(rest)]] = numbers[std::countr_zero(rest)];
    }
    void store(Planes planes, const Vec3& values) const {
        for (int plane = 0; planes && plane < 3; ++plane) store(planes[plane], values[plane]);
    }
};

template <class Use>
void for_each_entry(std::size_t count, const Use& use) {
    for (std::size_t first = 0; first < count; first += lanes)
        use(Entries{min(UInt::counting_from(first), count - 1), Bool::first(count - first)});
}

/// The entries of a batch that a service has work for, and which of the job's records each names.
struct Selection {
    void clear() {
        places.clear();
        records.clear();
    }
    void add(std::uint32_t place, std::uint32_t record) {
        places.push_back(place);
        records.push_back(record);
    }
    std::size_t size() const { return places.size(); }
    /// Of some of its members.
    Entries entries(UInt members, Bool active) const { return {gather(places.data(), members), active}; }

    std::vector<std::uint32_t> places, records;
};

/// Hands a plugin's random numbers to code that draws its own. A slot is an entry of the batch.
class GivenSampler final : public PathSampler {
public:
    GivenSampler(Planes first, Planes second) : sets_{first, second} {}
    Randoms draw(std::uint32_t set, UInt slot) override { return Entries{slot, true}.load_randoms(sets_[set]); }

private:
    std::array<Planes, 2> sets_;
};

}  // namespace lucida::plugin
