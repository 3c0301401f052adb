// Shadow mapping (Williams 1978): a point is lit if it is no farther from a light than the nearest thing that the light
// sees in its direction.
#pragma once

#include "integrators/integrator.hpp"

namespace lucida {

/// The depth maps of a scene's point lights, spots and suns, as the parameters of `whitted` describe them. They hold
/// the opaque shapes.
class ShadowMaps {
public:
    static bool are_wanted(const Scene& scene);
    /// Throws InputError if they would take too much memory.
    static void check(const Scene& scene);
    /// Of the shadows that they leave to rays or get wrong.
    static void warn(const Scene& scene, Monitor& monitor);

    /// Draws them, on the threads of the caller's arena.
    explicit ShadowMaps(const RenderContext& context);

    /// Lights are counted as EveryLightSampler goes through them.
    bool has(std::size_t light) const { return light < lights_.size() && !lights_[light].empty(); }
    /// The share of the light that reaches a point of a surface. Empty if no map covers the point.
    std::optional<float> visibility(std::size_t light, const Vector3f& position, const Vector3f& normal) const;

private:
    /// One view from a light.
    struct Face {
        /// Its axes have unit length, and it looks along z.
        Transform frame;
        /// At distance 1 with perspective, and else in the world.
        Vector2d half_size;
        bool has_perspective;
        /// What is nearer is not seen.
        double near;
        /// Along z, row by row.
        std::vector<float> depths;
    };

    /// Lays the faces out, and leaves them empty.
    explicit ShadowMaps(const Scene& scene);
    static std::vector<Face> faces_of(const Emitter<float>& point, const Scene& scene);
    static std::vector<Face> faces_of(const Sun<float>& sun, const Scene& scene);

    void draw_row(Face& face, int row, const RenderContext& context) const;
    float share_beyond(const Face& face, const Vector2d& texel, double depth) const;
    int side() const { return size_ + 2 * border_; }

    int size_;
    double bias_;
    /// In texels.
    double filter_;
    /// More texels around each face, for the filter to reach into.
    int border_;
    std::vector<std::vector<Face>> lights_;
};

}  // namespace lucida
