#include <cmath>

#include "api/host.hpp"

namespace lucida {
namespace {

/// Whatever a test does to this renderer must leave its picture as it was.
struct Unharmed {
    Unharmed() { ok(host.load(small_scene)); }
    void check_picture() const { CHECK(host.picture() == picture_of(small_scene)); }

    Host host;
    LucidaNode node = 0;
    LucidaArray array{sizeof array};
    LucidaNodeInfo info{sizeof info};
    LucidaFilm film{sizeof film};
    const char* text = nullptr;
    double number = 1;
};

TEST_CASE_METHOD(Unharmed, "every function refuses a null, stale or mistaken renderer") {
    LucidaRenderer stale = 0;
    ok(api().create_renderer(nullptr, &stale));
    ok(api().destroy_renderer(stale));
    const Host later;
    const LucidaNode ball = host.find("object", "ball");

    for (const LucidaRenderer wrong : {LucidaRenderer{0}, stale, ball}) {
        const std::vector<LucidaStatus> statuses{
            api().destroy_renderer(wrong),
            api().describe_types(wrong, &text),
            api().create_node(wrong, "object", "sphere", nullptr, &node),
            api().remove_node(wrong, ball),
            api().find_node(wrong, "camera", nullptr, &node),
            api().list_nodes(wrong, "object", &array),
            api().describe_node(wrong, ball, &info),
            api().set_value(wrong, ball, "radius", LUCIDA_FLOAT64, &number, 1),
            api().get_value(wrong, ball, "radius", &array),
            api().unset_value(wrong, ball, "radius"),
            api().set_yaml(wrong, "render.seed", "1"),
            api().start_load(wrong, "scene.yaml"),
            api().start_commit(wrong),
            api().start_render(wrong),
            api().wait(wrong, 0),
            api().get_progress(wrong, &number),
            api().cancel(wrong),
            api().take_warning(wrong, &text),
            api().read_film(wrong, "color", &film),
            api().check_image_path(wrong, "a.png"),
            api().save_image(wrong, "a.png"),
            api().set_development(wrong, 0, LUCIDA_DENOISE_NEVER),
            api().load_plugin(wrong, "plugin.so"),
            api().refocus(wrong, nullptr, 1, 0, nullptr, &film),
            api().get_statistics(wrong, &text),
        };
        for (const LucidaStatus status : statuses) CHECK(refused(status, LUCIDA_BAD_HANDLE, "renderer"));
    }
    check_picture();
}

TEST_CASE_METHOD(Unharmed, "null, removed, replaced and foreign nodes are refused") {
    const LucidaNode replaced = host.find("material", "paint");
    ok(host.load(small_scene));
    const LucidaNode removed = host.create("material", "glass");
    ok(api().remove_node(host, removed));
    const Host other;

    for (const LucidaNode wrong : {LucidaNode{0}, removed, replaced, other.create("material", "glass")}) {
        const std::vector<LucidaStatus> statuses{
            api().remove_node(host, wrong),
            api().describe_node(host, wrong, &info),
            api().set_value(host, wrong, "ior", LUCIDA_FLOAT64, &number, 1),
            api().get_value(host, wrong, "ior", &array),
            api().unset_value(host, wrong, "ior"),
            api().set_value(host, host.find("object", "ball"), "material", LUCIDA_NODE, &wrong, 1),
            api().set_value(host, host.find("object", "floor"), "materials", LUCIDA_NODE, &wrong, 1),
        };
        for (const LucidaStatus status : statuses) CHECK(refused(status, LUCIDA_BAD_HANDLE, "node"));
    }
    check_picture();
}

TEST_CASE_METHOD(Unharmed, "null pointers and small structs are refused") {
    const LucidaNode ball = host.find("object", "ball");
    const std::vector<LucidaStatus> statuses{
        api().create_renderer(nullptr, nullptr),
        api().describe_types(host, nullptr),
        api().create_node(host, nullptr, "sphere", nullptr, &node),
        api().create_node(host, "object", "sphere", nullptr, nullptr),
        api().find_node(host, nullptr, nullptr, &node),
        api().find_node(host, "camera", nullptr, nullptr),
        api().list_nodes(host, nullptr, &array),
        api().list_nodes(host, "object", nullptr),
        api().describe_node(host, ball, nullptr),
        api().set_value(host, ball, nullptr, LUCIDA_FLOAT64, &number, 1),
        api().get_value(host, ball, nullptr, &array),
        api().get_value(host, ball, "radius", nullptr),
        api().unset_value(host, ball, nullptr),
        api().set_yaml(host, nullptr, "1"),
        api().set_yaml(host, "render.seed", nullptr),
        api().start_load(host, nullptr),
        api().get_progress(host, nullptr),
        api().take_warning(host, nullptr),
        api().read_film(host, nullptr, &film),
        api().read_film(host, "color", nullptr),
        api().check_image_path(host, nullptr),
        api().save_image(host, nullptr),
        api().get_statistics(host, nullptr),
    };
    for (const LucidaStatus status : statuses) CHECK(refused(status, LUCIDA_BAD_CALL, "is null"));

    const LucidaOptions options{};
    LucidaRenderer renderer = 0;
    film.size = sizeof film - 1;
    CHECK(refused(api().create_renderer(&options, &renderer), LUCIDA_BAD_CALL, "size"));
    CHECK(refused(api().read_film(host, "color", &film), LUCIDA_BAD_CALL, "size"));
    CHECK(refused(api().wait(host, NAN), LUCIDA_BAD_CALL, "not a number"));
    check_picture();
}

TEST_CASE_METHOD(Unharmed, "bad arrays are refused") {
    const auto set = [&](const char* parameter, LucidaElement element, const void* data, std::uint64_t count) {
        return api().set_value(host, host.find("object", "floor"), parameter, element, data, count);
    };
    const std::array<float, 4> floats{0, 1, NAN, 3};
    const std::array<double, 3> too_large{0, 1e300, 0};
    const std::array<std::int64_t, 2> no_indices{-1, std::int64_t{1} << 32};

    CHECK(refused(set("positions", LUCIDA_FLOAT32, nullptr, 3), LUCIDA_BAD_CALL, "null"));
    CHECK(refused(set("positions", LUCIDA_FLOAT32, floats.data(), UINT64_MAX), LUCIDA_BAD_CALL, "limit"));
    CHECK(refused(set("positions", LUCIDA_FLOAT32, floats.data(), LUCIDA_MAX_COUNT + 1ULL), LUCIDA_BAD_CALL, "limit"));
    CHECK(refused(set("positions", 99, floats.data(), 3), LUCIDA_BAD_CALL, "element type"));
    CHECK(refused(set("positions", LUCIDA_NONE, floats.data(), 3), LUCIDA_BAD_CALL, "element type"));
    CHECK(refused(set("file", LUCIDA_TEXT, "a", 2), LUCIDA_BAD_CALL, "zero byte"));

    CHECK(refused(set("positions", LUCIDA_FLOAT32, floats.data(), 2), LUCIDA_BAD_INPUT, "multiple of 3"));
    CHECK(refused(set("positions", LUCIDA_FLOAT32, floats.data(), 3), LUCIDA_BAD_INPUT, "nan"));
    CHECK(refused(set("positions", LUCIDA_FLOAT64, too_large.data(), 3), LUCIDA_BAD_INPUT, "positions[0]"));
    CHECK(refused(set("positions", LUCIDA_TEXT, "1", 1), LUCIDA_BAD_INPUT, "a list of numbers"));
    CHECK(refused(set("indices", LUCIDA_FLOAT32, floats.data(), 2), LUCIDA_BAD_INPUT, "whole numbers"));
    CHECK(refused(set("indices", LUCIDA_INT64, no_indices.data(), 1), LUCIDA_BAD_INPUT, "-1"));
    CHECK(refused(set("indices", LUCIDA_INT64, &no_indices[1], 1), LUCIDA_BAD_INPUT, "4294967296"));
    CHECK(refused(set("transform", LUCIDA_FLOAT32, floats.data(), 4), LUCIDA_BAD_INPUT, "a transform"));
    CHECK(refused(set("material", LUCIDA_NODE, nullptr, 0), LUCIDA_BAD_INPUT, "material"));
    node = host.find("camera");
    CHECK(refused(set("material", LUCIDA_NODE, &node, 1), LUCIDA_BAD_INPUT, "not to a camera"));
    check_picture();
}

TEST_CASE_METHOD(Unharmed, "wrong names are refused, with the nearest right one") {
    const auto create = [&](const char* kind, const char* type, const char* name = nullptr) {
        return api().create_node(host, kind, type, name, &node);
    };
    CHECK(refused(create("materail", "glass"), LUCIDA_BAD_INPUT, "'material'"));
    CHECK(refused(create("material", "glas"), LUCIDA_BAD_INPUT, "'glass'"));
    CHECK(refused(create("material", nullptr), LUCIDA_BAD_INPUT, "needs a type"));
    CHECK(refused(create("material", "glass", "paint"), LUCIDA_BAD_INPUT, "has this name"));
    CHECK(refused(create("integrator", "path"), LUCIDA_BAD_INPUT, "already"));
    CHECK(refused(api().find_node(host, "object", "bal", &node), LUCIDA_BAD_INPUT, "'ball'"));
    CHECK(refused(api().find_node(host, "texture", nullptr, &node), LUCIDA_BAD_INPUT, "no texture"));
    CHECK(refused(api().get_value(host, host.find("camera"), "fow", &array), LUCIDA_BAD_INPUT, "'fov'"));
    CHECK(refused(api().set_yaml(host, "render.integrator", "witted"), LUCIDA_BAD_INPUT, "'whitted'"));
    CHECK(refused(api().read_film(host, "colour", &film), LUCIDA_BAD_INPUT, "'color'"));
    CHECK(refused(api().remove_node(host, host.find("camera")), LUCIDA_BAD_INPUT, "always has one"));
    check_picture();
}

TEST_CASE_METHOD(Unharmed, "a failed load leaves the scene") {
    CHECK(refused(host.load("camera:\n  fov: wide\n"), LUCIDA_BAD_INPUT, "scene.yaml:2:8: "));
    ok(api().start_load(host, (host.folder() / "missing.yaml").c_str()));
    CHECK(refused(api().wait(host, -1), LUCIDA_BAD_INPUT, "missing.yaml"));
    CHECK(refused(api().wait(host, 0), LUCIDA_BAD_INPUT, "missing.yaml"));
    check_picture();
}

TEST_CASE_METHOD(Unharmed, "a failed commit leaves the last snapshot") {
    const std::vector<float> good = host.picture();
    const auto check_refusal = [&](std::string_view cause) {
        CHECK(refused(host.commit(), LUCIDA_BAD_INPUT, cause));
        ok(host.render());
        CHECK(host.film() == good);
        ok(host.load(small_scene));
    };
    host.set("objects.floor.indices", "[0, 1, 37]");
    check_refusal("37");
    host.set_numbers(host.find("camera"), "look_at", host.numbers(host.find("camera"), "position"));
    check_refusal("camera");
    ok(api().remove_node(host, host.find("material", "paint")));
    check_refusal("not in the scene");
    ok(api().set_value(host, host.create("object", "mesh"), "file", LUCIDA_TEXT, "missing.ply", 11));
    check_refusal("missing.ply");
    check_picture();
}

}  // namespace
}  // namespace lucida
