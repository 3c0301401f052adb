#include <format>
#include <future>
#include <map>
#include <random>

#include <catch2/generators/catch_generators.hpp>
#include <nlohmann/json.hpp>

#include "api/host.hpp"

namespace lucida {
namespace {

struct Shape {
    const char* kind;
    const char* type;
    /// Each edit sets a parameter to its text, in which {} is a random number from 0 to 1. The first is never unset.
    std::vector<std::pair<std::string, std::string>> edits;
};

const std::vector<Shape> shapes{
    {"object",
     "sphere",
     {{"center", "[{0}, 1, -{0}]"},
      {"radius", "{}"},
      {"material", "paint"},
      {"material", "lamp"},
      {"movable", "true"},
      {"transform", "{{scale: [1, {}, 2]}}"}}},
    {"object",
     "mesh",
     {{"positions", "[-2, 0, {0}, 2, {0}, 1, 0, 2, -1]"},
      {"material", "paint"},
      {"material", "lamp"},
      {"movable", "true"},
      {"transform", "{{translate: [{}, 0, 0]}}"},
      {"transform", "{{scale: [-1, {}, 1]}}"}}},
    {"light", "point", {{"intensity", "{}"}, {"position", "[{}, 3, 2]"}}},
};

const std::vector<std::string> integrators{"path",   "auto", "whitted",           "direct",  "bdpt",   "mlt",
                                           "photon", "vcm",  "ambient_occlusion", "normals", "heatmap"};

/// Edits a renderer at random, and keeps a record from which the same scene can be written as YAML.
class RandomEditor {
public:
    RandomEditor(const Host& host, unsigned seed) : host_(host), random_(seed) { ok(host.load(yaml())); }

    void edit() {
        const std::size_t action = things_.empty() ? 0 : below(10);
        if (action < 2) return add();
        const auto thing = things_.begin() + static_cast<std::ptrdiff_t>(below(things_.size()));
        const std::size_t choice = below(thing->shape->edits.size());
        if (action == 2) {
            ok(api().remove_node(host_, thing->node));
            things_.erase(thing);
        } else if (action == 3 && choice > 0) {
            const std::string& parameter = thing->shape->edits[choice].first;
            ok(api().unset_value(host_, thing->node, parameter.c_str()));
            thing->values.erase(parameter);
        } else if (action == 4) {
            host_.set("materials.paint.color", paint_ = with_number("{}"));
        } else if (action < 7) {
            host_.set("render.integrator", integrator_ = integrators.at(below(integrators.size())));
        } else {
            apply(*thing, choice);
        }
    }

    std::string yaml() const {
        std::map<std::string, std::string> lists;
        for (const Thing& thing : things_) {
            std::string& list = lists[thing.shape->kind];
            list += std::format("{{type: {}", thing.shape->type);
            for (const auto& [parameter, value] : thing.values) list += std::format(", {}: {}", parameter, value);
            list += "},";
        }
        return std::format(R"(
            camera: {{position: [0, 1, 5], look_at: [0, 1, 0]}}
            film: {{size: [16, 16]}}
            render: {{samples: 2, integrator: {}}}
            environment: {{color: 0.5}}
            materials: {{paint: {{type: diffuse, color: {}}}, lamp: {{type: emitter, radiance: 3}}}}
            objects: [{}]
            lights: [{}])",
                           integrator_, paint_, lists["object"], lists["light"]);
    }

private:
    struct Thing {
        const Shape* shape;
        std::string name;
        LucidaNode node;
        std::map<std::string, std::string> values;
    };

    std::size_t below(std::size_t count) { return random_() % count; }
    std::string with_number(std::string_view text) {
        const double number = static_cast<double>(1 + below(99)) / 100;
        return std::vformat(text, std::make_format_args(number));
    }

    void add() {
        const Shape& shape = shapes[below(shapes.size())];
        const std::string name = std::format("thing{}", added_++);
        Thing& thing = things_.emplace_back(&shape, name, host_.create(shape.kind, shape.type, name.c_str()));
        apply(thing, 0);
        if (shape.type == std::string_view("mesh")) set(thing, "indices", "[0, 1, 2]");
    }
    void apply(Thing& thing, std::size_t choice) {
        const auto& [parameter, text] = thing.shape->edits[choice];
        set(thing, parameter, with_number(text));
    }
    void set(Thing& thing, const std::string& parameter, const std::string& value) {
        host_.set(std::format("{}s.{}.{}", thing.shape->kind, thing.name, parameter).c_str(), value);
        thing.values[parameter] = value;
    }

