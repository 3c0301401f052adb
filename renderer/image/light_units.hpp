#pragma once

#include "core/node.hpp"

namespace lucida {

inline constexpr double lumens_per_watt = 683;
inline constexpr parameter::Range blackbody_range{500, 100'000};

/// In linear Rec.709, with a luminance of 1 and what lies outside the gamut cut off.
Vector3d blackbody_color(double kelvins);

/// `strength`, `temperature` and `unit`, which is one of the given ones.
Parameters light_unit_parameters(std::vector<std::string_view> units);

/// What those parameters multiply a light's colour by, to give watts where its unit has lumens.
Vector3d light_unit_factor(const Node& node);

}  // namespace lucida
