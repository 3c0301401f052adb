#include "image/texels.simd.hpp"

namespace lucida {

const std::array<float, 256>& srgb_codes() {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> values{};
        for (std::size_t code = 0; code < values.size(); code += lanes) {
            srgb_to_linear(to_float(UInt::counting_from(code)) / 255).store(&values[code]);
        }
        values.back() = 1;
        return values;
    }();
    return table;
}

}  // namespace lucida
