#include "materials/shading.simd.hpp"

namespace lucida {
namespace {

/// Where the viewer's mirror image would go through the true surface, tilts the normal so that it bounces off.
Frame glossy_frame(const Frame& frame, const Surface& surface, const Vec3& to_viewer) {
    const Vec3 mirrored = reflect(to_viewer, frame.normal);
    const Float height = dot(mirrored, surface.normal);
    const Bool too_low = height < 0 || dot(to_viewer, frame.normal) < 0;
    if (!any(too_low)) return frame;
    const Vec3 raised = mirrored + surface.normal * (abs(height) - height);
    return Frame::around(select(too_low, normalize_or(to_viewer + raised, surface.normal), frame.normal));
}

Color not_negative(const Color& color) { return max(color, Color::all(0)); }

}  // namespace

void Shading::run(const Request& request) {
    const auto constants = for_each_lane([&](std::size_t lane) {
        return table_.constants.data() + table_.materials[request.materials[lane]].first_constant;
    });
    registers_.run(request.shader.program, constants, request.points, request.surface);
    bsdf_.reset(request.to_viewer, request.surface.shading_normal, request.forbidden);
    emission_.reset();
    ambient_.reset();

    // Closures and lobes are numbered differently, since some closures have no lobe and some have two.
    std::array<std::uint8_t, 32> lobe_of_closure{};
    for (std::size_t i = 0; i < request.shader.closures.size(); ++i) {
        const Closure& closure = request.shader.closures[i];
        lobe_of_closure[i] = static_cast<std::uint8_t>(bsdf_.lobe_count());
        std::uint32_t covers = 0;
        for (std::uint32_t rest = closure.covers; rest != 0; rest &= rest - 1)
            covers |= 1U << lobe_of_closure[std::countr_zero(rest)];
        add(closure, covers, request);
    }
}

void Shading::add(const Closure& closure, std::uint32_t covers, const Request& request) {
    const Surface& surface = request.surface;
    const Color weight = closure.weight == no_register ? Color::all(1) : not_negative(registers_[closure.weight]);
    if (closure.kind == ClosureKind::emission || closure.kind == ClosureKind::front_emission) {
        emission_ = emission_.value_or(Color::all(0)) +
                    only_where(surface.front || closure.kind == ClosureKind::emission, weight);
        return;
    }

    const bool mapped = closure.normal != no_register;
    const Vec3 normal =
        mapped ? normalize_or(select(surface.front, registers_[closure.normal], -registers_[closure.normal]),
                              surface.shading_normal)
               : surface.shading_normal;
    const auto setting = [&](RayKind kind, bool transmits) {
        const Color scaled =
            transmits && closure.kind != ClosureKind::dielectric ? weight * crossing_scale(request) : weight;
        return Bsdf::Setting{
            kind, Frame::around(normal), scaled, transmits, mapped, covers, textbook_ambient_ && kind == diffuse_ray};
    };
    const auto input = [&](std::size_t i) -> const Vec3& { return registers_[closure.inputs[i]]; };
    switch (closure.kind) {
        case ClosureKind::transparent: bsdf_.add(setting(passing_ray, true), Transparent()); break;
        case ClosureKind::lambert: bsdf_.add(setting(diffuse_ray, false), Lambert{false}); break;
        case ClosureKind::translucent: bsdf_.add(setting(diffuse_ray, true), Lambert{true}); break;
        case ClosureKind::sheen: bsdf_.add(setting(diffuse_ray, false), Sheen(input(0), input(1).x)); break;
        case ClosureKind::conductor:
        case ClosureKind::exact_conductor: add_conductor(closure, setting(glossy_ray, false), request); break;
        case ClosureKind::dielectric: {
            bsdf_.add(setting(transmission_ray, true),
                      Dielectric(relative_ior(closure, request), input(1).x, input(2)));
            break;
        }
        case ClosureKind::thin_reflection: {
            Bsdf::Setting reflection = setting(glossy_ray, false);
            reflection.frame = glossy_frame(reflection.frame, surface, request.to_viewer);
            bsdf_.add(reflection, ThinSheet(input(0).x, input(1).x, false));
            break;
        }
        case ClosureKind::thin_transmission:
        case ClosureKind::clear_pane: {
            Bsdf::Setting transmission =
                setting(closure.kind == ClosureKind::clear_pane ? passing_ray : transmission_ray, true);
            transmission.frame = glossy_frame(transmission.frame, surface, request.to_viewer);
            bsdf_.add(transmission, ThinSheet(input(0).x, input(1).x, true));
            break;
        }
        case ClosureKind::blinn_phong: add_blinn_phong(closure, setting(diffuse_ray, false), request); break;
        case ClosureKind::emission:
        case ClosureKind::front_emission: break;
    }
}

Float Shading::relative_ior(const Closure& glass, const Request& request) const {
    const Float inwards = registers_[glass.inputs[0]].x / request.outer_ior;
    return select(request.surface.front, inwards, 1 / inwards);
}

// Light that crosses the surface of a solid glass by a hole in it still enters its medium, and grows as dense.
Float Shading::crossing_scale(const Request& request) const {
    const auto glass = std::ranges::find(request.shader.closures, ClosureKind::dielectric, &Closure::kind);
    return glass == request.shader.closures.end() ? 1 : 1 / square(relative_ior(*glass, request));
}

void Shading::add_conductor(const Closure& closure, Bsdf::Setting setting, const Request& request) {
    const auto input = [&](std::size_t i) -> const Vec3& { return registers_[closure.inputs[i]]; };
    setting.frame = glossy_frame(setting.frame, request.surface, request.to_viewer);
    std::optional<Float> anisotropy;
    if (closure.inputs[3] != no_register) {
        anisotropy = input(3).x;
        const ShapePoints::Tangent tangent = request.points.tangent();
        const Float turn = select(request.surface.front, tangent.sign, -tangent.sign) * static_cast<float>(radians(1));
        const Vec2 along = on_circle(clamp(input(4).x, -3600, 3600) * turn);
        const Frame frame = tangent_frame(setting.frame.normal, tangent.direction);
        setting.frame = {frame.to_world({along.x, along.y, 0}), frame.to_world({-along.y, along.x, 0}), frame.normal};
    }
    bsdf_.add(setting,
              Conductor({input(0), input(1), closure.kind == ClosureKind::exact_conductor}, input(2).x, anisotropy));
}

void Shading::add_blinn_phong(const Closure& closure, Bsdf::Setting setting, const Request& request) {
    const auto input = [&](std::size_t i) { return not_negative(registers_[closure.inputs[i]]); };
    const Color weight = setting.weight;
    const Float scale = textbook_ambient_ ? 1 : 1 / max(max_component(input(1) + input(2)), 1);
    if (textbook_ambient_)
        ambient_ = ambient_.value_or(Color::all(0)) + weight * input(0) * textbook_ambient_->as<Float>();

    setting.weight = weight * input(1) * (textbook_ambient_ ? pi : scale);
    bsdf_.add(setting, Lambert{false});
    setting.weight = weight * input(2) * scale;
    setting.kind = glossy_ray;
    if (!textbook_ambient_) setting.frame = glossy_frame(setting.frame, request.surface, request.to_viewer);
    bsdf_.add(setting, Highlight{input(3).x, textbook_ambient_.has_value()});
}

}  // namespace lucida
