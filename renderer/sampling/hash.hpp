#pragma once

namespace lucida {

/// Mixes the bits of a 32-bit number, or of each lane, one to one (Wellons' "lowbias32" constants).
template <class Bits>
constexpr Bits hash(Bits bits) {
    bits = (bits ^ (bits >> 16)) * 0x21f0aaadU;
    bits = (bits ^ (bits >> 15)) * 0x735a2d97U;
    return bits ^ (bits >> 15);
}

}  // namespace lucida
