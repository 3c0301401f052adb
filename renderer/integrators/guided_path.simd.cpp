// Path tracing that learns, as it renders, which directions and which shadow rays are worth their time.
#include "integrators/guiding/guide.simd.hpp"
#include "integrators/guiding/trainer.hpp"
#include "integrators/path.simd.hpp"

namespace lucida {
namespace {

/// Keeps a single lucky path from ruling a histogram.
constexpr float heaviest_finding = 8;
/// A lobe whose pdf peaks below this is guided as much as a matte one.
constexpr float broad_pdf = 2;

class GuidedWalk final : public PathWalk {
public:
    GuidedWalk(const RenderContext& context, Trainer& trainer) : PathWalk(context), trainer_(trainer) {}

    Commit render(const WorkUnit& unit) override {
        guide_ = trainer_.guide();
        lesson_ = trainer_.lesson_for(unit);
        if (guide_) credits_.assign(unit.path_count(), 1);
        trail_.clear();
        measured_ = 0;
        PathWalk::render(unit);
        if (!lesson_) return {};
        return [&trainer = trainer_, report = report_of(unit)] { trainer.add(report); };
    }

private:
    /// A vertex of a path, and the light that its sample had before and after the vertex's shadow ray.
    template <class F>
    struct Step {
        Vector3<F> position;
        UIntOf<F> facing;
        Vector2<F> direction;
        /// Over the unit square. Zero if the path did not go on, or not by a lobe that can be guided.
        F bsdf_density;
        UIntOf<F> slot;
        F before, after;
    };

    void scatter(const Vertex& vertex, const Shading::Request& request) override {
        if ((!guide_ && !lesson_) || bsdf().lobe_count() == 0) return PathWalk::scatter(vertex, request);
        const UInt facing = facing_of(vertex.surface.normal);
        const Randoms random = randoms(vertex, Purpose::bsdf);
        if (guide_ && any(bsdf().spreads())) return scatter_guided(vertex, request, facing, random);

        if (any(bsdf().spreads())) sample_light(vertex, randoms(vertex, Purpose::connection));
        const BsdfSample sample = bsdf().sample(random.pair, random.fourth);
        remember(vertex, facing, SquareDirection(sample.to_light), only_where(!sample.is_sharp, sample.scattering.pdf));
        extend_by_chance(vertex, sample, vertex.path.throughput * sample.scattering.value / sample.scattering.pdf,
                         random.third,
                         guide_ ? lowest_throughput / gather(credits_.data(), vertex.path.slot) : lowest_throughput);
    }

    /// A histogram is of little use to a narrow lobe.
    Float breadth(const Vertex& vertex, const Shading::Request& request) const {
        const Float diffuse = bsdf().kind_shares().x;
        if (all(diffuse > 0.9F)) return 1;
        const Float peak = bsdf().evaluate(reflect(request.to_viewer, vertex.surface.shading_normal)).pdf;
        const Float rest = only_where(bsdf().spreads(), min(sqrt(broad_pdf / max(peak, 1e-6F)), 1));
        return select(diffuse > 0.9F, 1, mix(rest, Float(1), diffuse));
    }

    void scatter_guided(const Vertex& vertex, const Shading::Request& request, UInt facing, const Randoms& random) {
        const Path<Float>& path = vertex.path;
        const GuideCells cells(*guide_, vertex.surface.position, facing);
        const Float shadow_ray_share = cells.shadow_ray_share();
        const Float share = cells.guided_share() * breadth(vertex, request);

        const Randoms light_random = randoms(vertex, Purpose::connection);
        if (const Bool sends = light_random.fourth < shadow_ray_share; any(sends) && !light_sampler().empty()) {
            LightSample light = light_sampler().sample(vertex.receiver, light_random.pair, light_random.third);
            light.pdf = only_where(sends, light.pdf * shadow_ray_share);
            const Scattering scattering = bsdf().evaluate(light.to_light, light.hidden_from);
            const Float pdf = mix(scattering.pdf, cells.pdf(SquareDirection(light.to_light)), share);
            connect(vertex, light, scattering.value * light_weight(light, pdf));
        }

        const Bool is_guided = random.fourth < share;
        BsdfSample sample =
            bsdf().propose(random.pair, clamp((random.fourth - share) / (1 - share), 0, just_below_one));
        if (any(is_guided)) {
            const Vec3 direction = cells.sample(random.pair);
            const Bool transmitted = bsdf().transmits(direction);
            sample = {select(is_guided, direction, sample.to_light),
                      select(is_guided, Scattering{Color::all(0), 1}, sample.scattering),
                      sample.is_sharp && !is_guided,
                      select(is_guided, transmitted, sample.transmitted),
                      select(is_guided, transmitted && bsdf().refracts(), sample.refracted),
                      select(is_guided, bsdf().choose_kind(random.fourth / share), sample.kind)};
        }
        sample = bsdf().completed(sample);
        const SquareDirection direction(sample.to_light);
        const Float bsdf_pdf = sample.scattering.pdf;
        const Float pdf = mix(bsdf_pdf, only_where(!sample.is_sharp, cells.pdf(direction)), share);
        remember(vertex, facing, direction, only_where(!sample.is_sharp, bsdf_pdf));

        // A direction that the guide prefers has a low weight, but is no less worth following.
        Float credit = gather(credits_.data(), path.slot) * select(bsdf_pdf > 0, pdf / bsdf_pdf, 1);
        const auto slots = path.slot.per_lane();
        const auto credits = credit.per_lane();
        for (std::size_t lane = 0; lane < lanes; ++lane) credits_[slots[lane]] = credits[lane];
        // Light that the ray hits is weighed against shadow rays that were sent only so often.
        sample.scattering.pdf = only_where(bsdf_pdf > 0, pdf / shadow_ray_share);
        extend_by_chance(vertex, sample, path.throughput * sample.scattering.value / pdf, random.third,
                         lowest_throughput / credit);
    }

