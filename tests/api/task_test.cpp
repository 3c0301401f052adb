#include <algorithm>
#include <future>

#include <nlohmann/json.hpp>

#include "api/host.hpp"

namespace lucida {
namespace {

double progress_of(const Host& host) {
    double fraction = -1;
    ok(api().get_progress(host, &fraction));
    return fraction;
}

TEST_CASE("calls out of order are refused") {
    const Host host;
    LucidaFilm film{sizeof film};
    ok(api().wait(host, 0));
    ok(api().cancel(host));
    CHECK(refused(api().start_render(host), LUCIDA_WRONG_STATE, "commit"));
    CHECK(refused(api().read_film(host, "color", &film), LUCIDA_WRONG_STATE, "render"));
    CHECK(refused(api().save_image(host, (host.folder() / "a.png").c_str()), LUCIDA_WRONG_STATE, "render"));

    ok(host.load(small_scene));
    host.start_endless_render();
    CHECK(refused(api().start_load(host, "scene.yaml"), LUCIDA_WRONG_STATE, "still running"));
    CHECK(refused(api().start_commit(host), LUCIDA_WRONG_STATE, "still running"));
    CHECK(refused(api().start_render(host), LUCIDA_WRONG_STATE, "still running"));
    CHECK(api().wait(host, 0) == LUCIDA_RUNNING);
}

TEST_CASE("the film is RGBA with the top row first") {
    const Host host;
    ok(host.load(R"(
        camera: {position: [0, 0, 1], look_at: [0, 0, 0]}
        film: {size: [3, 2], filter: box}
        environment: {color: [0.25, 0.5, 1]}
        objects:
          - {type: quad, corner: [-9, 0, 0], edge_u: [18, 0, 0], edge_v: [0, 9, 0], material: {type: emitter, radiance: 2}}
    )"));
    const std::vector<float> pixels = host.picture();
    REQUIRE(pixels.size() == 3 * 2 * 4);
    CHECK(std::vector(pixels.begin(), pixels.begin() + 4) == std::vector<float>{2, 2, 2, 1});
    CHECK(std::vector(pixels.end() - 4, pixels.end()) == std::vector<float>{0.25, 0.5, 1, 1});
    CHECK(progress_of(host) == 1);

    struct {
        LucidaFilm film{sizeof film + sizeof(std::uint64_t)};
        std::uint64_t later_field = 7;
    } newer;
    ok(api().read_film(host, "color", &newer.film));
    CHECK(std::array{newer.film.width, newer.film.height, newer.film.channels} == std::array{3U, 2U, 4U});
    CHECK(newer.later_field == 7);
}

TEST_CASE("statistics describe the scene and the render") {
    const Host host(1);
    CHECK_FALSE(host.statistics().contains("scene"));
    ok(host.load(small_scene));
    host.picture();
    const nlohmann::json statistics = host.statistics();
    CHECK(statistics.at("threads") == 1);
    CHECK(statistics.at("load_seconds") > 0);
    CHECK(statistics.at("commit_seconds") > 0);
    CHECK(statistics.at("scene").at("triangles") == 1);
    CHECK(statistics.at("scene").at("spheres") == 1);
    CHECK(statistics.at("render").at("samples") == 4);
    CHECK(statistics.at("render").at("rays") >= 40 * 36 * 4);
}

TEST_CASE("a warning is handed out once, even after later tasks") {
    const Host host;
    host.folder().write("a.obj", "mtllib lost.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n");
    ok(host.load("film: {size: [2, 2]}\nobjects: [{type: mesh, file: a.obj}]"));
    host.picture();
    std::vector<std::string> warnings;
    const char* warning = nullptr;
    while (api().take_warning(host, &warning) == LUCIDA_OK && warning) warnings.emplace_back(warning);
    CHECK(std::ranges::count_if(warnings, [](const auto& w) { return w.find("lost.mtl") != std::string::npos; }) == 1);
}

TEST_CASE("a cancelled render keeps its picture so far, which can be saved") {
    const Host host;
    ok(host.load(small_scene));
    host.start_endless_render();
    host.await_samples();
    ok(api().cancel(host));
    CHECK(refused(api().wait(host, -1), LUCIDA_CANCELLED, "cancelled"));
    CHECK(progress_of(host) < 1);
    CHECK(std::ranges::max(host.film()) > 0);

    CHECK(refused(api().check_image_path(host, (host.folder() / "no/a.png").c_str()), LUCIDA_BAD_INPUT, "a.png"));
    ok(api().check_image_path(host, (host.folder() / "a.png").c_str()));
    ok(api().save_image(host, (host.folder() / "a.png").c_str()));
    CHECK(host.folder().read("a.png").starts_with("\x89PNG"));
}

TEST_CASE("cancelling and restarting many times leaves no trace") {
    const Host host;
    ok(host.load(small_scene));
    for (int round = 0; round < 200; ++round) {
        host.set("environment.color", std::to_string(round));
        host.set("objects.ball.radius", std::to_string(1 + round));
        ok(api().start_commit(host));
        ok(api().cancel(host));
        const LucidaStatus commit = api().wait(host, -1);
        REQUIRE((commit == LUCIDA_OK || commit == LUCIDA_CANCELLED));

        host.start_endless_render();
        if (round % 4 == 0) host.await_samples();
        ok(api().cancel(host));
        REQUIRE(api().wait(host, -1) == LUCIDA_CANCELLED);
    }
    ok(host.load(small_scene));
    CHECK(host.picture() == picture_of(small_scene));
}

TEST_CASE("destroying a renderer wakes the thread that waits for it") {
    const Host host;
    ok(host.load(small_scene));
    host.start_endless_render();
    auto waiter = std::async(std::launch::async, [&] { return api().wait(host, -1); });
    host.await_samples();
    ok(api().destroy_renderer(host));
    const LucidaStatus status = waiter.get();
    CHECK((status == LUCIDA_CANCELLED || status == LUCIDA_BAD_HANDLE));
}

TEST_CASE("each thread has its own last error") {
    api().cancel(0);
    std::async(std::launch::async, [] { api().create_renderer(nullptr, nullptr); }).get();
    CHECK(api().last_error() == std::string("the renderer handle is null"));
}

TEST_CASE("one renderer's endless render does not disturb another's") {
    const std::vector<float> alone = picture_of(small_scene);
    const Host busy;
    ok(busy.load(small_scene));
    busy.start_endless_render();
    CHECK(picture_of(small_scene) == alone);
}

}  // namespace
}  // namespace lucida
