#pragma once

#include <variant>

#include "materials/lobes/conductor.simd.hpp"
#include "materials/lobes/dielectric.simd.hpp"
#include "materials/lobes/highlight.simd.hpp"
#include "materials/lobes/lambert.simd.hpp"

namespace lucida {

struct BsdfSample {
    Vec3 to_light;
    /// Its pdf is zero if there is no sample. For a sharp one, it is a probability.
    Scattering scattering;
    Bool is_sharp;
    Bool transmitted;
    /// The index of refraction on the light's side, over that on the viewer's.
    Float relative_ior;
};

/// How a vector of surface points scatters light towards their viewers: a sum of lobes, in world space.
/// All lanes have the same sorts of lobes.
class Bsdf {
public:
    /// Removes all lobes.
    void reset(const Vec3& to_viewer) {
        to_viewer_ = to_viewer;
        parts_.clear();
        total_weight_ = 0;
    }

    template <class Lobe>
    void add(const Lobe& lobe) {
        const Vec3 to_viewer = lobe.frame.to_local(to_viewer_);
        const Float weight = lobe.weight(to_viewer);
        parts_.emplace_back(lobe, to_viewer, weight);
        total_weight_ += weight;
    }

    bool empty() const { return parts_.empty(); }
    /// Whether it is a single smooth boundary, whose two rays can both be followed.
    bool is_clear() const { return parts_.size() == 1 && std::holds_alternative<Dielectric>(parts_[0].lobe); }
    /// Whether evaluate() can give anything at all.
    bool takes_direct_light() const { return !empty() && !is_clear(); }

    Scattering evaluate(const Vec3& to_light) const {
        Scattering total = Scattering::none();
        for (const Part& part : parts_) {
            const Scattering own = visit(
                part, [&](const auto& lobe) { return lobe.evaluate(part.to_viewer, lobe.frame.to_local(to_light)); });
            total.value += own.value;
            total.pdf += own.pdf * probability_of(part);
        }
        return total;
    }

    BsdfSample sample(const Vec2& random, Float choice) const {
        if (parts_.size() == 1) return complete(sample_part(parts_[0], random, choice));

        BsdfSample result{to_viewer_, Scattering::none(), true, false, 1};
        Float start = 0;
        for (const Part& part : parts_) {
            const Float probability = probability_of(part);
            // A later part overrides this one, so the last also takes what rounding leaves over.
            const Bool chosen = choice >= start && probability > 0;
            if (any(chosen && (choice < start + probability * 1.001F))) {
                const BsdfSample own = sample_part(part, random, min((choice - start) / probability, just_below_one));
                result = {select(chosen, own.to_light, result.to_light),
                          {select(chosen, own.scattering.value, result.scattering.value),
                           select(chosen, own.scattering.pdf, result.scattering.pdf)},
                          select(chosen, own.is_sharp, result.is_sharp),
                          select(chosen, own.transmitted, result.transmitted),
                          select(chosen, own.relative_ior, result.relative_ior)};
            }
            start += probability;
        }
        return complete(result);
    }

private:
    struct Part {
        template <class Lobe>
        Part(const Lobe& own_lobe, const Vec3& local_to_viewer, Float own_weight)
            : lobe(own_lobe), to_viewer(local_to_viewer), weight(own_weight) {}

        std::variant<Lambert, Highlight, Conductor, Dielectric> lobe;
        /// In the lobe's frame.
        Vec3 to_viewer;
        Float weight;
    };

    template <class Function>
    static auto visit(const Part& part, Function function) -> decltype(function(std::get<0>(part.lobe))) {
        return std::visit(function, part.lobe);
    }

    Float probability_of(const Part& part) const {
        return parts_.size() == 1 ? 1 : only_where(part.weight > 0, part.weight / total_weight_);
    }

    BsdfSample sample_part(const Part& part, const Vec2& random, Float choice) const {
        return visit(part, [&](const auto& lobe) {
            const LobeSample own = lobe.sample(part.to_viewer, random, choice);
            return BsdfSample{lobe.frame.to_world(own.to_light),
                              {own.sharp.value, own.sharp.pdf * probability_of(part)},
                              own.is_sharp,
                              own.transmitted,
                              own.relative_ior};
        });
    }

    /// Any lobe could have chosen a direction that is not sharp, so all of them count.
    BsdfSample complete(BsdfSample sample) const {
        if (all(sample.is_sharp)) return sample;
        const Scattering spread = evaluate(sample.to_light);
        sample.scattering = {select(sample.is_sharp, sample.scattering.value, spread.value),
                             select(sample.is_sharp, sample.scattering.pdf, spread.pdf)};
        return sample;
    }

    Vec3 to_viewer_;
    std::vector<Part> parts_;
    Float total_weight_;
};

}  // namespace lucida
