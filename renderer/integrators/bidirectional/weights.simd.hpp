// The balance heuristic over all ways to make a path, from sums that each subpath carries along
// (Georgiev 2012, "Implementing Vertex Connection and Merging").
//
// A path can be made by hitting a light, by sampling one, by joining a vertex from each end, by looking at the camera
// or by merging two vertices that are close. Each weight is 1 / (1 + the densities of all other ways over its own).
// Densities are per steradian, cosines are to the true normal, and "reverse" is the way of the other subpath.
// Roulette and surfaces that are passed straight through are left out of all densities alike.
#pragma once

#include "math/records.simd.hpp"

namespace lucida {

/// How paths go through a vertex, between where a subpath came from and one direction.
struct Passage {
    /// What the subpath's throughput gains, for each steradian.
    Color value;
    Float pdf;
    /// With which the other subpath, if it came from that direction, would go where this one came from.
    Float reverse_pdf;
    /// Zero if the other subpath cannot come from that direction.
    Float cosine;
};

/// The other ways to make a subpath, at its last vertex. Each lacks the density with which the other subpath gets
/// there.
template <class F>
struct RivalsOf {
    /// Joining it to the vertex before.
    F joining;
    /// All that part earlier, but for the reverse pdf at this vertex.
    F earlier;
    /// Merging here: the photons of a pass times the area of one. Zero where the light comes first.
    F merging;

    F unmerged(F reverse_pdf) const { return joining + reverse_pdf * earlier; }
    F all(F reverse_pdf) const { return merging + unmerged(reverse_pdf); }
};
using Rivals = RivalsOf<Float>;

/// The same along the ray that leaves the vertex.
template <class F>
struct RayRivalsOf {
    F joining;
    F earlier;
    /// Apart from `earlier`, since it does not count if the ray hits a light.
    F merging;
    /// 1 until the first vertex from a camera that paths from lights can look at. Else 0.
    F can_be_viewed;
};
using RayRivals = RayRivalsOf<Float>;

/// Keeps infinity out of the sums, where it could meet a zero.
inline Float bounded(Float ratio) { return min(ratio, 1e30F); }

/// No way to make a path has a sharp vertex at its end.
inline RayRivals leave(const Rivals& rivals, const Passage& passage, Bool is_sharp) {
    const Float scale = bounded(passage.cosine / passage.pdf);
    return {only_where(!is_sharp && passage.cosine > 0, bounded(1 / passage.pdf)),
            bounded(scale * bounded(select(is_sharp, passage.reverse_pdf * rivals.earlier,
                                           rivals.unmerged(passage.reverse_pdf)))),
            only_where(!is_sharp, bounded(scale * rivals.merging)), 0};
}

inline Rivals arrive(const RayRivals& ray, Float squared_distance, Float cosine, Float merging) {
    return {bounded(ray.joining * squared_distance / cosine), bounded((ray.earlier + ray.merging) / cosine), merging};
}

/// `view_density` is that of the camera's rays for each unit of area across them, over the count of light paths.
inline Rivals arrive_from_camera(Float view_density, Bool can_be_viewed, Float cosine, Float merging) {
    return {only_where(can_be_viewed, bounded(1 / (view_density * cosine))), 0, merging};
}

/// What a point of a light looks like from a vertex, in the measure of a LightSample's pdf.
struct LightDensities {
    /// Of a shadow ray.
    Float sampled;
    /// Of the paths that start there, for each unit of area across them.
    Float emitted;
    Bool has_extent;
};

inline Rivals arrive_from_light(const LightDensities& light, Float cosine) {
    const Float scale = bounded(1 / (light.emitted * cosine));
    return {bounded(light.sampled * scale), only_where(light.has_extent, scale), 0};
}

/// Light that bounces only once is found far better from the camera than its density says, since those samples are
/// stratified in each pixel. So looking at the camera counts as if it had this share of its paths.
inline Float view_share(Bool bounces_once) { return select(bounces_once, Float(1.0F / 32), 1); }

/// `pdf` is that of the ray, or zero if it left a sharp vertex or the camera.
inline Float weight_of_hit(const RayRivals& ray, Float pdf, const LightDensities& light) {
    return 1 / (1 + only_where(pdf > 0, light.sampled / pdf) + bounded(light.emitted) * ray.earlier);
}

inline Float weight_of_light_sample(const Rivals& rivals, const Passage& passage, const LightDensities& light) {
    return 1 / (1 + (only_where(light.has_extent, passage.pdf) +
                     bounded(light.emitted) * passage.cosine * bounded(rivals.unmerged(passage.reverse_pdf))) /
                        light.sampled);
}

/// One end of a connection between two vertices.
template <class F>
struct JoinedEndOf {
    F pdf;
    /// All its rivals, times its cosine.
    F rivals;
};
using JoinedEnd = JoinedEndOf<Float>;

inline JoinedEnd joined_end(const Rivals& rivals, const Passage& passage) {
    return {passage.pdf, passage.cosine * bounded(rivals.all(passage.reverse_pdf))};
}

inline Float weight_of_join(const JoinedEnd& a, const JoinedEnd& b, Float squared_distance) {
    return 1 / (1 + (a.pdf * b.rivals + b.pdf * a.rivals) / squared_distance);
}

inline Float weight_of_view(const JoinedEnd& end, Float view_density) { return 1 / (1 + view_density * end.rivals); }

/// `passage` is the camera's, towards where the photon came from.
inline Float weight_of_merge(const Rivals& camera, const Rivals& photon, const Passage& passage) {
    return camera.merging / (camera.all(passage.reverse_pdf) + photon.unmerged(passage.pdf));
}

}  // namespace lucida
