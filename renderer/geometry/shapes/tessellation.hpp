#pragma once

#include <functional>

#include "core/monitor.hpp"
#include "core/schema.hpp"
#include "geometry/mesh.hpp"

namespace lucida {

inline constexpr std::size_t highest_degree = 15;

/// Those of a surface that is made of pieces of polynomials: its degree, how finely it is cut, and the operations.
Parameters surface_parameters();

/// Cuts parametric surfaces into quads, with their true normals and UVs from 0 to 1.
class Tessellation {
public:
    /// Takes u and v in steps of the grid, not always whole ones.
    using Surface = std::function<Vector3d(double column, double row)>;

    void add(const Surface& surface, std::uint32_t columns, std::uint32_t rows, const Monitor& monitor);
    Mesh finish() &&;

private:
    std::vector<float> positions_, normals_, uvs_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace lucida
