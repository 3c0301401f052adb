#include "materials/bsdf.simd.hpp"

#include <ranges>

namespace lucida {

void Bsdf::reset(const Vec3& to_viewer, const Vec3& shading_normal, UInt forbidden) {
    to_viewer_ = to_viewer;
    normal_ = shading_normal;
    forbidden_ = forbidden;
    parts_.clear();
    sampled_count_ = 0;
    total_importance_ = 0;
    spreads_ = spreads_through_ = false;
    has_covered_facets_ = false;
}

template <class CosineAt, class BearingAt>
Float Bsdf::passed_by(std::uint32_t covers, CosineAt cosine_at, BearingAt bearing_at) const {
    Float passed = 1;
    for (; covers != 0; covers &= covers - 1) {
        const Part& cover = parts_[std::countr_zero(covers)];
        const Float cosine = cosine_at(cover);
        const auto* sheen = std::get_if<Sheen>(&cover.lobe);
        const Color albedo =
            sheen ? sheen->albedo(cosine)
                  : std::get<Conductor>(cover.lobe).covering_albedo(cosine, [&] { return bearing_at(cover); });
        passed *= max(1 - max_component(albedo), 0);
    }
    return passed;
}

Float Bsdf::passed_at(std::uint32_t covers, Float cosine, float bearing) const {
    return passed_by(covers, [&](const Part&) { return cosine; }, [&](const Part&) { return Float(bearing); });
}

Float Bsdf::mean_passed(std::uint32_t covers) const {
    const auto along = [&](float bearing) {
        return hemisphere_mean([&](float cosine) { return passed_at(covers, cosine, bearing); });
    };
    const auto* lowest = std::get_if<Conductor>(&parts_[std::bit_width(covers) - 1].lobe);
    if (!lowest || !lowest->depends_on_bearing()) return along(0);
    // The bearings of 15, 45 and 75 degrees.
    return (along(0.211325F) + along(0.5F) + along(0.788675F)) / 3;
}

// Both rules are reciprocal. Under a matte lobe's, light that the covers turn back gets out in the end, so no energy
// is lost (Kelemen and Szirmay-Kalos 2001). Facets take the lesser of the two sides' shares, which keeps a mirror
// whole, and a Backscatter has the rest.
void Bsdf::cover(Part& part) {
    part.uncovered = passed_by(
        part.covers, [](const Part& cover) { return cover.to_viewer.z; },
        [](const Part& cover) { return bearing_of(cover.to_viewer); });
    if (!part.reciprocal) return;
    if (part.is_matte()) {
        part.uncovered = part.uncovered / max(mean_passed(part.covers), 1e-4F);
    } else {
        part.uncovered_in_frame = max(passed_at(part.covers, part.to_viewer.z), 1e-9F);
        has_covered_facets_ = true;
    }
}

Color Bsdf::covered_weight(const Part& part, const Vec3& to_light) const {
    if (part.covers == 0) return part.weight;
    if (!part.reciprocal) return part.weight * part.uncovered;
    const Float cosine = abs(dot(to_light, part.frame.normal));
    const Float passed = passed_by(
        part.covers, [&](const Part&) { return cosine; },
        [&](const Part& cover) { return bearing_of(cover.frame.to_local(to_light)); });
    return part.weight * (part.uncovered * (part.is_matte() ? passed : min(passed / part.uncovered_in_frame, 1)));
}

void Bsdf::add_backscatter() {
    // Facets that reflect less, such as a plastic's, lose too little to be worth a lobe.
    constexpr float faint = 0.05F;
    // By index, since the list grows.
    for (const std::size_t i : std::views::iota(std::size_t{0}, parts_.size())) {
        const Part& part = parts_[i];
        if (part.covers == 0 || !part.reciprocal) continue;
        std::optional<FacetShape> facets;
        Setting setting = part;
        std::visit(
            [&](const auto& lobe) {
                if constexpr (requires { lobe.lossless_shape(); }) {
                    facets = lobe.lossless_shape();
                    setting.weight =
                        setting.weight * max(lobe.albedo(1) - Color::all(faint), Color::all(0)) / (1 - faint);
                }
            },
            part.lobe);
        if (!facets) continue;
        setting.weight = only_where(Backscatter::exists(*facets), setting.weight);
        if (!any(sum(setting.weight) > 0)) continue;

        Backscatter::Passed passed;
        std::ranges::transform(layer_knots, passed.begin(),
                               [&](float knot) { return passed_at(part.covers, square(knot)); });
        // In glass the light stays on its side, so that each side is reciprocal by itself.
        setting.transmits = part.transmits && !facets->relative_ior;
        const Backscatter lobe(*facets, passed, setting.transmits);
        setting.weight =
            setting.weight * (part.uncovered * min(lobe.lost(part.to_viewer) / part.uncovered_in_frame, 1));
        setting.covers = 0;
        add(setting, lobe);
    }
}

// Conty Estevez et al. 2019, "A Microfacet-Based Shadowing Function to Solve the Bump Terminator Problem", and
// Chiang et al. 2019, "Taming the Shadow Terminator".
Float Bsdf::bump_shadowing(const Part& part, const Vec3& to_light) const {
    const Float height = abs(dot(to_light, normal_));
    const Float upright = max(abs(dot(part.frame.normal, normal_)), 1e-6F);
    if (part.rule == NormalRule::cycles_5) {
        const Float alpha_squared = clamp(0.125F * (1 / square(upright) - 1), 0, 1);
        return 2 * height / max(height + sqrt(mix(square(height), Float(1), alpha_squared)), 1e-12F);
    }
    const Float lit = min(height / max(upright * abs(dot(to_light, part.frame.normal)), 1e-12F), 1);
    return lit * (1 + lit * (1 - lit));
}

Float Bsdf::probability_of(const Part& part) const {
    return sampled_count_ == 1 ? 1 : only_where(part.importance > 0, part.importance / total_importance_);
}

Scattering Bsdf::evaluate_parts(const Vec3& to_light, UInt hidden_from, bool unsampled) const {
    const Bool below = dot(to_light, normal_) < 0;
    Scattering total = Scattering::none();
    for (const Part& part : parts_) {
        if (part.unsampled != unsampled || all(part.sharp)) continue;
        const auto towards = [&](const Vec3& direction) {
            const Vec3 local = part.frame.to_local(direction);
            const Scattering own =
                std::visit([&](const auto& lobe) { return lobe.evaluate(part.to_viewer, local); }, part.lobe);
            // Where a direction could be a reflection or a transmission, the shading normal decides.
            const Bool wrong_side = (part.mapped || spreads_through_) && (local.z < 0) != below;
            return only_where(!wrong_side, Scattering{own.value * covered_weight(part, direction), own.pdf});
        };
        Scattering own = towards(to_light);
        if (part.mapped && part.rule == NormalRule::fold) {
            own = own + towards(folded(to_light));
        } else if (part.mapped && part.is_matte()) {
            own.value = own.value * bump_shadowing(part, to_light);
        }
        total =
            total + Scattering{only_where((hidden_from & part.kind) == 0, own.value), own.pdf * probability_of(part)};
    }
    return total;
}

BsdfSample Bsdf::sample_part(const Part& part, const Vec2& random, Float choice) const {
    const LobeSample own =
        std::visit([&](const auto& lobe) { return lobe.sample(part.to_viewer, random, choice); }, part.lobe);
    BsdfSample sample{.to_light = part.kind == passing_ray ? -to_viewer_ : part.frame.to_world(own.to_light),
                      .scattering = {own.sharp.value, select(part.sharp, own.sharp.pdf * probability_of(part), 1)},
                      .is_sharp = part.sharp,
                      .transmitted = own.transmitted,
                      .refracted = refracts() && own.transmitted,
                      .kind = part.kind};
    if (any(part.sharp)) sample.scattering.value = own.sharp.value * covered_weight(part, sample.to_light);
    if (part.kind == passing_ray) return sample;

    Bool valid = (own.to_light.z < 0) != !own.transmitted;
    const Bool wrong_side = (dot(sample.to_light, normal_) < 0) != own.transmitted;
    if (part.mapped && part.rule == NormalRule::fold) {
        sample.to_light = select(wrong_side, folded(sample.to_light), sample.to_light);
    } else {
        valid = valid && !(wrong_side && (part.mapped || spreads_through_) && !part.sharp);
    }
    sample.scattering.pdf = only_where(valid, sample.scattering.pdf);
    return sample;
}

BsdfSample Bsdf::propose(const Vec2& random, Float choice) const {
    BsdfSample result{to_viewer_, Scattering::none(), true, false, false, 0};
    Float start = 0;
    for (const Part& part : parts_) {
        if (part.unsampled) continue;
        if (sampled_count_ == 1) {
            result = sample_part(part, random, choice);
            break;
        }
        const Float probability = probability_of(part);
        // The margin takes what rounding leaves over after the last part. Any later part overrides this one.
        const Bool chosen = choice >= start && probability > 0 && choice < start + probability + 1e-5F;
        if (any(chosen)) {
            const BsdfSample own = sample_part(part, random, min((choice - start) / probability, just_below_one));
            result = {
                select(chosen, own.to_light, result.to_light),   select(chosen, own.scattering, result.scattering),
                select(chosen, own.is_sharp, result.is_sharp),   select(chosen, own.transmitted, result.transmitted),
                select(chosen, own.refracted, result.refracted), select(chosen, own.kind, result.kind)};
        }
        start += probability;
    }

    return result;
}

// Any lobe could have chosen a direction that is not sharp, so all of them count.
BsdfSample Bsdf::completed(BsdfSample sample) const {
    const Bool spread = !sample.is_sharp && sample.scattering.pdf > 0;
    if (any(spread)) sample.scattering = select(spread, evaluate(sample.to_light), sample.scattering);
    return sample;
}

Scattering Bsdf::evaluate_sharp(const Vec3& to_light, Bool transmitted) const {
    Scattering total = Scattering::none();
    for (const Part& part : parts_) {
        if (part.kind == passing_ray || !any(part.sharp)) continue;
        // The lowest choice reflects and the highest refracts, where each is possible.
        const BsdfSample own = sample_part(part, {0, 0}, only_where(transmitted, Float(just_below_one)));
        const Bool matches = part.sharp && own.scattering.pdf > 0 && !(own.transmitted != transmitted) &&
                             squared_length(own.to_light - to_light) < 1e-6F;
        // Refraction keeps η² cos θ dω.
        const auto* glass = std::get_if<Dielectric>(&part.lobe);
        const Float scale =
            glass ? select(transmitted, glass->relative_ior() * abs(dot(to_light, part.frame.normal)), 1) : 1;
        total = total + only_where(matches, Scattering{own.scattering.value * scale, own.scattering.pdf * scale});
    }
    return total;
}

Vec3 Bsdf::kind_shares(UInt forbidden) const {
    Vec3 shares = Vec3::all(0);
    for (const Part& part : parts_) {
        Float& share = part.kind == diffuse_ray ? shares.x : part.kind == glossy_ray ? shares.y : shares.z;
        share += only_where(!part.sharp && (forbidden & part.kind) == 0, part.importance);
    }
    return shares / max(sum(shares), 1e-30F);
}

Float Bsdf::spread_share() const {
    Float share = 1;
    for (const Part& part : parts_) share = share - only_where(part.sharp, probability_of(part));
    return max(share, 0);
}

UInt Bsdf::choose_kind(Float random, UInt forbidden) const {
    if (parts_.size() == 1) return parts_[0].kind;
    const Vec3 shares = kind_shares(forbidden);
    return select(shares.z > 0 && random < shares.z, UInt(transmission_ray),
                  select(random < shares.z + shares.y, UInt(glossy_ray), UInt(diffuse_ray)));
}

Color Bsdf::see_through() const {
    Color total = Color::all(0);
    for (const Part& part : parts_) {
        if (part.kind == passing_ray) total += sample_part(part, {0, 0}, 0).scattering.value;
    }
    return total;
}

Color Bsdf::albedo() const {
    Color total = Color::all(0);
    for (const Part& part : parts_) {
        if (part.kind == passing_ray || std::holds_alternative<Backscatter>(part.lobe)) continue;
        total += part.weight * part.uncovered *
                 std::visit([&](const auto& lobe) { return lobe.albedo(part.to_viewer.z); }, part.lobe);
    }
    return min(total, Color::all(1));
}

Vec3 Bsdf::mean_normal() const {
    Vec3 total = Vec3::all(0);
    for (const Part& part : parts_) total += (part.mapped ? part.frame.normal : normal_) * part.importance;
    return normalize_or(total, normal_);
}

}  // namespace lucida
