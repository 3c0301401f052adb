#pragma once

#include <variant>

#include "geometry/ray.hpp"
#include "materials/lobes/backscatter.simd.hpp"
#include "materials/lobes/dielectric.simd.hpp"
#include "materials/lobes/highlight.simd.hpp"
#include "materials/lobes/lambert.simd.hpp"
#include "materials/lobes/rough_matte.simd.hpp"
#include "materials/lobes/sheen.simd.hpp"
#include "materials/lobes/thin_sheet.simd.hpp"
#include "materials/lobes/transparent.simd.hpp"

namespace lucida {

struct BsdfSample {
    Vec3 to_light;
    /// Its pdf is zero if there is no sample. For a sharp one, it is a probability.
    Scattering scattering;
    Bool is_sharp;
    Bool transmitted;
    /// Whether it crosses into another medium.
    Bool refracted;
    /// The RayKind of the lobe that was chosen.
    UInt kind;
};

/// How a vector of surface points scatters light towards their viewers: a weighted sum of lobes, in world space.
/// All lanes have the same sorts of lobes.
class Bsdf {
public:
    /// How a lobe takes part.
    struct Setting {
        RayKind kind;
        Frame frame;
        Color weight;
        bool transmits = false;
        /// Whether the frame comes from a normal map. The rule then deals with what would go through the surface.
        bool mapped = false;
        /// A bit for each earlier lobe that lies over it. Each is a Conductor or a Sheen.
        std::uint32_t covers = 0;
        /// Whether it is left to direct light alone: it is never sampled, and only evaluate_unsampled() counts it.
        bool unsampled = false;
        /// If not, its covers take only what they reflect towards the viewer.
        bool reciprocal = true;
        NormalRule rule = NormalRule::fold;
    };

    /// Removes all lobes. Later ones get no weight in the lanes where their RayKind is `forbidden`.
    void reset(const Vec3& to_viewer, const Vec3& shading_normal, UInt forbidden);

    template <class Lobe>
    void add(const Setting& setting, const Lobe& lobe) {
        finish_part(parts_.emplace_back(setting, lobe), lobe);
    }

    /// After the last lobe that lies under others: adds those that give back what their covers would take from them.
    void close_layers() {
        if (has_covered_facets_) add_backscatter();
    }

    std::size_t lobe_count() const { return parts_.size(); }
    bool can_sample() const { return sampled_count_ > 0; }
    /// Whether it is a single boundary of glass, whose two rays can both be followed where it is sharp.
    bool is_only_glass() const { return parts_.size() == 1 && std::holds_alternative<Dielectric>(parts_[0].lobe); }
    bool refracts() const {
        return std::ranges::any_of(parts_,
                                   [](const Part& part) { return std::holds_alternative<Dielectric>(part.lobe); });
    }
    bool has_glass() const {
        return refracts() || std::ranges::any_of(
                                 parts_, [](const Part& part) { return std::holds_alternative<ThinSheet>(part.lobe); });
    }
    /// Where it scatters in more than single directions, so that shadow rays are of use.
    Bool spreads() const { return spreads_; }
    /// Where that goes for light from the far side too.
    Bool spreads_through() const { return spreads_through_; }
    /// Whether a direction is on the far side.
    Bool transmits(const Vec3& to_light) const { return spreads_through_ && dot(to_light, normal_) < 0; }

    /// Leaves out of the value, but not of the pdf, the lobes whose RayKind the light is `hidden_from`.
    Scattering evaluate(const Vec3& to_light, UInt hidden_from = 0) const {
        return evaluate_parts(to_light, hidden_from, false);
    }
    Color evaluate_unsampled(const Vec3& to_light, UInt hidden_from) const {
        return evaluate_parts(to_light, hidden_from, true).value;
    }
    BsdfSample sample(const Vec2& random, Float choice) const { return completed(propose(random, choice)); }
    /// The two halves of sample(). Until the second, a direction that is not sharp has no true value or pdf, and may
    /// be replaced.
    BsdfSample propose(const Vec2& random, Float choice) const;
    BsdfSample completed(BsdfSample sample) const;
    /// The sharp lobes that send a ray in exactly this direction, apart from those that let it pass. Their value and
    /// probability are scaled so that, between the two ways through a surface, they compare as densities do.
    Scattering evaluate_sharp(const Vec3& to_light, Bool transmitted) const;
    /// How much of the lobes that are neither sharp nor `forbidden` is diffuse, glossy and transmission.
    Vec3 kind_shares(UInt forbidden = 0) const;
    /// The probability that sample() chooses a lobe that is not sharp. Exactly 1 if none is.
    Float spread_share() const;
    /// The RayKind that a direction counts as if no lobe has chosen it.
    UInt choose_kind(Float random, UInt forbidden = 0) const;