    const Host& host_;
    std::mt19937 random_;
    std::vector<Thing> things_;
    std::string paint_ = "0.5";
    std::string integrator_ = "path";
    int added_ = 0;
};

TEST_CASE("any sequence of live edits gives the pixels of a fresh scene") {
    const unsigned seed = GENERATE(1, 2, 3, 4);
    const Host host;
    RandomEditor editor(host, seed);
    for (int round = 0; round < 25; ++round) {
        for (int count = 0; count <= round % 4; ++count) editor.edit();
        CAPTURE(seed, round, editor.yaml());
        REQUIRE((host.picture() == picture_of(editor.yaml())));
    }
}

TEST_CASE("a thousand swaps, edits and cancels leave the pixels of a fresh render") {
    const Host host;
    RandomEditor editor(host, 5);
    std::mt19937 random(6);
    for (int step = 1; step <= 1000; ++step) {
        // The last render, if it is still running, meets the edit too.
        editor.edit();
        ok(api().cancel(host));
        const LucidaStatus ended = api().wait(host, -1);
        REQUIRE((ended == LUCIDA_OK || ended == LUCIDA_CANCELLED));
        if (step % 100 == 0) {
            CAPTURE(step, editor.yaml());
            REQUIRE((host.picture() == picture_of(editor.yaml())));
        } else if (random() % 4 == 0) {
            ok(api().start_commit(host));
        } else {
            ok(host.commit());
            ok(api().start_render(host));
            api().wait(host, static_cast<double>(random() % 20) * 1e-4);
        }
    }
}

TEST_CASE("each integrator has a node for its parameters, which a swap keeps") {
    const Host host;
    ok(host.load(small_scene));
    const LucidaNode photon = host.find("integrator", "photon");
    host.set("render.integrator", "photon");
    const std::vector<float> sharper = host.picture();
    host.set_numbers(photon, "radius", {4});
    host.set("render.integrator", "vcm");
    ok(host.commit());
    host.set("render.integrator", "photon");
    CHECK(host.picture() != sharper);
    CHECK(host.picture() == [] {
        const Host fresh;
        ok(fresh.load(std::string(small_scene) + "\nintegrators: {photon: {radius: 4}}"));
        fresh.set("render.integrator", "photon");
        return fresh.picture();
    }());

    LucidaNode node = 0;
    CHECK(refused(api().remove_node(host, photon), LUCIDA_BAD_INPUT, "always has one"));
    CHECK(refused(api().create_node(host, "integrator", "photon", nullptr, &node), LUCIDA_BAD_INPUT, "already"));
    CHECK(refused(host.load("integrators: {foton: {}}"), LUCIDA_BAD_INPUT, "1:15: unknown integrator 'foton'"));
    CHECK(refused(host.load("integrators: {vcm: {raduis: 1}}"), LUCIDA_BAD_INPUT, "radius"));
    CHECK(refused(host.load("integrators: {vcm: 1}"), LUCIDA_BAD_INPUT, "a map"));
}

TEST_CASE("swapping the integrator builds no BVH") {
    const Host host;
    ok(host.load(small_scene));
    const std::vector<float> by_path = host.picture();
    CHECK(host.statistics().at("scene").at("bvh_builds") > 0);

    host.set("render.integrator", "whitted");
    CHECK(host.picture() != by_path);
    CHECK(host.statistics().at("render").at("integrator") == "whitted");
    CHECK(host.statistics().at("scene").at("bvh_builds") == 0);

    host.set("render.integrator", "path");
    CHECK(host.picture() == by_path);
    CHECK(host.statistics().at("scene").at("bvh_builds") == 0);
}

TEST_CASE("edits during a commit or a render reach neither") {
    const Host host;
    ok(host.load(small_scene));
    ok(api().start_commit(host));
    ok(api().remove_node(host, host.find("object", "floor")));

    std::atomic<bool> done = false;
    auto editor = std::async(std::launch::async, [&, ball = host.find("object", "ball")] {
        bool succeeded = true;
        for (std::int64_t radius = 1; !done; ++radius) {
            succeeded &= api().set_value(host, ball, "radius", LUCIDA_INT64, &radius, 1) == LUCIDA_OK;
        }
        return succeeded;
    });
    const std::array statuses{api().wait(host, -1), api().start_render(host), api().wait(host, -1)};
    done = true;
    CHECK(editor.get());
    for (const LucidaStatus status : statuses) ok(status);
    CHECK(host.film() == picture_of(small_scene));
}

}  // namespace
}  // namespace lucida
