#include <algorithm>
#include <cmath>

#include "api/host.hpp"

using namespace lucida;

TEST_CASE("a light field is refocused alike from the film and from a file", "[light_field]") {
    const Host host, other;
    LucidaFilm film{sizeof film};
    const auto pixels = [&] {
        return std::vector(film.pixels, film.pixels + film.width * film.height * film.channels);
    };
    CHECK(refused(api().refocus(host, nullptr, NAN, NAN, nullptr, &film), LUCIDA_WRONG_STATE, "no film"));
    ok(host.load(R"(
        camera: {type: light_field, views: [4, 3], aperture_radius: 0.5}
        film: {size: [40, 24], transparent: true}
        render: {samples: 4}
        objects: [{type: sphere, material: {type: emitter, radiance: 2}}]
    )"));
    host.picture();
    const std::string field = host.folder() / "field.exr", near = host.folder() / "near.png";
    ok(api().save_image(host, field.c_str()));

    ok(api().refocus(host, nullptr, 2, NAN, nullptr, &film));
    CHECK((film.width == 10 && film.height == 8 && film.channels == 4));
    const std::vector<float> from_film = pixels();
    CHECK(std::ranges::max(from_film) > 1);
    ok(api().refocus(other, field.c_str(), 2, 0.5, near.c_str(), &film));
    CHECK(std::ranges::equal(pixels(), from_film, [](float a, float b) { return std::abs(a - b) < 1e-5; }));
    ok(api().refocus(other, field.c_str(), NAN, NAN, nullptr, &film));
    CHECK(pixels() != from_film);

    CHECK(refused(api().refocus(other, near.c_str(), 2, 0, nullptr, &film), LUCIDA_BAD_INPUT, "no light field"));
    CHECK(refused(api().refocus(other, field.c_str(), 2, 0, field.c_str(), &film), LUCIDA_BAD_INPUT, "overwrite"));
    CHECK(refused(api().refocus(host, nullptr, 2, 0, nullptr, nullptr), LUCIDA_BAD_CALL, "film is null"));
}
