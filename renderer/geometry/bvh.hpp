#pragma once

#include <memory>
#include <span>

#include <embree4/rtcore.h>

#include "core/monitor.hpp"
#include "geometry/shape.hpp"
#include "geometry/spheres.hpp"

namespace lucida {

class EmbreeDevice {
public:
    EmbreeDevice();
    RTCDevice get() const { return device_.get(); }
    /// Throws if a call of this thread has failed since the last check.
    void check() const;
    /// What Embree has allocated and not yet freed.
    std::ptrdiff_t bytes() const { return *bytes_; }

private:
    std::shared_ptr<std::atomic<std::ptrdiff_t>> bytes_ = std::make_shared<std::atomic<std::ptrdiff_t>>();
    std::shared_ptr<RTCDeviceTy> device_;
};

using OwnedGeometry = std::unique_ptr<RTCGeometryTy, decltype(&rtcReleaseGeometry)>;
OwnedGeometry new_geometry(const EmbreeDevice& device, RTCGeometryType type);

/// A committed Embree scene over one sort of thing, with all that it points to. It never changes.
class Bvh {
public:
    enum class Content : std::uint8_t {
        /// Transformed into the world. A hit's geomID is the index of its shape.
        triangles,
        /// A hit's primID is the index of its shape.
        spheres,
        /// A hit's instPrimID is the index of its shape.
        instances,
        /// The same, with a transform for each step of their motion.
        moving_instances,
        /// One shape in its own space, for instances.
        procedural,
    };

    struct Input {
        /// For instances, what they are copies of: each mesh or sphere once, untransformed.
        std::vector<PlacedShape> shapes;
        /// Which of the shapes each instance is.
        std::vector<std::uint32_t> originals;
        /// Those of each instance in turn, one for each step of its motion.
        std::vector<Affine<float>> transforms;
        /// Triangles are sorted along a Morton curve, instead of being split by the surface area heuristic.
        bool is_quick = false;

        friend bool operator==(const Input&, const Input&) = default;
    };

    /// For instances, `prototypes` has the BVH of each of the input's shapes.
    Bvh(EmbreeDevice device, Content content, Input input, std::vector<std::shared_ptr<const Bvh>> prototypes,
        const Monitor& monitor);

    RTCScene scene() const { return scene_.get(); }
    Content content() const { return content_; }
    const Input& input() const { return input_; }
    const std::vector<std::shared_ptr<const Bvh>>& prototypes() const { return prototypes_; }
    const SphereSet& spheres() const { return spheres_; }
    Bounds bounds() const;
    /// These two leave out the prototypes.
    double build_seconds() const { return build_seconds_; }
    std::size_t bytes() const { return bytes_; }

private:
    void add_triangles(const PlacedShape& shape, unsigned id);
    void add_spheres();
    void add_procedural();
    void add_instances();
    void attach(RTCGeometry geometry, unsigned id);

    EmbreeDevice device_;
    Content content_;
    Input input_;
    std::vector<std::shared_ptr<const Bvh>> prototypes_;
    SphereSet spheres_;
    std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)> scene_;
    double build_seconds_;
    std::size_t bytes_;
};

}  // namespace lucida