    /// The share of the light that goes straight through.
    Color see_through() const;
    /// Roughly how much light it scatters, as a sum over the three colours.
    Float reflectance() const { return total_importance_; }
    /// Its overall colour and normal, which guide a denoiser.
    Color albedo() const;
    Vec3 mean_normal() const;

private:
    struct Part : Setting {
        template <class Lobe>
        Part(const Setting& setting, const Lobe& own_lobe) : Setting(field_by_field(setting)), lobe(own_lobe) {}

        /// A plain copy would read as a vector what was just written in bytes, which stalls.
        static Setting field_by_field(const Setting& setting) {
            const auto& [a, b, c, d, e, f, g, h, i] = setting;
            return {a, b, c, d, e, f, g, h, i};
        }

        bool is_matte() const {
            return std::holds_alternative<Lambert>(lobe) || std::holds_alternative<RoughMatte>(lobe);
        }

        std::variant<Lambert, RoughMatte, Highlight, Conductor, Dielectric, ThinSheet, Sheen, Transparent, Backscatter>
            lobe;
        /// In the lobe's frame.
        Vec3 to_viewer;
        /// What its covers let through on the viewer's side; for a matte lobe, over their mean.
        Float uncovered;
        /// For covered facets: what the covers would let through if they had the lobe's own normal.
        Float uncovered_in_frame;
        Float importance;
        Bool sharp;
    };

    template <class Lobe>
    void finish_part(Part& part, const Lobe& lobe) {
        part.to_viewer = part.frame.to_local(to_viewer_);
        // For a viewer behind the shading normal. Tilting the normal instead would refract rays into orbits inside a
        // round mesh, which total internal reflection never lets them leave.
        part.to_viewer.z = max(abs(part.to_viewer.z), 1e-6F);
        part.weight = only_where((forbidden_ & part.kind) == 0, part.weight);
        part.uncovered = 1;
        if (part.covers != 0) cover(part);
        part.importance = sum(part.weight * lobe.albedo(part.to_viewer.z)) * part.uncovered;
        part.sharp = lobe.is_sharp();
        const Bool spreads = !part.sharp && part.importance > 0;
        spreads_ = spreads_ || spreads;
        if (part.transmits) spreads_through_ = spreads_through_ || spreads;
        if (part.unsampled) return;
        ++sampled_count_;
        total_importance_ += part.importance;
    }

    /// `cosine_at(cover)` and `bearing_at(cover)` give the direction in each cover's frame.
    template <class CosineAt, class BearingAt>
    Float passed_by(std::uint32_t covers, CosineAt cosine_at, BearingAt bearing_at) const;
    /// Only a matte lobe has covers that depend on the bearing.
    Float passed_at(std::uint32_t covers, Float cosine, float bearing = 0) const;
    Float mean_passed(std::uint32_t covers) const;
    void cover(Part& part);
    void add_backscatter();
    Color covered_weight(const Part& part, const Vec3& to_light) const;
    Float bump_shadowing(const Part& part, const Vec3& to_light) const;
    Float probability_of(const Part& part) const;
    Scattering evaluate_parts(const Vec3& to_light, UInt hidden_from, bool unsampled) const;
    BsdfSample sample_part(const Part& part, const Vec2& random, Float choice) const;
    Vec3 folded(const Vec3& direction) const { return direction - normal_ * (2 * dot(direction, normal_)); }

    Vec3 to_viewer_;
    Vec3 normal_;
    UInt forbidden_;
    std::vector<Part> parts_;
    std::size_t sampled_count_ = 0;
    Float total_importance_;
    Bool spreads_ = false;
    Bool spreads_through_ = false;
    bool has_covered_facets_ = false;
};

}  // namespace lucida
