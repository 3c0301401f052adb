#pragma once

#include "integrators/bidirectional/light_paths.simd.hpp"
#include "integrators/bidirectional/photons.simd.hpp"
#include "integrators/path.simd.hpp"

namespace lucida {

/// Follows a path from a light and one from the camera in each slot, and connects them in every way (Veach 1997).
/// With photons, the camera's vertices merge with those too (Georgiev et al. 2012).
class BidirectionalWalk final : public PathWalk {
public:
    BidirectionalWalk(const RenderContext& context, const LightSide& side, const Recorder::Interest& interest,
                      const PhotonPasses* photons = nullptr);

    Commit render(const WorkUnit& unit) override;

    struct Results {
        Samples& samples;
        std::vector<Splat>& splats;
    };
    /// The results last until the next call.
    Results follow_both(const WorkUnit& unit, PathSampler& from_camera, PathSampler& from_light);

private:
    void begin(UInt slot, const Vec2& point) override;
    Float hit_weight(const Path<Float>& path, const LightPoint& light, Float light_pdf) override;
    void scatter(const Vertex& vertex, const Shading::Request& request) override;
    void finish_step() override;

    Rivals rivals_at(const Vertex& vertex, const Vec3& to_viewer) const;
    void connect_to_light(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals,
                          const Randoms& random);
    void join(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals, Float random);
    void merge(const Vertex& vertex, const Shading::Request& request, const Rivals& rivals, Float random);

    const PhotonPasses* photons_;
    /// Those that count without photons.
    Techniques own_techniques_;
    const Techniques& techniques_;
    std::uint32_t fewest_bounces_;
    EmissionSampler emission_;
    SequenceSampler light_path_sampler_;
    LightPaths light_paths_;
    std::optional<PhotonGather> gather_;
    SlotTable<RayRivalsOf> rivals_;
    Queue<Join> joins_;
};

}  // namespace lucida