    void remember(const Vertex& vertex, UInt facing, const SquareDirection& direction, Float bsdf_pdf) {
        if (!lesson_) return;
        trail_.push(vertex.active && bsdf().spreads(),
                    {vertex.surface.position, facing, direction.point, bsdf_pdf / direction.area_per_steradian,
                     vertex.path.slot, 0, 0});
    }

    void finish_step() override {
        if (!lesson_) return;
        const std::vector<Vector3f>& colors = recorder().samples()[Plane::color];
        const std::span steps = trail_.changeable_records().subspan(std::exchange(measured_, trail_.size()));
        for (Step<float>& step : steps) step.before = sum(colors[step.slot]);
        shadows().flush();
        for (Step<float>& step : steps) step.after = sum(colors[step.slot]);
    }

    Trainer::Report report_of(const WorkUnit& unit) {
        const std::vector<Vector3f>& colors = recorder().samples()[Plane::color];
        Trainer::Report report{{}, 0, colors.size()};
        for (const Vector3f& color : colors) report.light += std::isfinite(sum(color)) ? sum(color) : 0;
        // The unit's pixels are neighbours, so its mean stands for the brightness of each.
        const double brightness = report.light / static_cast<double>(colors.size()) + lesson_->darkest;
        const auto scale = static_cast<float>(1 / (brightness * lesson_->least_share));
        if (!std::isnormal(scale)) return report;

        // Systematic resampling: a finding is kept whenever the running sum passes a whole number.
        float running = static_cast<float>(hash(unit.pixels[0] + unit.first_sample) >> 8) * unit_roundoff;
        const auto offer = [&](const Step<float>& step, float light, float bsdf_density) {
            const float weight = light * scale;
            running += weight > 0 ? min(weight, 1.0F) : 0;
            if (running < 1) return;
            running -= 1;
            report.findings.push_back(
                {step.position, step.facing, step.direction, bsdf_density, std::clamp(weight, 1.0F, heaviest_finding)});
        };
        for (const Step<float>& step : trail_.records()) {
            offer(step, step.after - step.before, -1);
            const float onwards = sum(colors[step.slot]) - step.after;
            if (step.bsdf_density == 0 || !std::isnormal(onwards)) continue;
            offer(step, onwards, step.bsdf_density);
            report.scattered += onwards / brightness;
            report.scattered_squares += square(onwards / brightness);
        }
        return report;
    }

    Trainer& trainer_;
    const Guide* guide_ = nullptr;
    std::optional<Trainer::Lesson> lesson_;
    /// For each slot, what its throughput would be multiplied by had it not been guided.
    std::vector<float> credits_;
    Queue<Step> trail_;
    /// How many of its steps have their light.
    std::size_t measured_ = 0;
};

class PathIntegrator final : public WalkIntegrator {
public:
    explicit PathIntegrator(const RenderContext& context)
        : WalkIntegrator([this, &context] { return std::make_unique<GuidedWalk>(context, trainer_); }),
          trainer_(context) {}

    std::uint32_t longest_pass() const override { return trainer_.longest_pass(); }

    void render(const SamplePass& pass) override {
        trainer_.start_pass(pass);
        WalkIntegrator::render(pass);
    }

private:
    Trainer trainer_;
};

}  // namespace

std::unique_ptr<Integrator> make_path(const RenderContext& context) {
    return std::make_unique<PathIntegrator>(context);
}

}  // namespace lucida
