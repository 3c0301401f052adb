#include "materials/shading.simd.hpp"

namespace lucida {
namespace {

/// Turns a normal towards the true one until the viewer's mirror image is just above the surface.
Vec3 least_tilted(const Vec3& normal, const Vec3& up, const Vec3& to_viewer) {
    const Float height = max(dot(to_viewer, up), 1e-6F);
    const Float wanted = min(0.9F * height, 0.01F);
    const Bool too_low = dot(reflect(to_viewer, normal), up) < wanted;
    if (!any(too_low)) return normal;
    // In the plane of the two normals, the new one halves the angle between the viewer and that image.
    const Vec3 across = normalize_or(normal - up * dot(normal, up), normal);
    const Float along = dot(to_viewer, across);
    const Float image_along = safe_sqrt(square(along) + square(height) - square(wanted));
    return select(too_low, normalize_or(across * (along + image_along) + up * (height + wanted), up), normal);
}

/// Where the viewer's mirror image would go through the true surface, tilts the normal so that it bounces off.
Frame glossy_frame(const Bsdf::Setting& setting, const Surface& surface, const Vec3& to_viewer) {
    const Frame& frame = setting.frame;
    if (setting.rule != NormalRule::fold) return Frame::around(least_tilted(frame.normal, surface.normal, to_viewer));
    const Vec3 mirrored = reflect(to_viewer, frame.normal);
    const Float height = dot(mirrored, surface.normal);
    const Bool too_low = height < 0 || dot(to_viewer, frame.normal) < 0;
    if (!any(too_low)) return frame;
    const Vec3 raised = mirrored + surface.normal * (abs(height) - height);
    return Frame::around(select(too_low, normalize_or(to_viewer + raised, surface.normal), frame.normal));
}

Color not_negative(const Color& color) { return max(color, Color::all(0)); }

}  // namespace

void Shading::run_program(const Request& request) {
    const auto constants = for_each_lane([&](std::size_t lane) {
        return table_.constants.data() + table_.materials[request.materials[lane]].first_constant;
    });
    registers_.run(request.shader.program, constants,
                   {request.points, request.surface, request.to_viewer, request.ray, table_.scene});
}

void Shading::run(const Request& request) {
    run_program(request);
    add_lobes(bsdf_, request);

    emission_.reset();
    ambient_.reset();
    for (const Closure& closure : request.shader.closures) {
        if (closure.kind == ClosureKind::emission || closure.kind == ClosureKind::front_emission) {
            emission_ = emission_.value_or(Color::all(0)) +
                        only_where(request.surface.front || closure.kind == ClosureKind::emission, weight_of(closure));
        } else if (closure.kind == ClosureKind::blinn_phong && textbook_ambient_) {
            ambient_ = ambient_.value_or(Color::all(0)) + weight_of(closure) *
                                                              not_negative(registers_[closure.inputs[0]]) *
                                                              textbook_ambient_->as<Float>();
        }
    }
}

const Bsdf& Shading::reversed(const Request& request, const Vec3& to_viewer) {
    const Surface surface = request.surface.seen_from(to_viewer);
    const Request opposite{request.shader,
                           request.materials,
                           request.points,
                           surface,
                           to_viewer,
                           request.outer_ior,
                           request.forbidden,
                           request.outer_tint,
                           request.transport == Transport::radiance ? Transport::importance : Transport::radiance,
                           request.ray};
    const bool differs = request.shader.depends_on_viewer ||
                         (request.shader.depends_on_side && any(surface.front != request.surface.front));
    if (differs) {
        std::swap(registers_, spare_registers_);
        run_program(opposite);
    }
    add_lobes(reversed_, opposite);
    if (differs) std::swap(registers_, spare_registers_);
    return reversed_;
}

Color Shading::weight_of(const Closure& closure) const {
    return closure.weight == no_register ? Color::all(1) : not_negative(registers_[closure.weight]);
}

Color Shading::edge_of(const Closure& closure) const {
    return closure.edge == no_register ? Color::all(1) : registers_[closure.edge];
}

void Shading::add_lobes(Bsdf& bsdf, const Request& request) const {
    const Surface& surface = request.surface;
    bsdf.reset(request.to_viewer, request.transport == Transport::radiance ? surface.shading_normal : surface.normal,
               request.forbidden);
    // Closures and lobes are numbered differently, since some closures have no lobe and some have two.
    std::array<std::uint8_t, 32> lobe_of_closure{};
    for (std::size_t i = 0; i < request.shader.closures.size(); ++i) {
        const Closure& closure = request.shader.closures[i];
        lobe_of_closure[i] = static_cast<std::uint8_t>(bsdf.lobe_count());
        std::uint32_t covers = 0;
        for (std::uint32_t rest = closure.covers; rest != 0; rest &= rest - 1)
            covers |= 1U << lobe_of_closure[std::countr_zero(rest)];
        add(bsdf, closure, covers, request);
    }
    bsdf.close_layers();
    if (request.transport == Transport::radiance) return;
    for (const Closure& closure : request.shader.closures) {
        if (closure.kind == ClosureKind::conductor && closure.style.normal_rule == NormalRule::fold)
            add_bounced_reflection(bsdf, closure, request);
    }
}

// glossy_frame() sends two viewers to some directions, so light from there needs a lobe for the second too.
void Shading::add_bounced_reflection(Bsdf& bsdf, const Closure& closure, const Request& request) const {
    const Surface& surface = request.surface;
    const Vec3 to_second = reflect(-reflect(request.to_viewer, surface.normal), normal_of(closure, surface));
    const Bool exists = dot(to_second, surface.normal) > 0;
    if (!any(exists)) return;
    add_conductor(bsdf, closure,
                  {glossy_ray, Frame::around(normalize_or(request.to_viewer + to_second, surface.normal)),
                   only_where(exists, weight_of(closure))},
                  request);
}

Vec3 Shading::normal_of(const Closure& closure, const Surface& surface) const {
    if (closure.normal == no_register) return surface.shading_normal;
    return normalize_or(select(surface.front, registers_[closure.normal], -registers_[closure.normal]),
                        surface.shading_normal);
}

void Shading::add(Bsdf& bsdf, const Closure& closure, std::uint32_t covers, const Request& request) const {
    const Surface& surface = request.surface;
    const Color weight = weight_of(closure);
    const bool mapped = closure.normal != no_register;
    Vec3 normal = normal_of(closure, surface);
    if (mapped && closure.style.normal_rule == NormalRule::cycles_3)
        normal = least_tilted(normal, surface.normal, request.to_viewer);
    const auto setting = [&](RayKind kind, bool transmits) {
        const Color scaled =
            transmits && closure.kind != ClosureKind::dielectric ? weight * crossing_scale(request) : weight;
        // Whatever normal shades it, a matte surface sends its light out about the true one.
        const bool is_flat = kind == diffuse_ray && request.transport == Transport::importance;
        return Bsdf::Setting{kind,
                             Frame::around(is_flat ? surface.normal : normal),
                             scaled,
                             transmits,
                             mapped && !is_flat,
                             covers,
                             textbook_ambient_ && kind == diffuse_ray,
                             closure.style.reciprocal,
                             closure.style.normal_rule};
    };
    const auto input = [&](std::size_t i) -> const Vec3& { return registers_[closure.inputs[i]]; };
    switch (closure.kind) {
        case ClosureKind::transparent: bsdf.add(setting(passing_ray, true), Transparent()); break;
        case ClosureKind::lambert: bsdf.add(setting(diffuse_ray, false), Lambert{false}); break;
        case ClosureKind::rough_matte:
            bsdf.add(setting(diffuse_ray, false), RoughMatte(closure.style, input(0).x, input(1)));
            break;
        case ClosureKind::translucent: bsdf.add(setting(diffuse_ray, true), Lambert{true}); break;
        case ClosureKind::sheen:
            bsdf.add(setting(diffuse_ray, false), Sheen(closure.style.sheen, input(0), input(1).x));
            break;
        case ClosureKind::conductor: add_conductor(bsdf, closure, setting(glossy_ray, false), request); break;
        case ClosureKind::dielectric:
        case ClosureKind::lone_dielectric:
            add_dielectric(bsdf, closure, setting(transmission_ray, true), request);
            break;
        case ClosureKind::thin_reflection: {
            Bsdf::Setting reflection = setting(glossy_ray, false);
            reflection.frame = glossy_frame(reflection, surface, request.to_viewer);
            bsdf.add(reflection, ThinSheet(input(0).x, input(1).x, false));
            break;
        }
        case ClosureKind::thin_transmission:
        case ClosureKind::clear_pane: {
            Bsdf::Setting transmission =
                setting(closure.kind == ClosureKind::clear_pane ? passing_ray : transmission_ray, true);
            transmission.frame = glossy_frame(transmission, surface, request.to_viewer);
            bsdf.add(transmission, ThinSheet(input(0).x, input(1).x, true));
            break;
        }
        case ClosureKind::blinn_phong:
            add_blinn_phong(bsdf, closure, setting(diffuse_ray, false), setting(glossy_ray, false), request);
            break;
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
    if (glass == request.shader.closures.end()) return 1;
    const Float denser = square(relative_ior(*glass, request));
    return request.transport == Transport::radiance ? 1 / denser : denser;
}

void Shading::add_conductor(Bsdf& bsdf, const Closure& closure, Bsdf::Setting setting, const Request& request) const {
    const auto input = [&](std::size_t i) -> const Vec3& { return registers_[closure.inputs[i]]; };
    setting.frame = glossy_frame(setting, request.surface, request.to_viewer);
    std::optional<Float> anisotropy;
    if (closure.inputs[3] != no_register) {
        anisotropy = input(3).x;
        const ShapePoints::Tangent tangent = closure.tangent == no_register
                                                 ? request.points.tangent()
                                                 : ShapePoints::Tangent{registers_[closure.tangent], 1};
        const Float turn = select(request.surface.front, tangent.sign, -tangent.sign) * static_cast<float>(radians(1));
        const Vec2 along = on_circle(clamp(input(4).x, -3600, 3600) * turn);
        const Frame frame = tangent_frame(setting.frame.normal, tangent.direction);
        setting.frame = {frame.to_world({along.x, along.y, 0}), frame.to_world({-along.y, along.x, 0}), frame.normal};
    }
    bsdf.add(setting, Conductor({input(0), input(1), closure.style.fresnel, edge_of(closure)}, input(2).x, anisotropy,
                                closure.style));
}

void Shading::add_dielectric(Bsdf& bsdf, const Closure& closure, const Bsdf::Setting& setting,
                             const Request& request) const {
    const Dielectric glass(relative_ior(closure, request), registers_[closure.inputs[1]].x,
                           {registers_[closure.inputs[2]] * request.outer_tint, edge_of(closure)}, closure.style);
    bsdf.add(setting, closure.kind == ClosureKind::lone_dielectric ? glass.keeping_radiance() : glass);
}

void Shading::add_blinn_phong(Bsdf& bsdf, const Closure& closure, Bsdf::Setting matte, Bsdf::Setting glossy,
                              const Request& request) const {
    const auto input = [&](std::size_t i) { return not_negative(registers_[closure.inputs[i]]); };
    const Float scale = textbook_ambient_ ? 1 : 1 / max(max_component(input(1) + input(2)), 1);
    matte.weight = matte.weight * input(1) * (textbook_ambient_ ? pi : scale);
    bsdf.add(matte, Lambert{false});
    glossy.weight = glossy.weight * input(2) * scale;
    glossy.unsampled = matte.unsampled;
    if (!textbook_ambient_) glossy.frame = glossy_frame(glossy, request.surface, request.to_viewer);
    bsdf.add(glossy, Highlight{input(3).x, textbook_ambient_.has_value()});
}

}  // namespace lucida
