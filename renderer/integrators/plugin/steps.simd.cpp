#include "integrators/plugin/steps.simd.hpp"

#include <numeric>

#include "integrators/bidirectional/passage.simd.hpp"

namespace lucida::plugin {

Steps::Steps(const RenderContext& context, Transport transport)
    : Wavefront(context, {context.scene.settings.limits, transport},
                [this](std::span<const Connection<float>> arrived) {
                    for (const Connection<float>& one : arrived) {
                        for (int plane = 0; plane < 3; ++plane) arriving_[plane][one.slot] = one.radiance[plane];
                    }
                }),
      transport_(transport),
      tag_(transport == Transport::importance ? from_light : 0),
      lights_(context.scene.lights, context.scene.geometry),
      groups_(context.scene) {}

void Steps::select_own(std::span<const std::uint32_t> numbers, std::size_t known) {
    selected_.clear();
    for (std::uint32_t place = 0; place < numbers.size(); ++place) {
        if (numbers[place] == LUCIDA_NOTHING || (numbers[place] & from_light) != tag_) continue;
        require(numbers[place] - tag_ < known, "a ray or a link is not one of this job's");
        selected_.add(place, numbers[place] - tag_);
    }
}

void Steps::select_rays(std::span<const LucidaRay> rays) { select_own(rays, flights_.size()); }
void Steps::select_links(std::span<const LucidaLink> links) { select_own(links, links_.size()); }

void Steps::forget() {
    flights_.clear();
    fates_.clear();
    landings_.clear();
    glows_.clear();
    links_.clear();
}

void Steps::collect(LucidaRay* rays, Planes weight) {
    require(flights_.size() + next_rays().size() <= most_records, "the job has too many rays; call keep_rays");
    for (std::size_t i = 0; i < next_rays().size(); ++i) {
        const Path<float>& path = next_paths().data()[i];
        if (rays) rays[path.slot] = static_cast<std::uint32_t>(flights_.size()) | tag_;
        for (int plane = 0; weight && plane < 3; ++plane) {
            if (weight[plane]) weight[plane][path.slot] = path.throughput[plane];
        }
        flights_.push_back({next_rays().data()[i], path});
    }
    fates_.resize(flights_.size());
    next_rays().clear();
    next_paths().clear();
}

void Steps::restart(const std::vector<std::uint32_t>& slots) {
    for_each_entry(selected_.size(), [&](const Entries& members) {
        auto [ray, path] = gather(flights_.data(), gather(selected_.records.data(), members.index));
        path.throughput = Color::all(1);
        path.slot = gather(slots.data(), members.index);
        start(members.active, ray, path);
    });
}

void Steps::keep_rays(LucidaRay* rays) {
    restart(selected_.places);
    forget();
    collect(rays, nullptr);
}

void Steps::finish(std::uint32_t first_step) {
    GivenSampler unused(nullptr, nullptr);
    run(unused, first_step);
}

void Steps::intersect(std::uint32_t* flags, Planes transmittance, std::uint32_t* bounces) {
    if (selected_.size() == 0) return;
    require(landings_.size() + selected_.size() <= most_records, "the job has too many hits; call keep_rays");
    std::uint32_t surfaces_met = 0;
    for (const std::uint32_t ray : selected_.records) {
        const History<float>& history = flights_[ray].path.history;
        surfaces_met = std::max(surfaces_met, history.bounces() + (history.counts >> 16));
    }
    slots_.resize(selected_.size());
    std::iota(slots_.begin(), slots_.end(), 0);
    restart(slots_);
    arriving_ = transmittance;
    finish(surfaces_met);

    for (std::size_t member = 0; member < selected_.size(); ++member) {
        const std::uint32_t place = selected_.places[member], ray = selected_.records[member];
        if (flags) flags[place] = fates_[ray].flags;
        if (bounces) bounces[place] = flights_[ray].path.history.bounces();
    }
}

void Steps::note_fate(const Path<Float>& path, Bool active, UInt flags) {
    selected_.entries(path.slot, active).store(arriving_, path.throughput);
    const auto members = path.slot.per_lane(), each_flags = flags.per_lane();
    auto landing = static_cast<std::uint32_t>(landings_.size());
    for (std::uint64_t rest = active.bits(); rest != 0; rest &= rest - 1) {
        const int lane = std::countr_zero(rest);
        fates_[selected_.records[members[lane]]] = {each_flags[lane], landing++};
    }
}

void Steps::escape(const HitBatch& batch) {
    note_fate(gather(paths().data(), batch.hits), batch.active, LUCIDA_ESCAPED);
}

void Steps::visit(const Vertex& vertex, const Shading::Request& request) {
    const Surface& surface = vertex.surface;
    const auto flag = [](Bool condition, UInt value) { return select(condition, value, UInt(0)); };
    note_fate(vertex.path, vertex.active,
              flag(true, LUCIDA_HIT) | flag(surface.front, LUCIDA_FRONT) | flag(bsdf().spreads(), LUCIDA_SPREADS));
    landings_.push(vertex.active, {vertex.hit, vertex.path, surface.position, surface.normal, surface.shading_normal,
                                   surface.lift, surface.sink, only_where(surface.front, Float(1)), surface.error,
                                   vertex.reach, vertex.beyond, media_towards(vertex, true), vertex.receiver,
                                   request.to_viewer, request.outer_ior, request.outer_tint});
    const auto& glow = shading().emission();
    glows_.push(vertex.active, {glow.value_or(Color::all(0)), glow ? lights_.emitter_of(vertex.hit) : UInt(no_index)});
}

void Steps::choose_hits(std::uint32_t flags) {
    chosen_.clear();
    for (std::size_t member = 0; member < selected_.size(); ++member) {
        const Fate& fate = fates_[selected_.records[member]];
        if ((fate.flags & flags) == flags) chosen_.add(selected_.places[member], fate.landing);
    }
}

void Steps::for_each_chosen(const std::function<void(const Return&)>& use, std::optional<RayKind> seen_by) {
    hits_.resize(chosen_.size());
    std::ranges::transform(chosen_.records, hits_.begin(),
                           [&](std::uint32_t one) { return landings_.data()[one].hit; });
    ray_kinds_.assign(seen_by ? hits_.size() : 0, seen_by.value_or(camera_ray));
    for_each_batch(groups_.sort(hits_, ray_kinds_), [&](const HitBatch& batch) {
        if (batch.group.role != HitGroups::Role::shaded) return;
        const UInt member = UInt::load(batch.hits.data());
        const Landing<Float> kept = gather(landings_.data(), gather(chosen_.records.data(), member));
        const Vertex vertex{
            batch,
            kept.hit,
            batch.active,
            kept.path,
            {kept.position, kept.normal, kept.shading_normal, kept.front > 0, kept.error, kept.lift, kept.sink},
            kept.reach,
            kept.beyond,
            kept.receiver};
        use({vertex, kept, chosen_.entries(member, batch.active), member});
    });
}

void Steps::shade_again(const Return& at, const std::function<void(const Shading::Request&)>& use) {
    const Vertex& vertex = at.vertex;
    const ShapePoints points(scene().geometry, vertex.hit, vertex.path.from.time, vertex.batch.group.on_spheres);
    const Shading::Request request{*vertex.batch.group.shader,
                                   vertex.batch.materials,
                                   points,
                                   vertex.surface,
                                   at.landing.to_viewer,
                                   at.landing.outer_ior,
                                   forbidden_kinds(vertex.path.history, scene().settings.limits),
                                   at.landing.outer_tint,
                                   transport_,
                                   vertex.path.history.ray_kind()};
    shading().run(request);
    use(request);
}

void Steps::describe_hits(const LucidaSurfaces& surfaces) {
    choose_hits(LUCIDA_HIT);
    for_each_chosen([&](const Return& at) {
        at.entries.store(surfaces.position, at.landing.position);
        at.entries.store(surfaces.normal, at.landing.normal);
        at.entries.store(surfaces.backwards, at.landing.to_viewer);
        const auto shapes = at.landing.hit.shape.per_lane();
        const auto ids =
            for_each_lane([&](std::size_t lane) -> std::uint32_t { return scene().traits[shapes[lane]].id; });
        at.entries.store(surfaces.object, UInt::load(ids.data()));
        shade_again(at, [&](const Shading::Request& /*request*/) {
            at.entries.store(surfaces.shading_normal, bsdf().mean_normal());
            at.entries.store(surfaces.albedo, bsdf().albedo());
        });
    });
}

void Steps::sample_bsdf(Planes random, LucidaRay* next_rays, Planes weight) {
    choose_hits(LUCIDA_HIT);
    for_each_chosen([&](const Return& at) {
        shade_again(at, [&](const Shading::Request& request) {
            if (bsdf().lobe_count() == 0) return;
            const Randoms numbers = at.entries.load_randoms(random);
            BsdfSample sample = bsdf().sample(numbers.pair, numbers.fourth);
            const Bool scatters = sample.scattering.pdf > 0 && sample.kind != passing_ray;
            if (transport_ == Transport::importance && any(scatters)) {
                const Passage passage = passage_towards(shading(), request, sample.to_light, 0, sample.is_sharp);
                sample = with_importance(sample, scatters, passage, request.surface, bsdf());
            }
            Vertex vertex = at.vertex;
            vertex.path.slot = at.entries.index;
            extend(vertex, true, sample, sample.scattering.value / sample.scattering.pdf);
        });
    });
    collect(next_rays, weight);
}

}  // namespace lucida::plugin
