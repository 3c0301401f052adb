#include "textures/patterns.simd.hpp"

namespace lucida {
namespace {

/// Three numbers of a point, and a fourth that is zero unless it has four dimensions.
struct Offset {
    Vec3 xyz;
    Float w;

    friend Offset operator+(const Offset& a, const Offset& b) { return {a.xyz + b.xyz, a.w + b.w}; }
    friend Offset operator-(const Offset& a, const Offset& b) { return {a.xyz - b.xyz, a.w - b.w}; }
    friend Offset operator*(const Offset& a, Float b) { return {a.xyz * b, a.w * b}; }
    friend Float dot(const Offset& a, const Offset& b) { return dot(a.xyz, b.xyz) + a.w * b.w; }
    friend Offset select(Bool condition, const Offset& yes, const Offset& no) {
        return {select(condition, yes.xyz, no.xyz), select(condition, yes.w, no.w)};
    }
};

/// Jarzynski and Olano 2020, "Hash Functions for GPU Rendering", on signed numbers.
HWY_INLINE Float4 pcg(const Float4& cell, std::size_t dimensions) {
    constexpr std::uint32_t multiplier = 1664525;
    std::array<UInt, 4> bits;
    for (std::size_t axis = 0; axis < 4; ++axis) bits[axis] = truncate(cell[axis]) * multiplier + 1013904223;
    const auto stir = [&] {
        auto& [x, y, z, w] = bits;
        x = x + y * (dimensions == 2 ? multiplier : dimensions == 3 ? z : w);
        y = y + x * (dimensions == 2 ? multiplier : z);
        if (dimensions > 2) z = z + x * y;
        if (dimensions > 3) w = w + y * z;
    };
    stir();
    for (UInt& own : bits) own = own ^ UInt(hn::BitCast(uint_tag, hn::ShiftRight<16>(hn::BitCast(int_tag, own.raw))));
    stir();
    Float4 numbers;
    for (std::size_t axis = 0; axis < 4; ++axis) numbers[axis] = to_float(bits[axis] & 0x7fffffff) * 0x1p-31F;
    return numbers;
}

/// Each cube of the lattice holds one site. Cubes are named by their steps from that of the point.
class Cells {
public:
    Cells(const PatternPoint& point, VoronoiStyle style, const Vec3& shape)
        : dimensions_(point.dimensions),
          style_(style),
          uses_pcg_(style.hash == CellHash::pcg && dimensions_ > 1),
          randomness_(clamp(shape.x, 0, 1)),
          smoothness_(clamp(0.5F * shape.y, 1e-9F, 0.5F)),
          exponent_(shape.z),
          point_(in_use(point.along)),
          cell_{{floor(point_.xyz.x), floor(point_.xyz.y), floor(point_.xyz.z)}, floor(point_.w)} {}

    Vec3 result() const {
        if (style_.output == VoronoiOutput::edge) return Vec3::all(to_edge());
        if (style_.output == VoronoiOutput::radius) return Vec3::all(radius());
        if (style_.feature == VoronoiFeature::smooth) return blended();
        const Offset step = nearest(style_.metric, style_.feature == VoronoiFeature::second);
        return output_of(step, to_site(step));
    }

private:
    Offset in_use(const Float4& numbers) const {
        const auto at = [&](std::size_t axis) { return axis < dimensions_ ? numbers[axis] : 0; };
        return {{at(0), at(1), at(2)}, at(3)};
    }

    Float4 corner_of(const Offset& step) const {
        const Offset corner = cell_ + step;
        return {corner.xyz.x, corner.xyz.y, corner.xyz.z, corner.w};
    }

    /// The commonest case is kept short.
    HWY_INLINE Offset to_site(const Offset& step) const {
        if (!uses_pcg_ || dimensions_ != 3) return to_any_site(step);
        const Float4 random = pcg(corner_of(step), 3);
        return {step.xyz + Vec3{random[0], random[1], random[2]} * randomness_ - (point_.xyz - cell_.xyz), 0};
    }

    HWY_NOINLINE Offset to_any_site(const Offset& step) const {
        const Float4 corner = corner_of(step);
        const Float4 random = uses_pcg_ ? pcg(corner, dimensions_) : white_noise_point({corner, dimensions_});
        return step + in_use(random) * randomness_ - (point_ - cell_);
    }

