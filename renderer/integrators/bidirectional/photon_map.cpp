#include "integrators/bidirectional/photon_map.hpp"

#include <atomic>
#include <numeric>

#include "core/parallel.hpp"
#include "sampling/hash.hpp"

namespace lucida {
namespace {

constexpr int level_shift = 24;
constexpr std::uint32_t photon_mask = (1U << level_shift) - 1;
constexpr int deepest_level = 127;
constexpr std::size_t most_looked_at = 64;
constexpr std::size_t chunk = 16'384;

/// Each level has twice the area of the one before. The exponent of a float is its binary logarithm.
int level_of(float growth) {
    return std::clamp(
        static_cast<int>(std::bit_cast<std::uint32_t>(square(growth) * std::numbers::sqrt2_v<float>) >> 23) - 127, 0,
        deepest_level);
}

template <class Use>
void for_each_index(std::size_t count, const Monitor& monitor, const Use& use) {
    run_in_parallel((count + chunk - 1) / chunk, [&](std::size_t part) {
        monitor.throw_if_cancelled();
        for (std::size_t i = part * chunk; i < std::min(count, (part + 1) * chunk); ++i)
            use(static_cast<std::uint32_t>(i));
    });
}

}  // namespace

float PhotonMap::radius_of(int level) const {
    return radius_.nearest * static_cast<float>(std::uint64_t{1} << level / 2) *
           (level % 2 == 1 ? std::numbers::sqrt2_v<float> : 1);
}

// A cell is as wide as a photon, so a point needs two along each axis.
PhotonMap::Cell PhotonMap::cell_of(const Vector3f& point, int level) const {
    const Vector3d scaled = point.as<double>() / (2.0 * radius_of(level));
    // The offset makes truncation round down.
    const auto whole = [](double value) {
        return static_cast<std::int64_t>(std::clamp(value, -0x1p40, 0x1p40) + 0x1p41);
    };
    return {whole(scaled.x), whole(scaled.y), whole(scaled.z), level};
}

// Neighbours along X follow each other, so that they share cache lines.
std::uint32_t PhotonMap::bucket_of(const Cell& cell) const {
    const std::uint32_t row = hash(hash(static_cast<std::uint32_t>(cell.y) + (cell.level << level_shift)) +
                                   static_cast<std::uint32_t>(cell.z));
    return (row + static_cast<std::uint32_t>(cell.x)) & (starts_.size() - 2);
}

void PhotonMap::build(const MergeRadius& radius, const Monitor& monitor) {
    radius_ = radius;
    const std::size_t count = photons_.size();
    starts_.assign(std::bit_ceil(count + 1) + 1, 0);
    entries_.resize(count);
    std::vector<std::uint32_t> buckets(count);
    const auto level_at = [&](std::uint32_t i) { return level_of(radius.growth_at(photons_[i].position)); };

    for_each_index(count, monitor, [&](std::uint32_t i) {
        buckets[i] = bucket_of(cell_of(photons_[i].position, level_at(i)));
        std::atomic_ref(starts_[buckets[i]]).fetch_add(1, std::memory_order_relaxed);
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for_each_index(count, monitor, [&](std::uint32_t i) {
        entries_[std::atomic_ref(starts_[buckets[i]]).fetch_sub(1, std::memory_order_relaxed) - 1] = {
            photons_[i].position, i | level_at(i) << level_shift};
    });
    for_each_index(starts_.size() - 1, monitor, [&](std::uint32_t bucket) {
        if (starts_[bucket + 1] - starts_[bucket] > 1)
            std::ranges::sort(entries_.begin() + starts_[bucket], entries_.begin() + starts_[bucket + 1], {},
                              &Entry::photon);
    });
}

void PhotonMap::find(const Vector3f& point, std::uint32_t random, std::vector<Found>& found) const {
    if (entries_.empty()) return;
    const float growth = radius_.growth_at(point);
    // By how much that can differ at a photon that reaches the point.
    const float margin = 2 * growth * radius_.nearest * radius_.inverse_near_distance;
    for (int level = level_of(max(growth - margin, 1.0F)); level <= level_of(growth + margin); ++level) {
        const float radius = radius_of(level);
        const Cell lowest = cell_of(point - Vector3f::all(radius), level);
        std::array<std::uint32_t, 8> buckets{};
        for (int i = 0; i < 8; ++i)
            buckets[i] = bucket_of({lowest.x + (i & 1), lowest.y + (i >> 1 & 1), lowest.z + (i >> 2), level});

        for (int i = 0; i < 8; ++i) {
            const auto bucket =
                std::span(entries_).subspan(starts_[buckets[i]], starts_[buckets[i] + 1] - starts_[buckets[i]]);
            if (bucket.empty() || std::count(buckets.begin(), buckets.begin() + i, buckets[i]) > 0) continue;
            const std::size_t stride = (bucket.size() - 1) / most_looked_at + 1;
            for (std::size_t index = stride == 1 ? 0 : hash(random + i) % stride; index < bucket.size();
                 index += stride) {
                const Entry& entry = bucket[index];
                if (squared_length(entry.position - point) < square(radius) &&
                    std::cmp_equal(entry.photon >> level_shift, level))
                    found.push_back({entry.photon & photon_mask, radius, static_cast<float>(stride)});
            }
        }
    }
}

}  // namespace lucida
