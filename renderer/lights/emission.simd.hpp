// Starts paths at the lights.
#pragma once

#include "lights/emission_plan.hpp"
#include "lights/light_sampler.simd.hpp"

namespace lucida {

struct EmissionSample {
    LightPoint light;
    /// Where the light is a shape; else its `shape` is no_index. The shape's material gives the radiance, and the
    /// direction is by the cosine, to either side if the emitter is `two_sided`.
    Hit<Float> hit;
    Bool two_sided;
    /// Of a point or a distant light.
    Ray<Float> ray;
    /// The power that the path carries; from a shape, for each unit of radiance. Zero if there is no sample.
    Color power;
};

class EmissionSampler {
public:
    EmissionSampler(const Lights& lights, const Geometry& geometry, const EmissionPlan& plan)
        : lights_(lights), geometry_(geometry), plan_(plan) {}

    /// The plan must not be empty. The first pair matters most: it gives the place or, for a point, the direction.
    EmissionSample sample(const Vec2& first, const Vec2& second, Float choice, Float target_choice, Float time) const {
        const UInt chosen = choose_from(plan_.cumulative_choices, choice);
        const Bool is_distant = chosen != Lights::emitters_choice;
        EmissionSample result{{Vec3::all(0), 0}, {Vec3::all(0), 0, no_index, 0}, false, {}, {}};
        if (!all(is_distant))
            result = sample_emitters(first, min(choice / plan_.cumulative_choices[1], just_below_one), time);
        if (!any(is_distant)) return result;

        const LightSample light = sample_distant(lights_, chosen, no_receiver(), second);
        const Vec3 aim = aim_at_target(light.to_light, first, target_choice);
        const Float density = probability_in(plan_.cumulative_choices, chosen) * light.pdf * aimed(aim, light.to_light);
        result.light = select(is_distant, LightPoint{light.to_light, chosen + first_distant_source}, result.light);
        result.hit.shape = select(is_distant, UInt(no_index), result.hit.shape);
        result.ray =
            select(is_distant, Ray<Float>{outside(aim, light.to_light), infinity, -light.to_light, time}, result.ray);
        result.power = select(is_distant, only_where(density > 0, light.radiance / density), result.power);
        return result;
    }

    /// The density of the paths from a point of a light that pass a position: for each unit of area across them, and
    /// in the measure of a LightSample's pdf.
    Float density(const LightPoint& light, const Vec3& position, Float time) const {
        if (plan_.empty()) return 0;
        Float result = 0;
        if (any(light.is_emitter())) {
            const UInt index = select(light.is_emitter(), light.source, UInt(0));
            const Emitter<Float> emitter = emitter_at(lights_, geometry_, index, time);
            result = only_where(light.is_emitter(), emitter_density(emitter, index, light.place) /
                                                        select(has_flag(emitter.flags, point_emitter),
                                                               squared_length(position - light.place), 1));
        }
        if (any(light.is_distant())) {
            const UInt chosen = light.choice();
            result = select(light.is_distant(),
                            probability_in(plan_.cumulative_choices, chosen) *
                                distant_pdf(lights_, chosen, no_receiver(), light.place) * aimed(position, light.place),
                            result);
        }
        return result;
    }

    /// Whether a ray could hit it by chance.
    Bool has_extent(const LightPoint& light) const {
        Bool result = light.is_distant();
        if (any(light.is_emitter())) {
            const UInt index = select(light.is_emitter(), light.source, UInt(0));
            result = result ||
                     (light.is_emitter() && !has_flag(gather(lights_.emitters.data(), index).flags, point_emitter));
        }
        const Bool is_sun = UInt(Lights::environment_choice) < light.choice();
        return any(is_sun) ? select(is_sun, sun_of(lights_, light.choice()).cap_height > 0, result) : result;
    }

private:
    static Receiver<Float> no_receiver() { return {Vec3::all(0), Vec3::all(0), 0}; }
    static UInt choose_from(const std::vector<float>& cumulative, Float random) {
        return search_cumulative(cumulative.data() + 1, static_cast<std::uint32_t>(cumulative.size() - 1), random);
    }
    static Float probability_in(const std::vector<float>& cumulative, UInt index) {
        return gather(cumulative.data() + 1, index) - gather(cumulative.data(), index);
    }

