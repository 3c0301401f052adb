#include "integrators/plugin/workspace.simd.hpp"

#include "integrators/path.simd.hpp"

namespace lucida::plugin {
namespace {

/// The planes before it hold light.
constexpr auto first_guide = static_cast<std::size_t>(Plane::albedo);
/// A Recorder gives larger counts a meaning of their own.
constexpr std::uint32_t most_bounces = 0xffff;

void draw_for(std::span<const std::uint32_t> paths, PathSampler& sampler, std::uint32_t set, Planes random) {
    for_each_entry(random ? paths.size() : 0, [&](const Entries& entries) {
        const Randoms numbers = sampler.draw(set, gather(paths.data(), entries.index));
        entries.store(random, {numbers.pair.x, numbers.pair.y, numbers.third});
        entries.store(random[3], numbers.fourth);
    });
}

void start_at(Steps& steps, const Entries& entries, const Ray<Float>& ray, const Color& weight, const Media& media,
              const History<Float>& history = {}) {
    steps.start(entries.active, ray, {weight, 0, {ray.origin, ray.direction, ray.time}, entries.index, history, media});
}

}  // namespace

Workspace::Workspace(const Session& session)
    : session_(session),
      pixel_sampler_(scene().settings.seed),
      sequence_sampler_(scene().settings.seed, SequenceSampler::Use::light_paths),
      recorder_({session.context.film.planes()}, scene().settings) {
    for (const Transport transport : {Transport::radiance, Transport::importance})
        steps_.push_back(std::make_unique<Steps>(session.context, transport));
    if (session.light_side) light_starts_.emplace(scene(), *session.light_side);
    if ((session.context.film.planes() >> first_guide).any()) guide_ = make_direct_walk(session.context);
}

void Workspace::begin(const WorkUnit* unit) {
    unit_ = unit;
    for (const auto& one : steps_) one->forget();
    memory_.clear();
    splats_.clear();
    pixels_.clear();
    if (!unit) return;
    for (const PixelId pixel : unit->pixels) pixels_.insert(pixels_.end(), unit->samples, pixel);
    pixel_sampler_.start(*unit);
    recorder_.samples().reset(unit->path_count());
}

Commit Workspace::finish_unit() {
    Film& film = session_.context.film;
    if (guide_) {
        const Samples& guides = guide_->follow(*unit_, pixel_sampler_);
        for (std::size_t plane = first_guide; plane < plane_count; ++plane)
            recorder_.samples()[static_cast<Plane>(plane)] = guides[static_cast<Plane>(plane)];
    }
    film.add(unit_->pixels, recorder_.samples());
    session_.context.report({});
    if ((session_.plugin.flags & LUCIDA_SPLATS) == 0) return {};
    return [&film, splats = std::move(splats_), paths = unit_->path_count()] { film.add(splats, paths); };
}

void Workspace::require_paths(std::span<const std::uint32_t> paths) const {
    require(unit_ != nullptr, "it serves render_unit alone");
    require(std::ranges::all_of(paths, [&](std::uint32_t path) { return path < pixels_.size(); }),
            "a path is not below the unit's path_count");
}

void Workspace::random(std::span<const std::uint32_t> paths, std::uint32_t set, Planes random) {
    require_paths(paths);
    draw_for(paths, pixel_sampler_, set, random);
}

void Workspace::sequence(std::uint64_t first, std::span<const std::uint32_t> paths, std::uint32_t set, Planes random) {
    sequence_sampler_.start(first);
    draw_for(paths, sequence_sampler_, set, random);
}

void Workspace::camera_rays(std::span<const PixelId> pixels, Planes random, const float* moments, LucidaRay* rays) {
    for_each_entry(pixels.size(), [&](const Entries& entries) {
        const auto [ray, point, media] = session_.camera_rays.through(
            gather(pixels.data(), entries.index), entries.load_randoms(random), entries.load_time(moments, scene()));
        start_at(*steps_[0], entries, ray, Color::all(1), media);
    });
    steps_[0]->collect(rays, nullptr);
}

void Workspace::light_rays(std::size_t count, Planes random, Planes more_random, const float* moments, LucidaRay* rays,
                           Planes power) {
    require(light_starts_.has_value(), "the integrator lacks the flag LUCIDA_FROM_LIGHTS");
    if (count == 0) return;
    // A sampler's numbers stay below 1.
    std::vector<float> times(count);
    for_each_entry(count, [&](const Entries& entries) {
        entries.load_time(moments, scene());
        entries.store(times.data(), min(gather(moments, entries.index), just_below_one));
    });
    const std::array more{more_random[0], more_random[1], more_random[0], more_random[1]};
    const std::array ticks{times.data(), times.data(), times.data(), times.data()};
    GivenSampler sampler(random, more.data()), clock(nullptr, ticks.data());
    const auto starts = light_starts_->sample(count, sampler, clock);
    for_each_entry(starts.size(), [&](const Entries& members) {
        const LightStart<Float> start = gather(starts.data(), members.index);
        start_at(*steps_[1], {start.slot, members.active}, start.ray, start.power, start.media, start.history);
    });
    steps_[1]->collect(rays, power);
}

void Workspace::create_rays(std::size_t count, Planes origin, Planes direction, const float* moments, LucidaRay* rays) {
    for_each_entry(count, [&](const Entries& entries) {
        const Ray<Float> ray{entries.load_point(origin), infinity, entries.load_direction(direction),
                             entries.load_time(moments, scene())};
        start_at(*steps_[0], entries, ray, Color::all(1), {});
    });
    steps_[0]->collect(rays, nullptr);
}

void Workspace::add_light(std::span<const std::uint32_t> paths, const std::uint32_t* bounces, Planes color) {
    require_paths(paths);
    for (std::size_t i = 0; i < paths.size(); ++i)
        recorder_.add_light(paths[i], std::min(bounces[i], most_bounces), {color[0][i], color[1][i], color[2][i]});
}

void Workspace::splat(std::span<const PixelId> pixels, const std::uint32_t* bounces, Planes color) {
    require_paths({});
    require((session_.plugin.flags & LUCIDA_SPLATS) != 0, "the integrator lacks the flag LUCIDA_SPLATS");
    const Crop& crop = scene().film.crop;
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        const Vector3f radiance{color[0][i], color[1][i], color[2][i]};
        if (pixels[i] == LUCIDA_NOTHING || sum(abs(radiance)) == 0) continue;
        require(column_of(pixels[i]) - crop.left < crop.width && row_of(pixels[i]) - crop.top < crop.height,
                "a pixel is outside the crop");
        splats_.push_back({clamped_light(scene().settings, bounces[i], radiance), pixels[i], bounces[i] == 1, 0});
    }
}

}  // namespace lucida::plugin
