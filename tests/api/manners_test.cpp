// The library as a guest in other people's processes.
#include <cfenv>
#include <clocale>
#include <format>

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "api/host.hpp"
#include "support/process.hpp"

namespace lucida {
namespace {

/// Runs c_host.c, which must succeed, and beside which the library must print nothing.
std::string run_c_host(const std::string& scenario, std::string_view scene = small_scene) {
    const TemporaryFolder folder;
    const Outcome outcome = Process({C_HOST, library_path(), scenario, folder.write("a.yaml", scene)}, folder).finish();
    CAPTURE(scenario);
    CHECK_THAT(outcome.errors, Catch::Matchers::Equals(""));
    CHECK(outcome.status == 0);
    return outcome.output;
}

/// Every reader and a value in text, each with decimal points and numbers over 1,000.
std::vector<float> picture_from_text_files() {
    const Host host;
    host.folder().write("a.mtl", "newmtl red\nKd 0.75 0.25 0.125\n");
    host.folder().write("a.obj", "mtllib a.mtl\nv -1.5 0.25 0\nv 0.5 0.5 0\nv 0 1.75 0.5\nusemtl red\nf 1 2 3\n");
    host.folder().write("b.ply",
                        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                        "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n"
                        "0.5 0.25 1.5\n1.125 0.5 1.5\n0.75 1.500 1.25\n3 0 1 2\n");
    ok(host.load(std::string(small_scene) + "  - {type: mesh, file: a.obj}\n  - {type: mesh, file: b.ply}\n"));
    host.set("camera.fov", "37.125");
    host.set("render.seed", "12345");
    CHECK(refused(api().set_yaml(host, "camera.fov", "1234.5"), LUCIDA_BAD_INPUT, "1234.5"));
    std::vector<float> picture = host.picture();
    CHECK(host.statistics().at("render").at("samples") == 4);
    return picture;
}

TEST_CASE("the library exports one symbol") {
    const Outcome outcome = Process({NM, "-D", "--defined-only", "-j", library_path()}, TemporaryFolder()).finish();
    CHECK(outcome.output == LUCIDA_ENTRY_NAME "\n");
}

TEST_CASE("any number of threads gives the same pixels") {
    const std::string integrator = GENERATE("path", "whitted");
    const auto picture = [&](unsigned threads) {
        const Host host(threads);
        ok(host.load(small_scene));
        host.set("render.integrator", integrator);
        host.set("film.size", "[150, 100]");
        return host.picture();
    };
    const std::vector<float> by_one = picture(1);
    for (const unsigned threads : {0U, 2U, 7U, UINT32_MAX}) CHECK((picture(threads) == by_one));
}

TEST_CASE("a host that is pinned to one core, or that flushes and traps floats, gets the same pixels") {
    const std::string checksum = run_c_host("render");
    CHECK_FALSE(checksum.empty());
    CHECK(run_c_host("pinned") == checksum);
    CHECK(run_c_host("trapping") == checksum);
}

TEST_CASE("the host's rounding mode is neither used nor changed") {
    const std::vector<float> expected = picture_from_text_files();
    std::fesetround(FE_UPWARD);
    const std::vector<float> picture = picture_from_text_files();
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    CHECK(mode == FE_UPWARD);
    CHECK((picture == expected));
}

TEST_CASE("a decimal-comma locale is neither used nor changed") {
    const TemporaryFolder locales;
    Process({"localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "de_DE"}, locales).finish();
    if (!std::filesystem::exists(locales / "de_DE/LC_NUMERIC")) SKIP("the system has no locale sources");

    const std::vector<float> expected = picture_from_text_files();
    setenv("LOCPATH", locales.path().c_str(), 1);
    const std::locale before = std::locale::global(std::locale("de_DE"));
    unsetenv("LOCPATH");
    const std::vector<float> picture = picture_from_text_files();
    CHECK(std::localeconv()->decimal_point == std::string(","));
    CHECK(std::locale::global(before).name() == "de_DE");
    CHECK((picture == expected));
}

TEST_CASE("loading, rendering and unloading 100 times leaks nothing") { run_c_host("reload"); }

TEST_CASE("a host may exit or unload the library during a render") {
    for (int round = 0; round < 3; ++round) {
        for (const char* scenario : {"exit", "exit-from-thread", "unload"}) run_c_host(scenario);
    }
}

TEST_CASE("a host may exit during a load") {
    std::string scene = small_scene;
    for (int i = 0; i < 3000; ++i) scene += std::format("  - {{type: sphere, center: [{}, 0, 0]}}\n", i);
    for (int round = 0; round < 3; ++round) run_c_host("exit-in-load", scene);
}

}  // namespace
}  // namespace lucida
