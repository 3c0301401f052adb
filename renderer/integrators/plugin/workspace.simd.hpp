#pragma once

#include "integrators/bidirectional/light_starts.simd.hpp"
#include "integrators/camera_rays.simd.hpp"
#include "integrators/camera_walk.simd.hpp"
#include "integrators/plugin/steps.simd.hpp"

namespace lucida::plugin {

/// What all jobs of a render share.
struct Session {
    const RenderContext& context;
    const LucidaIntegrator& plugin;
    CameraRays camera_rays;
    /// If the plugin starts at the lights.
    std::optional<LightSide> light_side;
};

/// What a job works in. One thread uses it at a time. The services take arrays that are known to be there.
class Workspace {
public:
    explicit Workspace(const Session& session);

    /// Forgets the last job. A unit, if there is one, lasts until the job ends.
    void begin(const WorkUnit* unit);
    /// Of each of the unit's paths.
    const std::vector<PixelId>& pixels() const { return pixels_; }
    /// Adds the unit's samples to the film, and leaves its splats to the result.
    Commit finish_unit();

    const Scene& scene() const { return session_.context.scene; }
    /// Those of both transports, the camera's first.
    std::span<const std::unique_ptr<Steps>> steps() const { return steps_; }
    void* allocate(std::uint64_t bytes) { return memory_.emplace_back(std::max<std::uint64_t>(bytes, 1)).data(); }

    void random(std::span<const std::uint32_t> paths, std::uint32_t set, Planes random);
    void sequence(std::uint64_t first, std::span<const std::uint32_t> paths, std::uint32_t set, Planes random);
    void camera_rays(std::span<const PixelId> pixels, Planes random, const float* moments, LucidaRay* rays);
    void light_rays(std::size_t count, Planes random, Planes more_random, const float* moments, LucidaRay* rays,
                    Planes power);
    void create_rays(std::size_t count, Planes origin, Planes direction, const float* moments, LucidaRay* rays);
    void add_light(std::span<const std::uint32_t> paths, const std::uint32_t* bounces, Planes color);
    void splat(std::span<const PixelId> pixels, const std::uint32_t* bounces, Planes color);

private:
    void require_paths(std::span<const std::uint32_t> paths) const;

    const Session& session_;
    std::vector<std::unique_ptr<Steps>> steps_;
    std::optional<LightStarts> light_starts_;
    /// Records all that the film wants besides light. Null if there is nothing.
    std::unique_ptr<CameraWalk> guide_;
    PixelSampler pixel_sampler_;
    SequenceSampler sequence_sampler_;
    Recorder recorder_;

    const WorkUnit* unit_ = nullptr;
    std::vector<PixelId> pixels_;
    std::vector<Splat> splats_;
    std::vector<std::vector<std::byte>> memory_;
};

}  // namespace lucida::plugin