    HWY_NOINLINE Vec3 output_of(const Offset& step, const Offset& site) const {
        if (style_.output == VoronoiOutput::distance) return Vec3::all(distance(site, style_.metric));
        if (style_.output == VoronoiOutput::position) return point_.xyz + site.xyz;
        if (style_.output == VoronoiOutput::w) return Vec3::all(point_.w + site.w);
        if (!uses_pcg_) return white_noise({corner_of(step), dimensions_});
        const Float4 random = pcg(corner_of(step), std::max<std::size_t>(dimensions_, 3));
        return {random[0], random[1], random[2]};
    }

    Float distance(const Offset& site, Metric metric) const {
        if (metric == Metric::euclidean) return sqrt(dot(site, site));
        if (metric == Metric::manhattan) return sum(abs(site.xyz)) + abs(site.w);
        if (metric == Metric::chebyshev) return max(max_component(abs(site.xyz)), abs(site.w));
        Float total = 0;
        for (const Float along : {site.xyz.x, site.xyz.y, site.xyz.z, site.w}) total += power(abs(along), exponent_);
        return power(total, 1 / max(exponent_, 1e-6F));
    }

    /// Calls `visit(step)` for the cubes up to `reach` steps away, with X changing fastest.
    template <class Visit>
    void for_each_step(int reach, Visit visit) const {
        const auto last = [&](std::size_t axis) { return axis < dimensions_ ? reach : 0; };
        for (int w = -last(3); w <= last(3); ++w) {
            for (int z = -last(2); z <= last(2); ++z) {
                for (int y = -last(1); y <= last(1); ++y) {
                    for (int x = -reach; x <= reach; ++x)
                        visit(Offset{Vector3<int>{x, y, z}.as<float>().as<Float>(), static_cast<float>(w)});
                }
            }
        }
    }

    HWY_NOINLINE Offset nearest(Metric metric, bool wants_second) const {
        Float least = infinity, next = infinity;
        Offset first{Vec3::all(0), 0}, second = first;
        for_each_step(1, [&](const Offset& step) {
            const Offset site = to_site(step);
            const Float own = metric == Metric::euclidean ? dot(site, site) : distance(site, metric);
            if (wants_second) second = select(own < least, first, select(own < next, step, second));
            first = select(own < least, step, first);
            next = min(next, max(least, own));
            least = min(least, own);
        });
        return wants_second ? second : first;
    }

    /// Quilez's polynomial smooth minimum, which carries the output along.
    Vec3 blended() const {
        const Float dent_scale = style_.output == VoronoiOutput::distance ? 1 : 1 / (1 + 3 * smoothness_);
        Float least = 8;
        Vec3 output = Vec3::all(8);
        for_each_step(2, [&](const Offset& step) {
            const Offset site = to_site(step);
            const Float own = distance(site, style_.metric);
            const Float share = smooth_step(0.5F + 0.5F * (least - own) / smoothness_);
            if (!any(share > 0)) return;
            const Float dent = smoothness_ * share * (1 - share);
            least = mix(least, own, share) - dent;
            output = mix(output, output_of(step, site), share) - Vec3::all(dent * dent_scale);
        });
        return output;
    }

    Float to_edge() const {
        const Offset own = to_site(nearest(Metric::euclidean, false));
        Float least = infinity;
        for_each_step(1, [&](const Offset& step) {
            const Offset site = to_site(step);
            const Float squared_gap = dot(site - own, site - own);
            least =
                select(squared_gap > 1e-4F, min(least, 0.5F * dot(site + own, site - own) / sqrt(squared_gap)), least);
        });
        return least;
    }

    /// Of the largest ball around the nearest site that touches no equal one around another.
    Float radius() const {
        const Offset own_step = nearest(Metric::euclidean, false);
        const Offset own = to_site(own_step);
        Float least = infinity;
        for_each_step(1, [&](const Offset& step) {
            const Offset gap = to_site(own_step + step) - own;
            least = select(dot(step, step) > 0, min(least, dot(gap, gap)), least);
        });
        return 0.5F * sqrt(least);
    }

    std::size_t dimensions_;
    VoronoiStyle style_;
    bool uses_pcg_;
    Float randomness_, smoothness_, exponent_;
    Offset point_, cell_;
};

}  // namespace

Vec3 voronoi(const PatternPoint& point, VoronoiStyle style, const Vec3& shape) {
    return Cells(point, style, shape).result();
}

}  // namespace lucida
