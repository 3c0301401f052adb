#include <cmath>
#include <future>

#include "api/host.hpp"

namespace lucida {
namespace {

std::vector<float> pass_of(const Host& host, const char* name) {
    LucidaFilm film{sizeof film};
    ok(api().read_film(host, name, &film));
    return {film.pixels, film.pixels + std::size_t{film.width} * film.height * film.channels};
}

std::string saved(const Host& host, const char* name) {
    ok(api().save_image(host, (host.folder() / name).c_str()));
    return host.folder().read(name);
}

TEST_CASE("an added exposure gives what the scene's own would", "[development]") {
    const Host adjusted;
    const Host exposed;
    for (const Host* host : {&adjusted, &exposed}) {
        ok(host->load(small_scene));
        host->set("film.passes", "[albedo, depth, direct, variance]");
    }
    exposed.set("film.exposure", "2");
    const std::vector<float> expected = exposed.picture();
    CHECK((adjusted.picture() != expected));

    ok(api().set_development(adjusted, 2, LUCIDA_DENOISE_AT_END));
    for (const char* name : {"color", "display", "albedo", "depth", "direct", "variance"}) {
        CAPTURE(name);
        CHECK((pass_of(adjusted, name) == pass_of(exposed, name)));
    }
    CHECK((saved(adjusted, "a.ppm") == saved(exposed, "a.ppm")));
    CHECK(saved(adjusted, "a.jpg").find("film.exposure=2;") != std::string::npos);
    CHECK((adjusted.picture() == expected));
}

TEST_CASE("the display pass is the colour through the view", "[development]") {
    const Host host;
    ok(host.load("film: {size: [1, 1]}\nenvironment: {color: [0.18, 0, 7]}"));
    host.picture();
    CHECK(pass_of(host, "display") == std::vector<float>{118 / 255.0F, 0, 1, 1});

    host.set("environment.color", "0.18");
    host.set("film.view", "filmic");
    host.picture();
    CHECK(pass_of(host, "display")[0] == 89 / 255.0F);
}

TEST_CASE("denoising goes on and off without a new render", "[development]") {
    const Host host;
    ok(host.load(small_scene));
    const std::vector<float> noisy = host.picture();
    const std::string noisy_file = saved(host, "a.ppm");
    host.set("film.denoise", "true");
    const std::vector<float> clean = host.picture();
    const std::string clean_file = saved(host, "a.ppm");
    REQUIRE((clean != noisy));

    ok(api().set_development(host, 0, LUCIDA_DENOISE_NEVER));
    CHECK((host.film() == noisy));
    CHECK((host.picture() == noisy));
    CHECK((saved(host, "a.ppm") == noisy_file));

    ok(api().set_development(host, 0, LUCIDA_DENOISE_ALWAYS));
    CHECK((host.film() == clean));
    CHECK((saved(host, "a.ppm") == clean_file));
    ok(api().set_development(host, -1, LUCIDA_DENOISE_ALWAYS));
    CHECK(host.film()[0] == clean[0] / 2);
}

TEST_CASE("the picture so far is denoised during a render, and again when it has new samples", "[development]") {
    const Host host;
    ok(host.load(small_scene));
    host.set("film.denoise", "true");
    ok(api().set_development(host, 0, LUCIDA_DENOISE_ALWAYS));
    host.start_endless_render();
    const std::vector<float> early = host.film();
    while (host.film() == early) REQUIRE(api().wait(host, 0.01) == LUCIDA_RUNNING);

    ok(api().cancel(host));
    CHECK(api().wait(host, -1) == LUCIDA_CANCELLED);
    const std::vector<float> clean = host.film();
    ok(api().set_development(host, 0, LUCIDA_DENOISE_NEVER));
    CHECK((host.film() != clean));
}

TEST_CASE("cancel frees a reader that waits for the denoiser", "[development]") {
    const Host host;
    ok(host.load("film: {size: [512, 512], denoise: true}\nrender: {samples: 1}\nenvironment: {color: 1}"));
    ok(api().set_development(host, 0, LUCIDA_DENOISE_NEVER));
    host.picture();
    ok(api().set_development(host, 0, LUCIDA_DENOISE_ALWAYS));
    auto reader = std::async(std::launch::async, [&] {
        LucidaFilm film{sizeof film};
        return api().read_film(host, "color", &film);
    });
    while (reader.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) ok(api().cancel(host));
    CHECK(reader.get() == LUCIDA_CANCELLED);
}

TEST_CASE("a development that cannot be is refused", "[development]") {
    const Host host;
    ok(host.load(small_scene));
    const std::vector<float> picture = host.picture();
    CHECK(refused(api().set_development(host, NAN, LUCIDA_DENOISE_NEVER), LUCIDA_BAD_INPUT, "-64 to 64"));
    CHECK(refused(api().set_development(host, 65, LUCIDA_DENOISE_NEVER), LUCIDA_BAD_INPUT, "-64 to 64"));
    CHECK(refused(api().set_development(host, 1, 3), LUCIDA_BAD_CALL, "denoising"));
    CHECK((host.film() == picture));

    ok(api().set_development(host, 0, LUCIDA_DENOISE_ALWAYS));
    LucidaFilm film{sizeof film};
    CHECK(refused(api().read_film(host, "color", &film), LUCIDA_BAD_INPUT, "film.denoise"));
}

}  // namespace
}  // namespace lucida
