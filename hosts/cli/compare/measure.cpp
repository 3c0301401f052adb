#include "measure.hpp"

#include <algorithm>
#include <cmath>

namespace lucida::cli {
namespace {

constexpr double most_pixels = 512 * 512;
/// The brightness that an error is relative to is a tile's, so that a stray bright pixel cannot excuse itself.
constexpr int tile_side = 8;
/// This share of the mean brightness is added to a tile's, since no one sees the errors of what is nearly black.
constexpr double darkness = 0.1;
/// A difference counts when it is so many standard errors.
constexpr double significance = 3;

/// A baseline that is so many times as noisy as another would hide too much bias.
constexpr double most_excess_noise = 3;

double square(double value) { return value * value; }
std::size_t pixel_count(const Image& image) { return image.rgba.size() / 4; }

double brightness(const Image& image, std::size_t pixel) {
    return (double{image.rgba[4 * pixel]} + image.rgba[4 * pixel + 1] + image.rgba[4 * pixel + 2]) / 3;
}

/// The mean brightness of a moment's picture.
struct Light {
    double mean = 0;
    double variance = 0;

    bool is_surely_below(const Light& other) const {
        return other.mean - mean > significance * std::sqrt(variance + other.variance);
    }
};

Light light_of(const Moment& moment) {
    double sum = 0;
    double difference = 0;
    double squares = 0;
    for (std::size_t pixel = 0; pixel < pixel_count(moment.first); ++pixel) {
        const double a = brightness(moment.first, pixel);
        const double b = brightness(moment.second, pixel);
        sum += a + b;
        difference += a - b;
        squares += square(a - b);
    }
    // The pixels' errors are not independent where they share a normalisation, as those of Metropolis do.
    const auto count = static_cast<double>(2 * pixel_count(moment.first));
    return {sum / count, std::max(squares, square(difference)) / square(count)};
}

/// For each pixel, one over the square of the brightness around it in the mean of these moments.
std::vector<double> weights_from(const std::vector<const Moment*>& moments) {
    const auto width = static_cast<std::size_t>(moments.front()->first.width);
    const std::size_t pixels = pixel_count(moments.front()->first);
    const auto tile_of = [&](std::size_t pixel) {
        return pixel / width / tile_side * width + pixel % width / tile_side;
    };
    std::vector<double> sums(tile_of(pixels - 1) + 1);
    std::vector<double> counts(sums.size());
    double mean = 0;
    for (const Moment* moment : moments) {
        mean += light_of(*moment).mean / static_cast<double>(moments.size());
        for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
            sums[tile_of(pixel)] += brightness(moment->first, pixel) + brightness(moment->second, pixel);
            counts[tile_of(pixel)] += 2;
        }
    }
    std::vector<double> weights(pixels);
    for (std::size_t pixel = 0; pixel < pixels; ++pixel) {
        const double scale = sums[tile_of(pixel)] / counts[tile_of(pixel)] + darkness * mean;
        weights[pixel] = scale > 0 ? 1 / square(scale) : 0;
    }
    return weights;
}

/// The mean of A and B has the variance E[(A - B)²] / 4. With the baseline's A' and B', E[(A - A')(B - B')] is the
/// square of the difference that no time would remove, because the noise of one factor is independent of the other's.
Score score_of(const Moment& own, const Moment& baseline, const std::vector<double>& weights) {
    double variance = 0;
    double products = 0;
    double squared_products = 0;
    double squared_noises = 0;
    for (std::size_t pixel = 0; pixel < weights.size(); ++pixel) {
        const double weight = weights[pixel] / static_cast<double>(3 * weights.size());
        double product = 0;
        double noise = 0;
        for (std::size_t i = 4 * pixel; i < 4 * pixel + 3; ++i) {
            const double a = own.first.rgba[i];
            const double b = own.second.rgba[i];
            variance += weight * square(a - b) / 4;
            const double first = a - baseline.first.rgba[i];
            const double second = b - baseline.second.rgba[i];
            product += weight * first * second;
            noise += weight * square(first - second) / 2;
        }
        products += product;
        squared_products += square(product);
        squared_noises += square(noise);
    }
    // Two estimates of the variance that noise alone gives the sum. A small caustic inflates the first, and stray
    // bright pixels the second, whose 3 is the fourth moment of a normal distribution.
    const double spread = std::min(squared_products, squared_noises / 3);
    const double squared_bias = products > significance * std::sqrt(spread) ? products : 0;
    const double light = light_of(baseline).mean;
    return {.seconds = own.seconds,
            .noise = std::sqrt(variance),
            .bias = std::sqrt(squared_bias),
            .error = std::sqrt(variance + squared_bias),
            .extra_light = light > 0 ? light_of(own).mean / light - 1 : 0};
}

/// A method's usual fault is to miss light, so this is the first that is not surely darker than another, and not far
/// noisier than another of those.
std::size_t choose_baseline(const std::vector<const Moment*>& moments) {
    const std::vector<double> weights = weights_from(moments);
    std::vector<Light> lights;
    for (const Moment* moment : moments) lights.push_back(light_of(*moment));
    std::vector<double> noises;
    for (const Light& own : lights) {
        const Moment& moment = *moments[noises.size()];
        const bool misses_light =
            std::ranges::any_of(lights, [&](const Light& other) { return own.is_surely_below(other); });
        noises.push_back(misses_light ? HUGE_VAL : score_of(moment, moment, weights).noise);
    }
    const double limit = most_excess_noise * std::ranges::min(noises);
    return std::ranges::find_if(noises, [&](double noise) { return noise <= limit; }) - noises.begin();
}

}  // namespace

Image thinned(const Image& image) {
    const auto step = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(pixel_count(image)) / most_pixels)));
    Image result{(image.width + step - 1) / step, (image.height + step - 1) / step};
    result.rgba.reserve(std::size_t{4} * result.width * result.height);
    for (std::ptrdiff_t y = 0; y < image.height; y += step) {
        for (std::ptrdiff_t x = 0; x < image.width; x += step) {
            const auto pixel = image.rgba.begin() + 4 * (y * image.width + x);
            result.rgba.insert(result.rgba.end(), pixel, pixel + 4);
        }
    }
    return result;
}

Scores measure(const std::vector<std::vector<Moment>>& contenders, const std::optional<Image>& reference) {
    Scores scores{.curves = std::vector<std::vector<Score>>(contenders.size())};
    std::vector<const Moment*> ends;
    std::vector<std::size_t> owners;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
        if (contenders[index].empty()) continue;
        ends.push_back(&contenders[index].back());
        owners.push_back(index);
    }
    if (ends.empty()) return scores;

    if (!reference) scores.baseline = owners[choose_baseline(ends)];
    const Moment baseline = reference ? Moment{0, *reference, *reference} : contenders[*scores.baseline].back();
    const std::vector<double> weights = weights_from({&baseline});
    for (const std::size_t index : owners) {
        // The baseline's own moments share samples with its last, so each is held against itself.
        for (const Moment& moment : contenders[index])
            scores.curves[index].push_back(score_of(moment, index == scores.baseline ? moment : baseline, weights));
    }
    return scores;
}

}  // namespace lucida::cli
