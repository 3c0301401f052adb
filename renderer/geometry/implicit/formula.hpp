#pragma once

#include <array>
#include <vector>

#include "geometry/implicit/functions.hpp"
#include "math/vector.hpp"

namespace lucida {

/// A function of x, y and z, as the steps of a stack machine.
class Formula {
public:
    static constexpr std::size_t longest_text = 20'000;
    static constexpr std::size_t deepest_nesting = 100;

    /// Throws std::invalid_argument with the place and the cause.
    explicit Formula(std::string_view text);

    /// Of numbers or of intervals.
    template <class T>
    T operator()(const Vector3<T>& point) const {
        // Each level of nesting may hold five arguments, a sum, a product and a sign.
        std::array<T, 8 * (deepest_nesting + 2)> stack;
        T* top = stack.data();
        for (const Step& step : steps_) {
            if (step.function) top -= step.function->arity;
            *top = step.function ? (*step.function)(top) : step.axis < 0 ? T(step.number) : point[step.axis];
            ++top;
        }
        return top[-1];
    }

private:
    /// Applies its function, or else pushes a coordinate, or else its number.
    struct Step {
        const Function* function = nullptr;
        int axis = -1;
        double number = 0;
    };
    class Parser;

    std::vector<Step> steps_;
};

}  // namespace lucida
