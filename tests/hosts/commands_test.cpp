#include <sstream>

#include "hosts/user.hpp"

namespace lucida {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::StartsWith;

bool has_line_for(const std::string& output, std::string_view name) {
    std::istringstream lines(output);
    for (std::string line; std::getline(lines, line);) {
        if (line.substr(0, line.find(' ')) == name) return true;
    }
    return false;
}

TEST_CASE_METHOD(User, "help and version go to standard output") {
    CHECK_THAT(output_of({"--help"}), ContainsSubstring("render") && ContainsSubstring("info"));
    CHECK_THAT(output_of({"render", "--help"}), ContainsSubstring("--seconds"));
    CHECK(output_of({"--version"}) == "lucida " LUCIDA_VERSION "\n");
    check_refused({}, "--help");
    check_refused({"rendr", "scene.yaml"}, "did you mean 'render'?");
    check_refused({"--verison"}, "did you mean '--version'?");
}

TEST_CASE_METHOD(User, "list gives one entry a line, the name first") {
    CHECK(has_line_for(output_of({"list"}), "integrators"));
    const std::string integrators = output_of({"list", "integrators"});
    CHECK(has_line_for(integrators, "path"));
    CHECK(has_line_for(integrators, "whitted"));
    CHECK_THAT(integrators, ContainsSubstring("[radius: "));
    CHECK(has_line_for(output_of({"list", "vcm"}), "radius"));
    CHECK(has_line_for(output_of({"list", "materials"}), "glass"));
    CHECK(has_line_for(output_of({"list", "render"}), "max_bounces"));

    const std::string metal = output_of({"list", "metal"});
    CHECK(has_line_for(metal, "roughness"));
    CHECK_THAT(metal, ContainsSubstring("0 to 1"));
    CHECK(output_of({"list", "materials", "metal"}) == metal);

    check_refused({"list", "intergrators"}, "did you mean 'integrators'?");
    check_refused({"list", "materials", "meatl"}, "did you mean 'metal'?");
}

TEST_CASE_METHOD(User, "docs/reference.md is current") {
    std::ostringstream page;
    page << std::ifstream(REFERENCE_PAGE).rdbuf();
    INFO("run ./dev docs");
    CHECK((output_of({"list", "--markdown"}) == page.str()));
}

TEST_CASE_METHOD(User, "info counts what is in a scene") {
    folder.write("square.obj", "v 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 -1\nf 1 2 3 4\n");
    folder.write("square.yaml", "film: {size: [5, 4]}\nobjects: [{type: mesh, file: square.obj}]");
    CHECK_THAT(output_of({"info", "square.yaml"}), StartsWith("size       5x4\n") &&
                                                       ContainsSubstring("triangles  2\n") &&
                                                       ContainsSubstring("[0, 0, -1] to [2, 3, 0]"));
    check_refused({"info", "lost.yaml"}, "lost.yaml");
}

TEST_CASE_METHOD(User, "each command loads its plugins before it looks at the scene or the integrator", "[plugin]") {
    const auto check = [&](Words words) {
        words.insert(words.begin() + 1, {"--plugin", "lost.so"});
        check_refused(words, "lost.so");
    };
    check({"list", "integrators"});
    check({"info", "lost.yaml"});
    check({"render", "lost.yaml", "-o", "out.png", "--integrator", "mine"});
    check({"compare", "lost.yaml", "--integrators", "mine"});
    if (HAS_VIEWER) check({"view", "lost.yaml", "--integrator", "mine"});
}

TEST_CASE_METHOD(User, "the plugin is found beside the program, not beside a link to it") {
    fs::create_symlink(LUCIDA_PROGRAM, folder / "link");
    CHECK(Process({folder / "link", "list"}, folder).finish().status == 0);

    fs::create_directory(folder / "bin");
    fs::copy_file(LUCIDA_PROGRAM, folder / "bin/lucida");
    const Outcome outcome = Process({folder / "bin/lucida", "list"}, folder).finish();
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.errors, ContainsSubstring(folder / "lib/liblucida.so"));
}

TEST_CASE_METHOD(User, "the example host renders its scene with both integrators") {
    const Outcome outcome = Process({EXAMPLE_PROGRAM, LUCIDA_LIBRARY, "whitted.ppm", "path.ppm"}, folder).finish();
    CHECK_THAT(outcome.errors, Equals(""));
    REQUIRE(outcome.status == 0);
    CHECK((folder.read("whitted.ppm") != folder.read("path.ppm")));

    for (const char* name : {"whitted.ppm", "path.ppm"}) {
        const std::string image = folder.read(name);
        const std::size_t on_the_red_ball = image.size() - 3 * (320 * 180 - (320 * 75 + 105));
        const auto channel = [&](std::size_t i) { return static_cast<unsigned char>(image.at(on_the_red_ball + i)); };
        CHECK(channel(0) > 2 * channel(1));
    }
}

}  // namespace
}  // namespace lucida
