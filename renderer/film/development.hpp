#pragma once

#include <cstdint>

namespace lucida {

/// In the order of LucidaDenoising.
enum class Denoising : std::uint8_t { at_end, never, always };

/// What may change in a picture without new samples.
struct Development {
    /// In stops, on top of the film's own.
    double exposure = 0;
    Denoising denoising = Denoising::at_end;
};

}  // namespace lucida
