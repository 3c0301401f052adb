#pragma once

#ifdef __SSE2__
#include <pmmintrin.h>
#endif

namespace lucida {

/// While it lives, this thread rounds to nearest and takes denormal numbers as zero, as Embree asks.
class FlushDenormals {
public:
#ifdef __SSE2__
    FlushDenormals() { _mm_setcsr(_MM_MASK_MASK | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON); }
    ~FlushDenormals() { _mm_setcsr(saved_); }
#else
    FlushDenormals() = default;
#endif
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

#ifdef __SSE2__
private:
    unsigned saved_ = _mm_getcsr();
#endif
};

}  // namespace lucida
