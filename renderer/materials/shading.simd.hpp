#pragma once

#include <optional>

#include "materials/bsdf.simd.hpp"
#include "materials/material_table.hpp"
#include "textures/interpreter.simd.hpp"

namespace lucida {

/// What a path carries: radiance from the camera's end, or importance from a light's.
enum class Transport : std::uint8_t { radiance, importance };

/// Runs materials at a vector of surface points, and holds what they gave.
class Shading {
public:
    struct Request {
        /// All the materials must have this one.
        const Shader& shader;
        const PerLane<std::uint32_t>& materials;
        const ShapePoints& points;
        const Surface& surface;
        /// Where the path came from. With importance, the BSDF only says where it may go: shading normals make a
        /// material differ between the two ways, and it is the camera's way that defines the picture.
        Vec3 to_viewer;
        /// The index of refraction on the front side.
        Float outer_ior = 1;
        /// The RayKinds that may not leave.
        UInt forbidden = 0;
        /// Of another glass that shares the face.
        Color outer_tint = Color::all(1);
        Transport transport = Transport::radiance;
        /// For textures: a RayKind, shadow_ray, or 0.
        UInt ray = 0;
    };

    /// With an ambient light, the shading is the textbook's: Blinn-Phong is the plain sum, and matte lobes are
    /// unsampled.
    explicit Shading(const MaterialTable& table, std::optional<Vector3f> textbook_ambient = std::nullopt)
        : table_(table), textbook_ambient_(textbook_ambient) {}

    void run(const Request& request);
    /// After run(): the BSDF of the same points for the opposite transport, which arrives from a direction.
    /// The result lasts until the next call.
    const Bsdf& reversed(const Request& request, const Vec3& to_viewer);

    const Bsdf& bsdf() const { return bsdf_; }
    const std::optional<Color>& emission() const { return emission_; }
    const std::optional<Color>& ambient() const { return ambient_; }

private:
    void run_program(const Request& request);
    void add_lobes(Bsdf& bsdf, const Request& request) const;
    void add(Bsdf& bsdf, const Closure& closure, std::uint32_t covers, const Request& request) const;
    void add_conductor(Bsdf& bsdf, const Closure& closure, Bsdf::Setting setting, const Request& request) const;
    void add_dielectric(Bsdf& bsdf, const Closure& closure, const Bsdf::Setting& setting, const Request& request) const;
    void add_blinn_phong(Bsdf& bsdf, const Closure& closure, Bsdf::Setting matte, Bsdf::Setting glossy,
                         const Request& request) const;
    void add_bounced_reflection(Bsdf& bsdf, const Closure& closure, const Request& request) const;
    Color weight_of(const Closure& closure) const;
    Vec3 normal_of(const Closure& closure, const Surface& surface) const;
    Color edge_of(const Closure& closure) const;

    Float relative_ior(const Closure& glass, const Request& request) const;
    Float crossing_scale(const Request& request) const;

    const MaterialTable& table_;
    std::optional<Vector3f> textbook_ambient_;
    /// The second holds those of run() while reversed() needs its own.
    Interpreter registers_, spare_registers_;
    Bsdf bsdf_, reversed_;
    std::optional<Color> emission_;
    std::optional<Color> ambient_;
};

}  // namespace lucida
