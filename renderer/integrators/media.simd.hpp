// The glasses that a path is inside (Schmidt and Budge 2002, "Simple Nested Dielectrics in Ray Traced Images").
#pragma once

#include "materials/material_table.hpp"
#include "math/records.simd.hpp"

namespace lucida {

/// Up to four media of 16 bits each, with the one entered last in the lowest bits. Zeros fill the rest.
template <class F>
struct MediaOf {
    UIntOf<F> low = 0, high = 0;
};
using Media = MediaOf<Float>;

inline Media select(Bool condition, const Media& yes, const Media& no) {
    return {select(condition, yes.low, no.low), select(condition, yes.high, no.high)};
}

inline std::array<UInt, 4> entries_of(const Media& media) {
    return {media.low & 0xffff, media.low >> 16, media.high & 0xffff, media.high >> 16};
}

/// Medium 0 changes nothing, here and in left().
inline Media entered(const Media& media, UInt medium) {
    return select(medium == 0, media, Media{(media.low << 16) | medium, (media.high << 16) | (media.low >> 16)});
}

inline Media left(const Media& media, UInt medium) {
    std::array<UInt, 4> entries = entries_of(media);
    Bool removed = false;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        removed = removed || entries[i] == medium;
        entries[i] = select(removed, i + 1 < entries.size() ? entries[i + 1] : UInt(0), entries[i]);
    }
    return {entries[0] | (entries[1] << 16), entries[2] | (entries[3] << 16)};
}

/// Adds a medium that a path is about to leave without having entered it, as when the camera is inside.
inline Media including(const Media& media, UInt medium) {
    Bool found = false;
    for (const UInt entry : entries_of(media)) found = found || entry == medium;
    return select(found, media, entered(media, medium));
}

inline UInt media_of(const MaterialTable& table, const PerLane<std::uint32_t>& materials) {
    return UInt::load(for_each_lane([&](std::size_t lane) { return table.materials[materials[lane]].medium; }).data());
}

/// The one that fills the space where they overlap.
inline Medium<Float> ruling_medium(const MaterialTable& table, const Media& media) {
    Medium<Float> ruling{Color::all(0), 1, -1, Color::all(1)};
    for (const UInt entry : entries_of(media)) {
        if (!any(entry != 0)) break;
        const Medium<Float> medium = gather(table.media.data(), entry);
        ruling = select(medium.priority > ruling.priority, medium, ruling);
    }
    return ruling;
}

/// The share of the light that is left after a distance, by Beer and Lambert.
inline Color transmittance(const MaterialTable& table, const Media& media, Float distance) {
    if (!any(media.low != 0)) return Color::all(1);
    const Color depth = ruling_medium(table, media).absorption * distance;
    if (!any(sum(depth) > 0)) return Color::all(1);
    return {exp(-depth.x), exp(-depth.y), exp(-depth.z)};
}

}  // namespace lucida
