#include "hosts/ppm.hpp"
#include "hosts/user.hpp"

using namespace lucida;

TEST_CASE_METHOD(User, "refocus makes the thin lens's picture from a rendered light field", "[light_field]") {
    const std::string card = R"(
        film: {size: [168, 112], filter: box, view: filmic}
        render: {samples: 8}
        environment: {color: 0.1}
        objects: [{type: quad, material: {type: emitter, radiance: 0.6}}]
    )";
    folder.write("card.yaml", card + "    camera: {type: light_field, aperture_radius: 0.5, focus_distance: 2.5}");
    folder.write("lens.yaml", card + "    camera: {aperture_radius: 0.4, focus_distance: 5}");
    output_of({"render", "card.yaml", "-o", "field.exr"});
    output_of({"render", "lens.yaml", "-o", "lens.ppm", "--size", "24x16", "--samples", "64"});
    output_of({"refocus", "field.exr", "-o", "own.ppm"});
    output_of({"refocus", "field.exr", "-o", "card.ppm", "--focus", "5", "--aperture", "0.4"});
    const Ppm lens(folder.read("lens.ppm"));
    CHECK(Ppm(folder.read("card.ppm")).distance_to(lens) < Ppm(folder.read("own.ppm")).distance_to(lens) / 3);

    check_refused({"refocus", "field.exr", "-o", "card.ppm", "--focus", "nan"}, "--focus");
    check_refused({"refocus", "field.exr", "-o", "card.ppm", "--aperture", "0.6"}, "this light field's 0.5");
    check_refused({"refocus", "field.exr", "-o", "card.xyz"}, "unknown image format");
    check_refused({"refocus", "card.yaml", "-o", "card.ppm"}, "cannot read the image");
    check_refused({"refocus", "lens.ppm", "-o", "card.ppm"}, "lens.ppm: it is no light field");
}
