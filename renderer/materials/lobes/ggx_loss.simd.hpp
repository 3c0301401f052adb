#pragma once

#include "materials/lobes/ggx_loss.hpp"
#include "sampling/bilinear.simd.hpp"

namespace lucida {

/// Looks up the loss of one roughness in each lane.
class GgxLoss {
public:
    GgxLoss(const GgxLossTable& table, Float roughness) : table_(&table), row_(steps_around(roughness)) {}

    Float towards(Float cosine) const {
        return bilinear(steps_around(safe_sqrt(cosine)), row_, [&](UInt column, UInt row) {
            return gather(table_->directional.data(), row * GgxLossTable::size + column);
        });
    }

    Float mean() const {
        return mix(gather(table_->mean.data(), row_.first), gather(table_->mean.data(), row_.second), row_.fraction);
    }

private:
    static Neighbours steps_around(Float value) {
        constexpr float size = GgxLossTable::size;
        return neighbours((value * (size - 1) + 0.5F) / size, size, Wrap::clamp);
    }

    const GgxLossTable* table_;
    Neighbours row_;
};

}  // namespace lucida
