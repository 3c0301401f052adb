// Owen-scrambled Sobol points, after Burley 2020, "Practical Hash-based Owen Scrambling".
//
// Dimensions come in sets of four. Each set visits the same four-dimensional sequence in an order of its own, which
// all pixels share, so it is tabulated once for a pass. Each pixel then scrambles the values with its own seed.
#pragma once

#include "math/records.simd.hpp"
#include "sampling/hash.hpp"

namespace lucida {

/// Four numbers in [0, 1). The pair is stratified best.
struct Randoms {
    Vec2 pair;
    Float third, fourth;
};

/// A number in [0, 1) from the highest bits.
inline Float unit_float(UInt bits) { return to_float(bits >> 8) * unit_roundoff; }

class SobolSampler {
public:
    explicit SobolSampler(std::uint32_t seed) : seed_(hash(seed + 0x9e3779b9U)) {}

    /// Makes sample 0 of draw() the point `first` of the sequence.
    void use_samples(std::uint32_t first, std::uint32_t count) {
        if (first == first_ && count == count_) return;
        first_ = first;
        count_ = count;
        sets_ = 0;
    }

    std::uint32_t seed_of(std::uint32_t pixel) const { return hash(hash(pixel) ^ seed_); }

    HWY_INLINE Randoms draw(std::uint32_t set, UInt sample, UInt pixel_seed) {
        // Very long paths use the orders again, which the scrambling keeps unbiased.
        const std::uint32_t order = set % most_orders;
        while (sets_ <= order) tabulate(sets_++);
        return scrambled(gather(&points_[std::size_t{order} * count_], sample), set, pixel_seed);
    }

    /// The same for any point of the sequence, which takes longer.
    Randoms draw_point(std::uint32_t set, UInt index, UInt seed) const {
        return scrambled(point_at(set, index), set, seed);
    }

private:
    static constexpr std::size_t dimensions = 4;
    static constexpr std::uint32_t most_orders = 64;
    using Matrix = std::array<std::uint32_t, 32>;

    template <class F>
    struct Point {
        /// With the bits in reverse order.
        std::array<UIntOf<F>, dimensions> reversed;
    };

    /// Each bit is flipped or not depending on the bits below it (Laine and Karras' permutation, Vegdahl's constants).
    static UInt scramble(UInt bits, UInt seed) {
        bits = bits ^ (bits * 0x3d20adeaU);
        bits = (bits + seed) * ((seed >> 16) | 1);
        bits = bits ^ (bits * 0x05526c56U);
        return bits ^ (bits * 0x53a22864U);
    }

    /// Sobol's recurrence for a primitive polynomial, whose inner coefficients are the bits of `coefficients`.
    static constexpr Matrix direction_numbers(std::uint32_t coefficients,
                                              std::initializer_list<std::uint32_t> initial) {
        const std::size_t degree = initial.size();
        Matrix columns{};
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (degree == 0 || i < degree) {
                columns[i] = (degree == 0 ? 1 : initial.begin()[i]) << (31 - i);
                continue;
            }
            columns[i] = columns[i - degree] ^ (columns[i - degree] >> degree);
            for (std::size_t k = 1; k < degree; ++k)
                columns[i] ^= ((coefficients >> (degree - 1 - k)) & 1) * columns[i - k];
        }
        return columns;
    }

    /// For each byte of an index and each of its values, what it gives to the point.
    static constexpr auto byte_points() {
        // Joe and Kuo's initial numbers.
        const std::array<Matrix, dimensions> matrices{direction_numbers(0, {}), direction_numbers(0, {1}),
                                                      direction_numbers(1, {1, 3}), direction_numbers(1, {1, 3, 1})};
        std::array<std::array<Point<float>, 256>, 4> table{};
        for (std::size_t bit = 0; bit < 32; ++bit) {
            auto& points = table[bit / 8];
            const std::size_t step = std::size_t{1} << bit % 8;
            for (std::size_t dimension = 0; dimension < dimensions; ++dimension) {
                std::uint32_t reversed = 0;
                for (int i = 0; i < 32; ++i) reversed |= (matrices[dimension][bit] >> i & 1) << (31 - i);
                for (std::size_t lower = 0; lower < step; ++lower)
                    points[step + lower].reversed[dimension] = points[lower].reversed[dimension] ^ reversed;
            }
        }
        return table;
    }

    /// Each aligned run of samples stays one, so the set is as well stratified as the sequence.
    UInt index_in(std::uint32_t set, UInt index) const {
        // What each low bit of the index flips. These stratify the first sets against each other: see find_orders.py.
        static constexpr std::array<std::array<std::uint16_t, 10>, 10> orders{{
            {1, 2, 6, 14, 25, 33, 122, 248, 365, 918},
            {1, 2, 7, 8, 17, 35, 101, 249, 403, 747},
            {1, 2, 7, 11, 29, 48, 69, 236, 489, 1010},
            {1, 3, 6, 9, 24, 44, 80, 234, 312, 949},
            {1, 3, 4, 12, 27, 43, 88, 206, 265, 729},
            {1, 2, 4, 15, 27, 44, 69, 220, 303, 833},
            {1, 3, 5, 13, 18, 50, 72, 198, 388, 679},
            {1, 2, 5, 12, 23, 56, 97, 206, 453, 768},
            {1, 2, 4, 13, 24, 59, 93, 243, 503, 701},
            {1, 3, 5, 14, 17, 46, 91, 189, 482, 920},
        }};
        const auto at_random = [&](UInt bits) { return reverse_bits(scramble(reverse_bits(bits), hash(seed_ + set))); };
        if (set >= orders.size()) return at_random(index);
        UInt result = at_random(index & (~0U << orders[set].size()));
        for (std::size_t bit = 0; bit < orders[set].size(); ++bit)
            result = result ^ select((index & (1U << bit)) != 0, UInt(orders[set][bit]), UInt(0));
        return result;
    }

    Point<Float> point_at(std::uint32_t set, UInt index) const;

    HWY_INLINE static Randoms scrambled(const Point<Float>& point, std::uint32_t set, UInt own_seed) {
        const auto value = [&](std::uint32_t dimension) {
            const UInt seed = hash(own_seed + (set * dimensions + dimension) * 0x9e3779b9U);
            return unit_float(reverse_bits(scramble(point.reversed[dimension], seed)));
        };
        return {{value(0), value(1)}, value(2), value(3)};
    }

    void tabulate(std::uint32_t set) {
        const std::size_t start = std::size_t{set} * count_;
        points_.resize(std::max(points_.size(), start + count_ + lanes));
        for (std::size_t first = 0; first < count_; first += lanes) {
            store_records(point_at(set, UInt::counting_from(first_ + first)),
                          [&](std::size_t lane) { return &points_[start + first + lane]; });
        }
    }

    std::uint32_t seed_;
    std::uint32_t first_ = 0;
    std::uint32_t count_ = 0;
    std::uint32_t sets_ = 0;
    std::vector<Point<float>> points_;
};

inline SobolSampler::Point<Float> SobolSampler::point_at(std::uint32_t set, UInt index) const {
    static constexpr auto table = byte_points();
    const UInt shuffled = index_in(set, index);
    Point<Float> point{{0, 0, 0, 0}};
    for (int byte = 0; byte < 4; ++byte) {
        const Point<Float> part = gather(table[byte].data(), (shuffled >> (8 * byte)) & 0xff);
        for (std::size_t i = 0; i < dimensions; ++i) point.reversed[i] = point.reversed[i] ^ part.reversed[i];
    }
    return point;
}

}  // namespace lucida