    /// For each steradian, and for each unit of projected area unless it is a point.
    Float emitter_density(const Emitter<Float>& emitter, UInt index, const Vec3& place) const {
        const Affine<Float>& frame = emitter.frame;
        Float area = abs(frame.determinant()) * select(has_flag(emitter.flags, quad_emitter), Float(1), Float(0.5F));
        if (const Bool is_sphere = has_flag(emitter.flags, sphere_emitter); any(is_sphere)) {
            // The whole area, were it stretched everywhere as it is here.
            const Vec3 local = normalize_or(frame.inverse().vector(place - frame.origin), {0, 0, 1});
            const Float size = max_component(abs(frame.x) + abs(frame.y) + abs(frame.z));
            area =
                select(is_sphere, 4 * pi * square(size) * length((frame * (1 / size)).cofactors().vector(local)), area);
        }
        const Float spread = select(has_flag(emitter.flags, point_emitter), 2 * beam_height(frame),
                                    select(has_flag(emitter.flags, two_sided_emitter), 2 * area, area));
        return only_where(
            spread > 0, plan_.cumulative_choices[1] * probability_in(plan_.cumulative_emitters, index) / (pi * spread));
    }

    EmissionSample sample_emitters(const Vec2& random, Float choice, Float time) const {
        const UInt index = choose_from(plan_.cumulative_emitters, choice);
        const Emitter<Float> emitter = emitter_at(lights_, geometry_, index, time);
        const Affine<Float>& frame = emitter.frame;
        const Bool is_point = has_flag(emitter.flags, point_emitter);

        const Vec3 on_cap = uniform_cap(random, select(is_point, beam_height(frame), 2));
        const Vec2 on_plane = select(has_flag(emitter.flags, quad_emitter), random, uniform_triangle(random));
        const Vec3 local = select(has_flag(emitter.flags, sphere_emitter), on_cap, Vec3{on_plane.x, on_plane.y, 0});
        const Vec3 place = select(is_point, frame.origin, frame.point(local));
        const Float density = emitter_density(emitter, index, place);

        Hit<Float> hit = hit_in_frame(emitter, gather(lights_.emitter_shapes.data(), index),
                                      gather(lights_.emitter_primitives.data(), index), local);
        hit.shape = select(is_point, UInt(no_index), hit.shape);
        const Vec3 direction = Frame::around(frame.z).to_world(on_cap);
        const Color strength = select(is_point, emitter.strength * beam_share(frame, direction), Color::all(1));
        return {{place, index},
                hit,
                has_flag(emitter.flags, two_sided_emitter),
                {frame.origin + direction * point_clearance(frame.origin, 0), infinity, direction, time},
                only_where(density > 0, strength / density)};
    }

    /// A point on the disk that one of the targets shows to the light.
    Vec3 aim_at_target(const Vec3& to_light, const Vec2& random, Float choice) const {
        const auto chosen = choose_from(plan_.cumulative_targets, choice).per_lane();
        const Float4 ball =
            load4(for_each_lane([&](std::size_t lane) { return &plan_.targets[chosen[lane]].center.x; }));
        const Vec2 disk = uniform_disk(random) * ball[3];
        return Vec3{ball[0], ball[1], ball[2]} + Frame::around(to_light).to_world({disk.x, disk.y, 0});
    }

    /// The density, for each unit of area, of aim_at_target() on the line through a point.
    Float aimed(const Vec3& point, const Vec3& to_light) const {
        Float density = 0;
        for (std::size_t i = 0; i < plan_.targets.size(); ++i) {
            const auto& [center, radius] = plan_.targets[i];
            const float share = plan_.cumulative_targets[i + 1] - plan_.cumulative_targets[i];
            density += only_where(squared_length(cross(point - center.as<Float>(), to_light)) <= square(radius),
                                  Float(share / (pi * square(radius))));
        }
        return density;
    }

    /// Where the line through a point has left the scene towards the light. The nearer, the more accurate the ray.
    Vec3 outside(const Vec3& point, const Vec3& to_light) const {
        const auto& [center, radius] = plan_.targets[0];
        Float distance = dot(center.as<Float>() - point, to_light) + radius;
        for (int axis = 0; axis < 3; ++axis) {
            const Float wall = select(to_light[axis] > 0, Float(plan_.bounds.upper[axis]), plan_.bounds.lower[axis]);
            distance =
                select(abs(to_light[axis]) > 1e-3F, min(distance, (wall - point[axis]) / to_light[axis]), distance);
        }
        // The bounds do not hold a plane, so the ray starts before that too.
        for (const Affine<float>& plane : geometry_.planes) {
            const Vec3 normal = normalize_or(cross(plane.x, plane.y).as<Float>(), {0, 0, 1});
            const Float crossing = dot(plane.origin.as<Float>() - point, normal) / dot(to_light, normal);
            distance = select(abs(crossing) < largest_number, max(distance, crossing + (abs(crossing) + radius) / 64),
                              distance);
        }
        return point + to_light * distance;
    }

    const Lights& lights_;
    const Geometry& geometry_;
    const EmissionPlan& plan_;
};

}  // namespace lucida
