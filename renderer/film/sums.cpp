#include "film/sums.hpp"

#include "scene/scene.hpp"

namespace lucida {
namespace {

Plane source_of(Pass pass) {
    switch (pass) {
        case Pass::albedo: return Plane::albedo;
        case Pass::normal: return Plane::normal;
        case Pass::depth: return Plane::depth;
        case Pass::object_id:
        case Pass::material_id: return Plane::ids;
        case Pass::direct: return Plane::direct;
        case Pass::indirect: return Plane::indirect;
        case Pass::emission: return Plane::emission;
        case Pass::variance: break;
    }
    return Plane::color;
}

}  // namespace

Sums::Sums(const Scene& scene, Shown shown)
    : settings_(scene.film),
      shown_(shown),
      exposure_(std::exp2(scene.film.exposure) * (shown == Shown::light ? scene.camera.exposure : 1)),
      samples_(scene.film.crop.pixel_count()) {
    const auto keep = [&](auto row, bool wanted) {
        if (wanted) rows_[static_cast<std::size_t>(row)].resize(samples_.size(), {0, 0, 0});
    };
    keep(Plane::color, true);
    for (const Pass pass : settings_.passes) keep(source_of(pass), true);
    keep(Plane::albedo, settings_.denoise);
    keep(Plane::normal, settings_.denoise);
    keep(Plane::transparency, settings_.transparent);
    keep(Plane::catcher, scene.has_shadow_catcher);
    keep(Plane::backdrop, scene.has_shadow_catcher && !settings_.transparent);

    const bool needs_variance = scene.settings.noise > 0 || std::ranges::count(settings_.passes, Pass::variance) > 0;
    keep(Products::radiance, needs_variance);
    keep(Products::catcher, needs_variance && scene.has_shadow_catcher);
}

PlaneSet Sums::planes() const {
    PlaneSet kept;
    for (std::size_t plane = 0; plane < plane_count; ++plane) kept[plane] = !rows_[plane].empty();
    return kept;
}

Sums::Update Sums::with(std::span<const PixelId> pixels, const Samples& taken) const {
    const std::size_t samples = taken[Plane::color].size() / pixels.size();
    Update update{.indices = std::vector<std::size_t>(pixels.size()), .samples = static_cast<std::uint32_t>(samples)};
    std::ranges::transform(pixels, update.indices.begin(), [&](PixelId pixel) { return index_of(pixel); });
    update.totals.reserve(pixels.size());

    // Appends a row's new totals, and returns how many terms were left out because they are not finite.
    const auto add_up = [&](std::size_t row, const auto& term_of) {
        std::uint64_t left_out = 0;
        for (std::size_t i = 0; i < pixels.size(); ++i) {
            Vector3d running = rows_[row][update.indices[i]];
            for (std::size_t sample = i * samples; sample < (i + 1) * samples; ++sample) {
                if (const auto term = term_of(sample); std::isfinite(sum(term))) {
                    running += term.template as<double>();
                } else {
                    ++left_out;
                }
            }
            update.totals.push_back(running);
        }
        return left_out;
    };

    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (rows_[row].empty()) continue;
        if (row == static_cast<std::size_t>(Products::radiance)) {
            const bool has_backdrop = taken.has(Plane::backdrop);
            add_up(row, [&](std::size_t sample) {
                const Vector3d color = taken[Plane::color][sample].as<double>();
                return square(has_backdrop ? color + taken[Plane::backdrop][sample].as<double>() : color);
            });
        } else if (row == static_cast<std::size_t>(Products::catcher)) {
            add_up(row, [&](std::size_t sample) {
                const Vector3d light = taken[Plane::catcher][sample].as<double>();
                return Vector3d{light.y * light.y, light.y * light.z, light.z * light.z};
            });
        } else if (const auto plane = static_cast<Plane>(row); plane == Plane::ids) {
            for (std::size_t i = 0; i < pixels.size(); ++i) {
                const std::size_t index = update.indices[i];
                update.totals.push_back(samples_[index] == 0 ? taken[plane][i * samples].as<double>()
                                                             : rows_[row][index]);
            }
        } else {
            const std::uint64_t left_out =
                add_up(row, [terms = taken[plane].data()](std::size_t sample) { return terms[sample]; });
            if (plane == Plane::color) update.invalid_samples = left_out;
        }
    }
    return update;
}

std::uint64_t Sums::add(std::span<const Splat> splats, std::size_t paths) {
    splat_paths_ += paths;
    if (splats.empty()) return 0;
    auto& [color, direct, squares] = splatted_;
    const auto size_of = [&](auto row) { return rows_[static_cast<std::size_t>(row)].size(); };
    color.resize(samples_.size());
    direct.resize(std::max(size_of(Plane::direct), size_of(Plane::indirect)));
    squares.resize(size_of(Products::radiance));

    std::uint64_t left_out = 0;
    for (const Splat& splat : splats) {
        if (!std::isfinite(sum(splat.radiance))) {
            ++left_out;
            continue;
        }
        const std::size_t index = index_of(splat.pixel);
        const Vector3d radiance = splat.radiance.as<double>();
        color[index] += radiance;
        if (splat.is_direct && !direct.empty()) direct[index] += radiance;
        if (!squares.empty()) squares[index] += square(radiance);
    }
    return left_out;
}

void Sums::discount(double factor) {
    lost_weight_ += (1 - factor) * weight(0);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
        if (row < plane_count && shows_surface(static_cast<Plane>(row))) continue;
        for (Vector3d& total : rows_[row]) total = total * factor;
    }
}

void Sums::store(const Update& update) {
    auto updated = update.totals.begin();
    for (std::vector<Vector3d>& row : rows_) {
        if (row.empty()) continue;
        for (const std::size_t index : update.indices) row[index] = *updated++;
    }
    for (const std::size_t index : update.indices) samples_[index] += update.samples;
}

}  // namespace lucida
