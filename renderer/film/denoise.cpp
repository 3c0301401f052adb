#include "film/denoise.hpp"

#include <OpenImageDenoise/oidn.hpp>
#include <fmt/format.h>
#include <tbb/task_arena.h>

#include "film/develop.hpp"
#include "platform/flush_denormals.hpp"

namespace lucida {
namespace {

/// Larger pictures are filtered in tiles.
constexpr int most_megabytes = 1024;

struct Inputs {
    Picture picture;
    PassLayer albedo;
    PassLayer normal;
    /// The pixels whose alpha holds a shadow, which is as noisy as any other light.
    std::vector<std::size_t> on_catcher;
};

Inputs inputs_of(const Sums& sums) {
    Inputs inputs{develop(sums), develop_pass(sums, Pass::albedo), develop_pass(sums, Pass::normal)};
    if (!sums.settings().transparent) return inputs;
    for (std::size_t index = 0; index < sums.settings().crop.pixel_count(); ++index) {
        if (sums.total(Plane::catcher, index).x > 0) inputs.on_catcher.push_back(index);
    }
    return inputs;
}

void throw_if_failed(oidn::DeviceRef& device) {
    const char* message = nullptr;
    switch (device.getError(message)) {
        case oidn::Error::None: return;
        case oidn::Error::Cancelled: throw Cancelled();
        case oidn::Error::OutOfMemory: throw std::bad_alloc();
        default: throw std::runtime_error(fmt::format("cannot denoise: {}", message ? message : "no cause is known"));
    }
}

oidn::DeviceRef make_device() {
    oidn::DeviceRef device = oidn::newDevice(oidn::DeviceType::CPU);
    throw_if_failed(device);
    device.set("numThreads", tbb::this_task_arena::max_concurrency());
    device.set("setAffinity", false);
    device.commit();
    throw_if_failed(device);
    return device;
}

/// A stretch of the task's progress.
struct Stretch {
    Monitor& monitor;
    double from;
    double to;

    /// Returns whether to go on.
    static bool report(void* self, double fraction) {
        const Stretch& stretch = *static_cast<const Stretch*>(self);
        stretch.monitor.set_progress(mix(stretch.from, stretch.to, fraction));
        return !stretch.monitor.cancelled();
    }
};

enum class Channels : std::uint8_t { color, alpha };

/// Writes these channels of `rgba`.
void filter(oidn::DeviceRef& device, Inputs& inputs, Channels channels, std::span<float> rgba, Stretch stretch) {
    const bool is_color = channels == Channels::color;
    const oidn::Format format = is_color ? oidn::Format::Float3 : oidn::Format::Float;
    const std::size_t offset = is_color ? 0 : 3 * sizeof(float);
    const auto width = static_cast<std::size_t>(inputs.picture.width);
    const auto height = static_cast<std::size_t>(inputs.picture.height);

    oidn::FilterRef network = device.newFilter("RT");
    network.setImage("color", inputs.picture.rgba.data(), format, width, height, offset, 4 * sizeof(float));
    network.setImage("albedo", inputs.albedo.values.data(), oidn::Format::Float3, width, height);
    network.setImage("normal", inputs.normal.values.data(), oidn::Format::Float3, width, height);
    network.setImage("output", rgba.data(), format, width, height, offset, 4 * sizeof(float));
    // For alpha too: the other model takes values near 1 to be clipped, and raises the mean.
    network.set("hdr", true);
    network.set("maxMemoryMB", most_megabytes);
    network.setProgressMonitorFunction(Stretch::report, &stretch);
    network.commit();
    throw_if_failed(device);
    network.execute();
    throw_if_failed(device);
}

}  // namespace

std::vector<float> denoise(const Film& film, Monitor& monitor) {
    monitor.throw_if_cancelled();
    Inputs inputs = film.read(inputs_of);
    const std::vector<float>& noisy = inputs.picture.rgba;
    std::vector<float> rgba = noisy;

    const FlushDenormals flush_denormals;
    oidn::DeviceRef device = make_device();
    const double start = monitor.progress();
    const double color_done = inputs.on_catcher.empty() ? 1 : (start + 1) / 2;
    filter(device, inputs, Channels::color, rgba, {monitor, start, color_done});
    if (!inputs.on_catcher.empty()) {
        std::vector<float> smooth(noisy.size());
        filter(device, inputs, Channels::alpha, smooth, {monitor, color_done, 1});
        for (const std::size_t index : inputs.on_catcher) rgba[4 * index + 3] = std::min(smooth[4 * index + 3], 1.0F);
    }
    monitor.throw_if_cancelled();

    // Premultiplied colour that spreads to where the film is clear would glow in a composite.
    for (std::size_t pixel = 0; pixel < rgba.size(); pixel += 4) {
        if (noisy[pixel + 3] == 0) std::copy_n(&noisy[pixel], 3, &rgba[pixel]);
    }
    return rgba;
}

}  // namespace lucida
