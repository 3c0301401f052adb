#pragma once

#include <optional>

#include "materials/bsdf.simd.hpp"
#include "materials/material_table.hpp"
#include "textures/interpreter.simd.hpp"

namespace lucida {

/// Runs materials at a vector of surface points, and holds what they gave.
class Shading {
public:
    struct Request {
        /// All the materials must have this one.
        const Shader& shader;
        const PerLane<std::uint32_t>& materials;
        const ShapePoints& points;
        const Surface& surface;
        Vec3 to_viewer;
        /// The index of refraction on the front side.
        Float outer_ior = 1;
        /// The RayKinds that may not leave.
        UInt forbidden = 0;
    };

    /// With an ambient light, the shading is the textbook's: Blinn-Phong is the plain sum, and matte lobes are
    /// unsampled.
    explicit Shading(const MaterialTable& table, std::optional<Vector3f> textbook_ambient = std::nullopt)
        : table_(table), textbook_ambient_(textbook_ambient) {}

    void run(const Request& request);

    const Bsdf& bsdf() const { return bsdf_; }
    const std::optional<Color>& emission() const { return emission_; }
    const std::optional<Color>& ambient() const { return ambient_; }

private:
    void add(const Closure& closure, std::uint32_t covers, const Request& request);
    void add_conductor(const Closure& closure, Bsdf::Setting setting, const Request& request);
    void add_blinn_phong(const Closure& closure, Bsdf::Setting setting, const Request& request);

    Float relative_ior(const Closure& glass, const Request& request) const;
    Float crossing_scale(const Request& request) const;

    const MaterialTable& table_;
    std::optional<Vector3f> textbook_ambient_;
    Interpreter registers_;
    Bsdf bsdf_;
    std::optional<Color> emission_;
    std::optional<Color> ambient_;
};

}  // namespace lucida
