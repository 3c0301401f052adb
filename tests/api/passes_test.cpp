#include "api/host.hpp"

namespace lucida {
namespace {

TEST_CASE("a host reads the passes that it asked for, and is told if an image leaves them out") {
    const Host host;
    ok(host.load("film: {size: [9, 9], crop_size: [3, 2], passes: [depth, variance]}\nenvironment: {color: 1}"));
    host.picture();

    LucidaFilm film{sizeof film};
    ok(api().read_film(host, "depth", &film));
    REQUIRE(std::vector{film.width, film.height, film.channels} == std::vector{3U, 2U, 1U});
    CHECK(film.pixels[5] == std::numeric_limits<float>::infinity());
    ok(api().read_film(host, "variance", &film));
    REQUIRE(film.channels == 3);
    CHECK(film.pixels[17] == 0);
    CHECK(refused(api().read_film(host, "albedo", &film), LUCIDA_BAD_INPUT, "film.passes"));

    const auto warns_of = [&](const char* file) {
        ok(api().save_image(host, (host.folder() / file).c_str()));
        const char* warning = nullptr;
        ok(api().take_warning(host, &warning));
        return warning != nullptr;
    };
    CHECK(warns_of("a.png"));
    CHECK_FALSE(warns_of("a.exr"));
}

}  // namespace
}  // namespace lucida
