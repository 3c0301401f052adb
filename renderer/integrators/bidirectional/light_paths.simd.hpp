#pragma once

#include "integrators/bidirectional/light_walk.simd.hpp"

namespace lucida {

/// What a camera's vertex needs to know to aim at a light's.
template <class F>
struct JoinTarget {
    Vector3<F> position;
    /// As in a Receiver.
    Vector3<F> normal;
    History<F> history;

    /// The vertex before it on its path, or no_index.
    UIntOf<F> previous;
};

/// A connection of which only the camera's end has been evaluated.
template <class F>
struct Join {
    /// Where its shadow ray starts.
    Vector3<F> origin;
    /// From the camera's vertex to the light's.
    Vector3<F> offset;
    /// Its radiance still lacks the light's end.
    Connection<F> connection;
    JoinedEndOf<F> end;
    F random;
    UIntOf<F> target;
    /// The RayKinds that the limits do not allow at the light's end.
    UIntOf<F> forbidden;
};

/// The light's halves of a wave of bidirectional paths. They look at the camera, and keep their vertices for the
/// camera's halves to join.
class LightPaths final : public LightWalk {
public:
    /// Leaves out the splats of less than `fewest_bounces`.
    LightPaths(const RenderContext& context, const LightSide& side, const Techniques& techniques,
               std::uint32_t fewest_bounces);

    /// Forgets the last wave.
    void trace(std::size_t count, PathSampler& sampler, PathSampler& clock);
    /// What the paths gave to the camera.
    std::vector<Splat>& splats() { return splats_; }

    /// The last vertex of each slot's path, or no_index.
    UInt last_target(UInt slot) const { return gather(last_targets_.data(), slot); }
    JoinTarget<Float> target(UInt index) const { return gather(targets_.data(), index); }
    /// Evaluates the lights' ends, and queues the shadow rays.
    void complete(std::span<const Join<float>> joins, ShadowQueue& queue);

private:
    /// All else that it takes to shade a vertex again.
    template <class F>
    struct Kept {
        Hit<F> hit;
        Vector3<F> position, normal, shading_normal;
        F front, error, time;
        Vector3<F> to_light;
        F outer_ior;
        Vector3<F> outer_tint;
        Vector3<F> power;
        RivalsOf<F> rivals;
        F random;
    };

    void use(const Vertex& vertex, const Shading::Request& request, Bool chosen, const Color& power,
             const Rivals& rivals) override;
    void look_at_camera(const Vertex& vertex, const Shading::Request& request, Bool chosen, const Color& power,
                        const Rivals& rivals, const Randoms& random);
    Bool is_visible_to_camera(const Vertex& vertex) const;

    std::uint32_t fewest_bounces_;
    std::vector<Splat> splats_;
    std::vector<std::uint32_t> last_targets_;
    Queue<JoinTarget> targets_;
    Queue<Kept> kept_;
    HitGroups groups_;
    std::vector<Hit<float>> hits_;
};

}  // namespace lucida
