#pragma once

#include <functional>

#include <catch2/catch_test_macros.hpp>

#include "renderer/integrators/measuring.hpp"

namespace lucida {

/// The means of a picture's blocks over several independent renders, and the variances of those means.
struct BlockEstimates {
    static constexpr int side = 4;

    BlockEstimates(const std::string& yaml, const std::string& integrator, int samples, int seeds = 4)
        : with_more_seeds([=] { return BlockEstimates(yaml, integrator, samples, 4 * seeds); }) {
        std::vector<std::vector<double>> runs;
        for (int seed = 0; seed < seeds; ++seed) {
            const Picture picture = render(yaml, {{"render.integrator", integrator},
                                                  {"render.samples", std::to_string(samples)},
                                                  {"render.seed", std::to_string(seed)}});
            const int across = picture.width / side;
            std::vector<double>& blocks = runs.emplace_back(3 * across * (picture.height / side));
            for (int y = 0; y < picture.height; ++y) {
                for (int x = 0; x < picture.width; ++x) {
                    for (int channel = 0; channel < 3; ++channel)
                        blocks[3 * (y / side * across + x / side) + channel] +=
                            pixel(picture, x, y)[channel] / square(side);
                }
            }
        }
        for (std::size_t i = 0; i < runs[0].size(); ++i) {
            double total = 0, squares = 0;
            for (const auto& run : runs) total += run[i];
            for (const auto& run : runs) squares += square(run[i] - total / seeds);
            means.push_back(total / seeds);
            variances.push_back(squares / (seeds * (seeds - 1)));
        }
    }

    std::function<BlockEstimates()> with_more_seeds;
    std::vector<double> means, variances;
};

/// Relative to each block's brightness, as root mean squares over the blocks.
struct Disagreement {
    Disagreement(const BlockEstimates& tried, const BlockEstimates& reference) {
        const auto count = static_cast<double>(reference.means.size());
        double level = 0;
        for (const double mean : reference.means) level += mean / count;
        for (std::size_t i = 0; i < reference.means.size(); ++i) {
            const double scale = reference.means[i] + 0.2 * level;
            mean_difference += (tried.means[i] - reference.means[i]) / scale / count;
            difference += square((tried.means[i] - reference.means[i]) / scale) / count;
            noise += (tried.variances[i] + reference.variances[i]) / square(scale) / count;
        }
        difference = std::sqrt(difference);
        noise = std::sqrt(noise);
    }

    double mean_difference = 0, difference = 0, noise = 0;
};

/// The difference must be what the noise explains, and the noise so low that this means something. Photons are allowed
/// the blur that their radius still has.
inline void check_agreement(const BlockEstimates& tried, const BlockEstimates& reference, bool has_photons) {
    const double blur = has_photons ? 0.01 : 0;
    const auto is_explained = [&](const Disagreement& found) {
        return found.difference < 1.7 * found.noise + blur &&
               std::abs(found.mean_difference) < 0.5 * found.noise + blur;
    };
    Disagreement found(tried, reference);
    CHECK(found.noise < 0.04);
    // Four seeds tell the noise poorly where a few blocks have most of it. More seeds halve it, but not a bias.
    if (!is_explained(found)) found = Disagreement(tried.with_more_seeds(), reference.with_more_seeds());
    CAPTURE(found.mean_difference, found.difference, found.noise);
    CHECK(is_explained(found));
}

/// Against unguided `path`. The texts are the contents of the scene's film and render sections.
inline void check_agreement(const std::string& scene, const std::string& film = "filter: box",
                            const std::string& settings = "") {
    const std::string yaml = fmt::format("film: {{{}{}}}\nrender: {{{}}}\n{}",
                                         film.starts_with("size") ? "" : "size: [24, 24], ", film, settings, scene);
    const BlockEstimates reference(yaml + "\nintegrators: {path: {guiding: never}}", "path", 256);
    for (const std::string integrator : {"bdpt", "mlt", "photon", "vcm"}) {
        CAPTURE(integrator, film, settings);
        check_agreement(BlockEstimates(yaml, integrator,
                                       integrator == "mlt"      ? 192
                                       : integrator == "photon" ? 128
                                                                : 64),
                        reference, integrator == "photon" || integrator == "vcm");
    }
}

}  // namespace lucida
