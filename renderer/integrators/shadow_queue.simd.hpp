#pragma once

#include <utility>

#include "integrators/hit_groups.simd.hpp"
#include "integrators/integrator.hpp"
#include "integrators/media.simd.hpp"
#include "materials/shading.simd.hpp"

namespace lucida {

/// The light that a shadow ray brings unless it is blocked.
template <class F>
struct Connection {
    /// For a textured emitter, what multiplies its radiance.
    Vector3<F> radiance;
    UIntOf<F> slot;
    /// As Recorder::add_light() takes them.
    UIntOf<F> bounces;
    /// As in a LightSample.
    UIntOf<F> textured_emitter;
    /// Those in which the ray starts.
    MediaOf<F> media;
};

/// Collects shadow rays, traces them in batches and delivers the light of those that get through.
class ShadowQueue {
public:
    /// Takes connections whose radiance is what has arrived, which may be none.
    using Delivery = std::function<void(std::span<const Connection<float>>)>;

    /// Rays that carry importance go to the camera, and pass what is hidden from it.
    ShadowQueue(const RenderContext& context, Transport transport, Delivery deliver);

    /// A ray to a light that has a place must have a reach of 1.
    void push(Bool chosen, const Ray<Float>& ray, const Connection<Float>& connection) {
        waiting_.push(chosen, ray, connection);
        if (waiting_.size() >= most_waiting) flush();
    }
    void flush();
    std::span<const Connection<float>> waiting() const { return waiting_.connections.records(); }
    std::span<const Ray<float>> waiting_rays() const { return waiting_.rays.records(); }
    /// How many rays were traced since the last call.
    std::uint64_t take_count() { return std::exchange(count_, 0); }

private:
    /// Bounds their memory, however many lights there are.
    static constexpr std::size_t most_waiting = 4096;
    static constexpr std::uint32_t most_hidden_surfaces = 255;

    struct Rays {
        void push(Bool chosen, const Ray<Float>& ray, const Connection<Float>& connection) {
            rays.push(chosen, ray);
            connections.push(chosen, connection);
        }
        void clear() {
            rays.clear();
            connections.clear();
        }
        std::size_t size() const { return rays.size(); }

        Queue<Ray> rays;
        Queue<Connection> connections;
    };

    /// Moves the waiting rays that no opaque shape blocks to `open_`.
    void keep_open_rays();
    /// Takes the open rays through what they can see through, and leaves those that arrive.
    void pass_see_through_shapes();
    void absorb();
    void deliver_with_textures();

    const RenderContext& context_;
    bool to_camera_;
    Delivery deliver_;
    HitGroups groups_;
    Shading shading_;
    bool has_see_through_;
    bool absorbs_;
    std::uint64_t count_ = 0;

    Rays waiting_, open_, arrived_;
    std::vector<std::uint8_t> blocked_, ray_kinds_;
    std::vector<Hit<float>> hits_;
};

}  // namespace lucida
