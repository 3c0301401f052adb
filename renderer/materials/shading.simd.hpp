#pragma once

#include <optional>

#include "materials/bsdf.simd.hpp"
#include "materials/material_table.hpp"
#include "textures/interpreter.simd.hpp"

namespace lucida {

/// Runs materials at a vector of surface points, and holds what they gave.
class Shading {
public:
    /// With an ambient light, the shading is the textbook's: Blinn-Phong is the plain sum, and lobes that are not
    /// glossy go to matte() instead of bsdf().
    Shading(const MaterialTable& table, std::optional<Vector3f> textbook_ambient)
        : table_(table), textbook_ambient_(textbook_ambient) {}

    /// All the materials must have this shader.
    void run(const Shader& shader, const PerLane<std::uint32_t>& materials, const Surface& surface,
             const Vec3& to_viewer) {
        const auto constants = for_each_lane([&](std::size_t lane) {
            return table_.constants.data() + table_.materials[materials[lane]].first_constant;
        });
        registers_.run(shader.program, constants, surface);
        bsdf_.reset(to_viewer);
        matte_.reset(to_viewer);
        emission_.reset();
        ambient_.reset();
        for (const Closure& closure : shader.closures) add(closure, surface, to_viewer);
    }

    const Bsdf& bsdf() const { return bsdf_; }
    const Bsdf& matte() const { return matte_; }
    const std::optional<Color>& emission() const { return emission_; }
    const std::optional<Color>& ambient() const { return ambient_; }

private:
    /// Where the viewer's mirror image would go through the true surface, tilts the shading normal so that it bounces
    /// off.
    static Frame glossy_frame(const Surface& surface, const Vec3& to_viewer) {
        const Vec3 mirrored = reflect(to_viewer, surface.shading_normal);
        const Float height = dot(mirrored, surface.normal);
        const Bool too_low = height < 0 || dot(to_viewer, surface.shading_normal) < 0;
        if (!any(too_low)) return Frame::around(surface.shading_normal);
        const Vec3 raised = mirrored + surface.normal * (abs(height) - height);
        return Frame::around(select(too_low, normalize_or(to_viewer + raised, surface.normal), surface.shading_normal));
    }

    static Color reflectance(const Color& color) { return min(max(color, Color::all(0)), Color::all(1)); }

    template <class Lobe>
    void add_lobe(const Lobe& lobe) {
        (textbook_ambient_ && !Lobe::glossy ? matte_ : bsdf_).add(lobe);
    }

    void add(const Closure& closure, const Surface& surface, const Vec3& to_viewer) {
        const auto input = [&](std::size_t i) -> const Vec3& { return registers_[closure.inputs[i]]; };
        switch (closure.kind) {
            case ClosureKind::emission: emission_ = only_where(surface.front, input(0)); break;
            case ClosureKind::lambert:
                add_lobe(Lambert{Frame::around(surface.shading_normal), reflectance(input(0))});
                break;
            case ClosureKind::conductor:
                add_lobe(Conductor(glossy_frame(surface, to_viewer), reflectance(input(0)), clamp(input(1).x, 0, 1)));
                break;
            case ClosureKind::dielectric:
                add_lobe(Dielectric{Frame::around(surface.shading_normal),
                                    select(surface.front, input(0).x, 1 / input(0).x)});
                break;
            case ClosureKind::blinn_phong:
                add_blinn_phong(input(0), input(1), input(2), input(3).x, surface, to_viewer);
                break;
        }
    }

    void add_blinn_phong(const Color& ambient, Color diffuse, Color specular, Float exponent, const Surface& surface,
                         const Vec3& to_viewer) {
        const Frame frame = Frame::around(surface.shading_normal);
        diffuse = max(diffuse, Color::all(0));
        specular = max(specular, Color::all(0));
        exponent = max(exponent, 0);
        if (textbook_ambient_) {
            ambient_ = ambient * textbook_ambient_->as<Float>();
            add_lobe(Lambert{frame, diffuse * pi});
            add_lobe(Highlight{frame, specular, exponent, true});
        } else {
            const Float scale = 1 / max(max_component(diffuse + specular), 1);
            add_lobe(Lambert{frame, diffuse * scale});
            add_lobe(Highlight{glossy_frame(surface, to_viewer), specular * scale, exponent, false});
        }
    }

    const MaterialTable& table_;
    std::optional<Vector3f> textbook_ambient_;
    Interpreter registers_;
    Bsdf bsdf_;
    Bsdf matte_;
    std::optional<Color> emission_;
    std::optional<Color> ambient_;
};

}  // namespace lucida
