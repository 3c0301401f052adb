#include "engine/kernels.hpp"

namespace lucida {

extern "C" const Kernels lucida_kernels_baseline;
extern "C" const Kernels lucida_kernels_avx2;
extern "C" const Kernels lucida_kernels_avx512;

std::span<const InstructionSet> instruction_sets() {
    static const std::vector<InstructionSet> sets = [] {
        std::vector<InstructionSet> found{{"baseline", &lucida_kernels_baseline}};
#ifdef LUCIDA_HAS_AVX2
        if (__builtin_cpu_supports("x86-64-v3")) found.push_back({"avx2", &lucida_kernels_avx2});
#endif
#ifdef LUCIDA_HAS_AVX512
        if (__builtin_cpu_supports("x86-64-v4")) found.push_back({"avx512", &lucida_kernels_avx512});
#endif
        return found;
    }();
    return sets;
}

}  // namespace lucida
